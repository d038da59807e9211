"""The data folder belongs to one server at a time, whose user must be able to write to it."""

import contextlib
import errno
import logging
from collections.abc import Iterator
from pathlib import Path

import filelock

from shared.base.errors import UserError

log = logging.getLogger(__name__)

LOCK_NAME = "lock"


@contextlib.contextmanager
def claimed(folder: Path) -> Iterator[None]:
    """The system lets go of the lock when the process ends, however it ends."""
    with contextlib.ExitStack() as held:
        try:
            folder.mkdir(parents=True, exist_ok=True)
            held.enter_context(filelock.FileLock(folder / LOCK_NAME, blocking=False))
        except filelock.Timeout as error:
            raise UserError(
                f"another server is running on the data folder {folder}; stop it, or give this one its own --data"
            ) from error
        except OSError as error:
            if error.errno not in (errno.ENOSPC, errno.EDQUOT):
                raise UserError(f"cannot use the data folder {folder}: {error.strerror}") from error
            # There is no room even for an empty file. So there is none yet, and no other server holds it.
            log.warning("cannot lock the data folder, so start no second server on it: %s", error.strerror)
        yield
