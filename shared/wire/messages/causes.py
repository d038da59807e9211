"""Why a connection can end. A `Goodbye` names one of these."""

from typing import Literal, get_args

_Refused = Literal["password", "room_password", "banned", "other_version", "too_slow", "crowded_out"]
_NotThatRoom = Literal["open_room", "room_locked", "removed"]
_NotInvited = Literal["old_invite", "password_or_knock", "knocking", "turned_away"]
_AtALimit = Literal["server_full", "room_full", "address_full", "no_more_rooms", "busy", "too_fast", "draining"]
_Ended = Literal["left", "kicked", "idle", "replaced", "never_returned", "protocol", "fault", "shutdown", "closed"]
_CutOff = Literal["lost", "stalled", "worn_out"]
Cause = _Refused | _NotThatRoom | _NotInvited | _AtALimit | _Ended | _CutOff
"""Why a connection is over."""
CUT_OFF: tuple[Cause, ...] = get_args(_CutOff)
"""After these the seat is kept, and the client comes back by itself."""
