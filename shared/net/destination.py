"""Where a player or a tool is asked to go: an address, or an invite."""

import sys
from dataclasses import dataclass
from pathlib import Path

from shared.base.errors import UserError
from shared.base.reading import read_bounded
from shared.net.address import Address, chosen_public_address, parse_address
from shared.net.invite import MAX_TEXT_CHARS, Invite, find_invite
from shared.wire.relay import PUBLIC, chosen_relay, relay_name


@dataclass(frozen=True)
class ByInvite:
    """An invite, and this machine's own say in how it is followed."""

    invite: Invite
    relay_setting: str
    public_address: Address | None = None

    def __str__(self) -> str:
        """For the start of a sentence. It must not show the invite."""
        return "The host"

    @property
    def may_use_relay(self) -> bool:
        return bool(self.invite.relay) and self.relay_setting in (PUBLIC, self.invite.relay)

    @property
    def who_sees_you(self) -> str:
        if not self.may_use_relay:
            return "The host will see your IP address."
        return f"The host will see your IP address, and so may {relay_name(self.invite.relay)}."


Destination = Address | ByInvite


def invite_secret(where: Destination) -> bytes:
    return where.invite.secret if isinstance(where, ByInvite) else b""


def parse_destination(typed: str, relay_setting: str = PUBLIC) -> Destination:
    try:
        invite = find_invite(typed)
    except UserError:
        if not _is_dotted_address(typed):  # Such as spellbrink1frankfurt.example.org.
            raise
        invite = None
    return _by_invite(invite, relay_setting) if invite else parse_address(typed)


def read_destination(argument: str | None, invite_file: Path | None, relay_setting: str = PUBLIC) -> Destination:
    """For a command. Other users can see a command line, so an invite may come from a file, or `-`, standard input."""
    if (argument is None) == (invite_file is None):
        raise UserError("give one of HOST[:PORT], an invite, or --invite-file")
    if argument not in (None, "-"):
        return parse_destination(argument, relay_setting)
    if invite_file and str(invite_file) != "-":
        source, content = str(invite_file), read_bounded(invite_file)
    else:
        source, content = "standard input", _read_standard_input()
    # An invite is ASCII letters and digits, and all else is passed over: so UTF-16, as PowerShell writes, reads too.
    if invite := find_invite(content.replace(b"\0", b"").decode("ascii", "replace")):
        return _by_invite(invite, relay_setting)
    raise UserError(f"there is no invite in {source}")


def _by_invite(invite: Invite, relay_setting: str) -> ByInvite:
    return ByInvite(invite, chosen_relay(relay_setting), chosen_public_address())


def _read_standard_input() -> bytes:
    """At a terminal, Enter ends it."""
    read = sys.stdin.buffer.readline if sys.stdin.isatty() else sys.stdin.buffer.read
    return read(2 * MAX_TEXT_CHARS + 2)


def _is_dotted_address(typed: str) -> bool:
    try:
        return "." in parse_address(typed).host.rstrip(".")
    except UserError:
        return False
