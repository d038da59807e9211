"""The server's own certificate: made on its first start, and kept, because clients remember it."""

import contextlib
import datetime
import os
import ssl
import sys
import tempfile
from collections.abc import Iterator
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
    try:
        return _identity(path.read_bytes(), path, path)
    except (ValueError, ssl.SSLError) as error:
        raise UserError(f"the certificate {path} is damaged; restore it, or delete it to get a new one") from error
    except OSError as error:
        raise UserError(f"cannot read the certificate {path}: {error.strerror}") from error


def passing_identity() -> Identity:
    """One that lasts only as long as this process, for a game that must start though nothing can be saved."""
    pem = _new_certificate()
    try:
        with _as_file(pem) as certificate_path, _as_file(pem) as key_path:
            return _identity(pem, certificate_path, key_path)
    except OSError as error:
        raise UserError(f"cannot make a certificate: {error.strerror}") from error


def _identity(pem: bytes, certificate_path: Path, key_path: Path) -> Identity:
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.minimum_version = ssl.TLSVersion.TLSv1_3
    context.num_tickets = 0
    certificate = x509.load_pem_x509_certificate(pem)
    context.load_cert_chain(certificate_path, key_path, password="")  # Or OpenSSL would wait for someone to type one.
    return Identity(context, certificate.fingerprint(hashes.SHA256()).hex())


@contextlib.contextmanager
def _as_file(content: bytes) -> Iterator[Path]:
    """`ssl` takes a key only by its path. Except on Windows a pipe has one, and needs no disk; it can be read once."""
    if sys.platform == "win32":
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, FILE_NAME)
            path.write_bytes(content)
            yield path
    else:
        readable, writable = os.pipe()
        os.write(writable, content)
        os.close(writable)
        with os.fdopen(readable, "rb"):
            yield Path(f"/dev/fd/{readable}")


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
