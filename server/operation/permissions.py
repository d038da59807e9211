"""What to do about "Permission denied". In a container it is far from clear who was denied, and by what."""

import contextlib
import os
import shlex
import sys
from collections.abc import Iterator
from pathlib import Path

from shared.base.errors import UserError


def with_remedy(error: BaseException) -> str:
    """Its message and, if it comes from a file that is closed to this user, how to open that file to them."""
    cause: BaseException | None = error
    while cause and not isinstance(cause, PermissionError):
        cause = cause.__cause__
    if sys.platform == "win32" or not isinstance(cause, PermissionError) or cause.filename is None:
        return str(error)
    # The file may not exist yet, or be inside a folder that cannot be entered. Then that folder is what is closed.
    wanted = Path(cause.filename).absolute()
    closed = next(path for path in (wanted, *wanted.parents) if os.path.exists(path))  # noqa: PTH110
    user, owner, is_folder = os.geteuid(), closed.stat().st_uid, closed.is_dir()
    if user == owner:
        return f"{error}; as its owner, user {user}, run `chmod u+rwX {shlex.quote(str(closed))}`"
    remedy = f"`chown {'-R ' * is_folder}{user}`"
    return (
        f"{error}; the server runs as user {user}, and {closed} belongs to user {owner}. If it is meant for the server "
        f"alone, run {remedy} on it or, in a container, on the host's {'folder' if is_folder else 'file'} mounted there"
    )


@contextlib.contextmanager
def remedies() -> Iterator[None]:
    try:
        yield
    except UserError as error:
        raise UserError(with_remedy(error)) from error
