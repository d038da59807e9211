"""Faults that the user can mend, and how a command reports them."""

import contextlib
import sys
from collections.abc import Iterator

from maps.text import plain


class UserError(Exception):
    """Its message names the cause in one line, and is fit to show as it is."""


@contextlib.contextmanager
def one_line_errors() -> Iterator[None]:
    """Ends a command with the message and status 1, rather than with a traceback."""
    try:
        yield
    except UserError as error:
        sys.exit(f"error: {plain(str(error))}")
