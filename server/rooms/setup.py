"""Changes to how a room is set up: its leader's wishes, and what the host changes while it is open."""

import dataclasses
from collections.abc import Callable, Mapping

from maps.modes import MODE_NAMES
from server.hosted_maps.hosted_map import HostedMap
from server.match.match import Match
from server.match.policy import Policy
from shared.base.rate_limit import RateLimit
from shared.wire.messages import MAX_MAPS, Message, RoomSettings, Said

CONFIGURE_EVERY_S = 0.25

_DRAINING = "The server is about to stop. Matches in play can finish, but no more will start."


class Setup:
    def __init__(
        self, match: Match, configure: Callable[[RoomSettings], None], to_all: Callable[[Message], None]
    ) -> None:
        self._match, self._configure, self._to_all = match, configure, to_all
        self._wish: RoomSettings | None = None
        self._changes = RateLimit(1, CONFIGURE_EVERY_S)
        self._hosts_maps = match.policy.maps
        self._next_rules: tuple[Policy, RoomSettings] | None = None

    def wish_for(self, settings: RoomSettings, now: float) -> None:
        """New settings can mean a new world, so a stream of them is thinned to the latest, now and then."""
        self._wish = settings
        self.carry_out(now)

    def take_up(self, policy: Policy, first_settings: RoomSettings) -> None:
        """A match in play keeps its rules until the next warm-up."""
        match, self._next_rules = self._match, (policy, first_settings)
        if policy.motd not in ("", match.policy.motd):
            self._to_all(Said(wizard=None, text=policy.motd))
        if policy.draining and not match.policy.draining:
            self._to_all(Said(wizard=None, text=_DRAINING))
        match.policy = dataclasses.replace(match.policy, motd=policy.motd, draining=policy.draining)
        self.offer_maps(policy.maps)

    def offer_maps(self, maps: Mapping[str, HostedMap]) -> None:
        """The map in play and those on the ballot stay, even if the host has taken them away."""
        match, offered, self._hosts_maps = self._match, dict(maps), maps
        staying = (match.settings.map, *match.ballot)
        for name in staying:
            if name not in offered or match.settings.mode not in offered[name].modes:
                offered[name] = match.policy.maps[name]
        spare = [name for name in offered if name not in staying]
        while len(offered) > MAX_MAPS:
            del offered[spare.pop()]
        match.policy = dataclasses.replace(match.policy, maps=offered)
        self._to_all(match.policy.choices())

    def carry_out(self, now: float) -> None:
        """Call it before each step."""
        match = self._match
        if self._next_rules and match.phase == "warmup":
            self._change_rules(*self._next_rules)
        if self._wish and self._changes.take("settings", now):
            wish, self._wish = match.policy.granted(self._wish, match.settings), None
            if match.phase == "warmup" and match.policy.allows(wish):
                self._configure(wish)

    def _change_rules(self, policy: Policy, first_settings: RoomSettings) -> None:
        """The house rules stay, since people are sent them only as they join. So does a mode that cannot be left."""
        match, self._next_rules = self._match, None
        policy = dataclasses.replace(policy, maps=self._hosts_maps, book=match.book)
        if (settings := policy.conformed(match.settings, first_settings)) != match.settings:
            self._configure(settings)
        modes = tuple(mode for mode in MODE_NAMES if mode in (*policy.modes, match.settings.mode))
        match.policy = dataclasses.replace(policy, modes=modes, maps=match.policy.maps)
        self.offer_maps(self._hosts_maps)
