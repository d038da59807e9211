"""Where the match screen gets its match from. The screen knows no socket, lock or child process, only this."""

from typing import NamedTuple, Protocol

from client.play.game import Feed
from shared.wire.client_link import ClientLink
from shared.wire.inputs import Intents
from shared.wire.local import InviteMade, Knock
from shared.wire.messages import Message, Welcome


class LinkReport(NamedTuple):
    """How the connection is doing, for the badge and the F3 panel."""

    hears_udp: bool
    route: str
    round_trip_s: float
    silent_s: float
    datagrams_sent: int
    datagrams_received: int
    is_relayed: bool | None = None
    """None unless the player came by invite."""


def report_on(link: ClientLink, now: float) -> LinkReport:
    return LinkReport(
        link.path.hears_udp(now),
        link.path.route.name.replace("BOTH", "UDP and TCP"),
        link.figures.round_trip_s,
        now - link.figures.snapshot_at,
        *link.datagram_counts(),
    )


class HostedGame(Protocol):
    """What a player can do about the game that they host."""

    @property
    def addresses(self) -> list[str]:
        """What friends on the same network can type."""

    @property
    def knocks(self) -> tuple[Knock, ...]: ...

    @property
    def invite_warning(self) -> str: ...

    def answer(self, knock: Knock, *, let_in: bool) -> None: ...

    def ask_for_invite(self, relay: str, *, new: bool) -> None:
        """The first time, this is what contacts the relay."""

    def take_invite(self) -> InviteMade | None:
        """The one that was asked for, once it is there."""


class Source(Protocol):
    @property
    def welcome(self) -> Welcome: ...

    @property
    def ended(self) -> str | None:
        """Why it is over, once it is."""

    @property
    def is_practice(self) -> bool: ...

    @property
    def goes_in_the_record(self) -> bool:
        """Whether the feats that it tells of are this player's own."""

    @property
    def seats_a_couch(self) -> bool:
        """Whether more people at this screen can ask for seats."""

    @property
    def is_on_this_machine(self) -> bool: ...

    @property
    def hosted(self) -> HostedGame | None:
        """None unless this player is hosting."""

    def now(self) -> float:
        """In seconds, on the clock that the snapshots' arrivals are stamped with."""

    def take(self, intents: Intents, now: float) -> Feed:
        """Hands over what each seat wants, and gives all that has happened since the last frame."""

    def link_report(self, now: float) -> LinkReport | None:
        """None for a source that has no connection."""

    def send(self, message: Message) -> None: ...

    def pause(self, paused: bool) -> None: ...

    def close(self) -> None: ...
