"""The server's own certificate: made on its first start, and kept, because clients remember it."""

import datetime
import os
import ssl
from pathlib import Path
from typing import NamedTuple

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from shared.base import storage
from shared.base.errors import UserError

FILE_NAME = "certificate.pem"


class Identity(NamedTuple):
    context: ssl.SSLContext
    fingerprint: str


def load_identity(path: Path, *, may_create: bool = True) -> Identity:
    """The file holds the private key and then the certificate."""
    if may_create and not os.path.lexists(path):
        storage.save(path, _new_certificate())
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.minimum_version = ssl.TLSVersion.TLSv1_3
    context.num_tickets = 0
    try:
        certificate = x509.load_pem_x509_certificate(path.read_bytes())
        context.load_cert_chain(path, password="")  # Or OpenSSL would wait for someone to type one.
    except (ValueError, ssl.SSLError) as error:
        raise UserError(f"the certificate {path} is damaged; restore it, or delete it to get a new one") from error
    except OSError as error:
        raise UserError(f"cannot read the certificate {path}: {error.strerror}") from error
    return Identity(context, certificate.fingerprint(hashes.SHA256()).hex())


def _new_certificate() -> bytes:
    key = ec.generate_private_key(ec.SECP256R1())
    name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, "Spellbrink server")])
    certificate = (
        x509.CertificateBuilder(issuer_name=name, subject_name=name, public_key=key.public_key())
        .serial_number(x509.random_serial_number())
        .not_valid_before(datetime.datetime.now(datetime.UTC))
        .not_valid_after(datetime.datetime(9999, 12, 31, tzinfo=datetime.UTC))
        .sign(key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    private = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    return private + certificate.public_bytes(pem)
