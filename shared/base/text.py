"""Keeps strangers' words from acting as anything but text in a terminal, a log or a label."""

from typing import Annotated

from pydantic import AfterValidator, BeforeValidator, ValidationError


def plain(text: str) -> str:
    """One line of printable characters: no escape sequence, line break or change of direction survives."""
    return " ".join("".join(char if char.isprintable() else " " for char in text).split())


PlainText = Annotated[str, AfterValidator(plain)]
AnyCase = BeforeValidator(lambda word: word.strip().lower() if isinstance(word, str) else word)
"""For a field that takes one of a few words, however they were typed."""


def capitalised(text: str) -> str:
    """Unlike `str.capitalize`, it leaves the other letters as they are."""
    return text[:1].upper() + text[1:]


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'s' * (count != 1)}"


def first_fault(error: ValidationError, skip: int = 0) -> str:
    """A validation error as one line that names the field, less the first `skip` parts of its path.

    It never quotes the value, which may be a secret.
    """
    fault = error.errors()[0]
    field = plain(".".join(str(part) for part in fault["loc"][skip:]))[:80]
    if fault["type"] in ("extra_forbidden", "unexpected_keyword_argument"):
        return f"unknown key '{field}'"
    cause = plain(fault["msg"].removeprefix("Value error, "))[:200]
    return f"{field}: {cause}" if field else cause


def shortened(text: str, most_chars: int) -> str:
    """As plain text, with three dots in place of what is too much."""
    text = plain(text[: 10 * most_chars])
    return text if len(text) <= most_chars else text[: most_chars - 3] + "..."
