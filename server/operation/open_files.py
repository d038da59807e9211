"""Each connection is an open file, and a system's first limit on those is low."""

import sys

from server.admission.limits import Limits
from shared.base.errors import UserError

_SPARE_FILES = 1024


def allow_open_files(limits: Limits) -> None:
    if sys.platform != "win32":
        import resource

        wanted = limits.max_players + limits.max_joining + _SPARE_FILES
        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= soft < wanted:
            try:
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted if hard < 0 else min(wanted, hard), hard))
            except ValueError as error:
                raise UserError(f"this system does not allow {wanted} open files; lower max_players") from error
