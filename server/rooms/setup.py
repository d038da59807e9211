"""Changes to how a room is set up: its leader's wishes, and what the host changes while it is open."""

import dataclasses
from collections.abc import Callable, Mapping

from maps.modes import MODE_NAMES
from server.hosted_maps.hosted_map import HostedMap, unused_name
from server.match.match import Match
from server.match.policy import Policy
from shared.base.errors import UserError
from shared.base.rate_limit import RateLimit
from shared.wire.messages import MAX_MAPS, Message, RoomSettings, Said

CONFIGURE_EVERY_S = 0.25
MOST_BROUGHT_MAPS = 4

_DRAINING = "The server is about to stop. Matches in play can finish, but no more will start."


class Setup:
    def __init__(
        self, match: Match, configure: Callable[[RoomSettings], bool], to_all: Callable[[Message], None]
    ) -> None:
        self._match, self._configure, self._to_all = match, configure, to_all
        self._wish: RoomSettings | None = None
        self._changes = RateLimit(1, CONFIGURE_EVERY_S)
        self._hosts_maps = match.policy.maps
        self._brought: dict[str, HostedMap] = {}
        """The maps of this room alone, oldest first."""
        self._next_rules: tuple[Policy, RoomSettings] | None = None

    def wish_for(self, settings: RoomSettings, now: float) -> None:
        """New settings can mean a new world, so a stream of them is thinned to the latest, now and then."""
        self._wish = settings
        self.carry_out(now)

    def bring(self, hosted: HostedMap) -> str:
        """Puts a leader's own map in play, in place of any earlier version of it. Gives its name in the room."""
        match, policy = self._match, self._match.policy
        open_modes = policy.modes if "mode" in policy.leader_may else ()
        mode = next((mode for mode in (match.settings.mode, *open_modes) if mode in hosted.modes), None)
        if mode is None:
            raise UserError(f"it is made for {', '.join(hosted.modes)}, which this room cannot change to")
        if "custom" in hosted.modes and "custom" in open_modes:
            mode = "custom"
        before = self._brought
        others = [(name, other) for name, other in before.items() if other.arena.name != hosted.arena.name]
        self._brought = dict(others[-(MOST_BROUGHT_MAPS - 1) :])
        name = unused_name(hosted, {match.settings.map, *self._hosts_maps, *self._brought})
        self._brought[name] = dataclasses.replace(hosted, name=name)

        self._wish = None
        self.offer_maps(self._hosts_maps)
        is_in_play = self._configure(match.settings.model_copy(update={"map": name, "mode": mode}))
        if not is_in_play:
            self._brought = before
        self.offer_maps(self._hosts_maps)  # Without the version that was in play.
        if not is_in_play:
            raise UserError("the room cannot change to the mode that it is made for")
        return name

    def take_away(self, name: str) -> None:
        """Drops a leader's map, and starts a warm-up on one of the host's: in the same mode, if any suits it."""
        match, self._wish = self._match, None
        self._brought.pop(name, None)
        for mode in match.settings.mode, *match.policy.modes:
            suited = [other for other, hosted in match.policy.maps.items() if mode in hosted.modes]
            other = next((other for other in suited if other in self._hosts_maps), None)
            if other and self._configure(match.settings.model_copy(update={"map": other, "mode": mode})):
                self.offer_maps(self._hosts_maps)
                return
        raise UserError("the room can play none of the host's maps")

    def take_up(self, policy: Policy, first_settings: RoomSettings) -> None:
        """A match in play keeps its rules until the next warm-up."""
        match, self._next_rules = self._match, (policy, first_settings)
        if policy.motd not in ("", match.policy.motd):
            self._to_all(Said(wizard=None, text=policy.motd))
        if policy.draining and not match.policy.draining:
            self._to_all(Said(wizard=None, text=_DRAINING))
        match.policy = dataclasses.replace(
            match.policy, motd=policy.motd, draining=policy.draining, uploads=policy.uploads
        )
        if not (policy.uploads and "map" in policy.leader_may):
            self._brought = {}
        self.offer_maps(policy.maps)

    def offer_maps(self, maps: Mapping[str, HostedMap]) -> None:
        """The map in play and those on the ballot stay, even if the host has taken them away."""
        match, offered, self._hosts_maps = self._match, {**maps, **self._brought}, maps
        staying = (match.settings.map, *match.ballot)
        for name in staying:
            if name not in offered or match.settings.mode not in offered[name].modes:
                offered[name] = match.policy.maps[name]
        spare = [name for name in offered if name not in (*staying, *self._brought)]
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
        policy = dataclasses.replace(policy, maps={**self._hosts_maps, **self._brought}, book=match.book)
        if (settings := policy.conformed(match.settings, first_settings)) != match.settings:
            self._configure(settings)
        modes = tuple(mode for mode in MODE_NAMES if mode in (*policy.modes, match.settings.mode))
        match.policy = dataclasses.replace(policy, modes=modes, maps=match.policy.maps)
        self.offer_maps(self._hosts_maps)
