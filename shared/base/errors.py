"""Faults that the user can mend, and how a command reports them."""

import contextlib
import sys
from collections.abc import Iterator, Sequence
from typing import TypeVar

from shared.base.text import plain

WordT = TypeVar("WordT", bound=str)


class UserError(Exception):
    """Its message names the cause in one line, and is fit to show as it is."""


@contextlib.contextmanager
def one_line_errors() -> Iterator[None]:
    """Ends a command with the message and status 1, rather than with a traceback."""
    try:
        yield
    except UserError as error:
        sys.exit(f"error: {plain(str(error))}")


def one_of(typed: str, words: Sequence[WordT], what: str) -> WordT:
    """The word that the user typed, in any letter case."""
    for word in words:
        if word == typed.strip().lower():
            return word
    raise UserError(f"'{typed[:40]}' is not a {what}; choose from {', '.join(words)}")
