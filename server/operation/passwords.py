"""Reads the server's password, and refuses one that a shell or an env file has changed on the way."""

import codecs
from pathlib import Path

from shared.base.errors import UserError
from shared.base.reading import decode, read_bounded
from shared.wire.messages import MAX_PASSWORD_CHARS

_QUOTES = "\"'`“”„‘’"


def read_secret(path: Path) -> str:
    content, called = read_bounded(path), f"the secret in {path}"
    if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        raise UserError(f"{called} is UTF-16, as PowerShell's > writes it; save the file as UTF-8")
    try:
        secret = "\n".join(line for line in decode(content).splitlines() if line.strip())
    except UserError as error:
        raise UserError(f"{called} is not UTF-8 text") from error
    return checked(without_leftovers(secret, called), called)


def checked(secret: str, called: str) -> str:
    if not secret.strip():
        raise UserError(f"{called} is empty; give one, or remove the setting")
    if len(secret) > MAX_PASSWORD_CHARS or not secret.isprintable():
        raise UserError(f"{called} must be one line of at most {MAX_PASSWORD_CHARS} printable characters")
    return secret


def without_leftovers(secret: str, called: str) -> str:
    """Refuses spaces or quotes round a secret, which a shell leaves and no player would think to type."""
    bare, faults = secret.strip(), []
    if not bare:
        return secret
    if secret.endswith("\r"):
        faults.append("ends with a carriage return, as an env file with Windows line ends leaves")
    elif secret[-1].isspace():
        faults.append("ends with a space, as cmd's `echo` leaves")
    if secret[0].isspace():
        faults.append("begins with a space")
    if len(bare) > 1 and bare[0] in _QUOTES and bare[-1] in _QUOTES:
        faults.append("has quotes around it, which `docker run --env-file` and cmd leave in")
    if faults:
        raise UserError(
            f"{called} {', and '.join(faults)}. Players would have to type that too. "
            "Remove it or, if it is meant, set `password` in the config file"
        )
    return secret
