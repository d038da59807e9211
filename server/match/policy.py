"""What the host has decided for every room."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from random import Random

from maps.modes import MODE_NAMES, ModeName
from server.hosted_maps.hosted_map import HostedMap, host_generated
from server.match.modes import MODES
from server.match.modes.mode import Mode
from server.match.twists import TWISTS
from shared.base.errors import UserError
from shared.sim import spellbook
from shared.sim.spellbook import Spellbook
from shared.wire.messages import Choices, ModeInfo, RoomSettings, TwistInfo

ROOM_SETTINGS = tuple(RoomSettings.model_fields)


def _generate_now(hosted: HostedMap, rng: Random) -> HostedMap:
    return host_generated(hosted.style or "", rng.getrandbits(32))


@dataclass(frozen=True)
class Policy:
    maps: Mapping[str, HostedMap]
    book: Spellbook = field(default_factory=spellbook.standard)
    modes: tuple[ModeName, ...] = MODE_NAMES
    room_size: int = 8
    most_bots: int = 8
    """The most wizards that a room's leader may have bots fill it to."""
    leader_may: tuple[str, ...] = ROOM_SETTINGS
    """Which of a room's settings its leader may change."""
    uploads: bool = False
    """Whether a leader who may change the map may also bring one."""
    motd: str = ""
    draining: bool = False
    """No match may start."""
    minds_idleness: bool = False
    """Whether the idle are made to watch, and in the end to leave."""
    leader_starts: bool = False
    """The warm-up lasts until the leader is ready, whatever the others say."""
    quick_start: bool = False
    """No warm-up and no shop, for trying a map out."""
    dummies: bool = False
    """Bots stand still and cast nothing, for practice."""
    fresh_map: Callable[[HostedMap, Random], HostedMap] = _generate_now
    """Gives a new map in the style of the one given. A server puts its worker's here."""
    today: Callable[[], str] = lambda: "any day"
    """For a daily mode. A server puts its calendar here."""

    @property
    def takes_uploads(self) -> bool:
        return self.uploads and "map" in self.leader_may and not self.draining

    def has_shop(self, mode: type[Mode]) -> bool:
        return mode.has_shop and not self.quick_start

    def choices(self) -> Choices:
        maps = {name: tuple(mode for mode in hosted.modes if mode in self.modes) for name, hosted in self.maps.items()}
        return Choices(
            maps={name: modes for name, modes in maps.items() if modes},
            modes=tuple(
                ModeInfo(key, mode.title, mode.summary, mode.team_counts, mode.has_rounds)
                for key, mode in MODES.items()
                if key in self.modes
            ),
            games={
                name: ModeInfo("custom", it.game, it.game_rules, (it.game_teams,), has_rounds=False)
                for name, modes in maps.items()
                if "custom" in modes and (it := self.maps[name].arena)
            },
            twists=tuple(TwistInfo(key, twist.title, twist.summary) for key, twist in TWISTS.items()),
            most_bots=min(self.most_bots, self.room_size),
            leader_starts=self.leader_starts,
            leader_may=self.leader_may,
            uploads=self.takes_uploads,
            motd=self.motd,
            draining=self.draining,
        )

    def allows(self, settings: RoomSettings) -> bool:
        choices = self.choices()
        is_known = settings.mode in choices.maps.get(settings.map, ()) and TWISTS.keys() >= set(settings.twists)
        return is_known and settings.bots <= choices.most_bots

    def granted(self, wish: RoomSettings, settings: RoomSettings) -> RoomSettings:
        """The room's settings, with those of the wished changes that a leader may make."""
        wanted = settings.model_copy(update={key: getattr(wish, key) for key in self.leader_may})
        return wanted if "map" in self.leader_may else self._on_a_suited_map(wanted)

    def conformed(self, settings: RoomSettings, first_settings: RoomSettings) -> RoomSettings:
        """A room's settings, changed to fit this policy after a reload. The map stays if it suits the mode."""
        hosts_own = {key: getattr(first_settings, key) for key in ROOM_SETTINGS if key not in (*self.leader_may, "map")}
        if settings.mode not in self.modes:
            hosts_own["mode"] = first_settings.mode
        return self._on_a_suited_map(
            settings.model_copy(update={"bots": min(settings.bots, self.choices().most_bots)} | hosts_own)
        )

    def nearest_allowed(self, settings: RoomSettings) -> RoomSettings | None:
        """For a player's settings from another day, whose map or twists may be gone. None if no map suits the mode."""
        twists, bots = (
            tuple(key for key in settings.twists if key in TWISTS),
            min(settings.bots, self.choices().most_bots),
        )
        nearest = self._on_a_suited_map(settings.model_copy(update={"twists": twists, "bots": bots}))
        return nearest if self.allows(nearest) else None

    def _on_a_suited_map(self, settings: RoomSettings) -> RoomSettings:
        suited = [name for name, hosted in self.maps.items() if settings.mode in hosted.modes]
        return settings.model_copy(update={"map": suited[0]}) if suited and settings.map not in suited else settings

    def usual_mode(self) -> ModeName:
        """For when none was asked for: the first of the host's that any map offers."""
        offered = (mode for mode in self.modes if any(mode in hosted.modes for hosted in self.maps.values()))
        return next(offered, self.modes[0])

    def first_map(self, mode: str) -> str:
        for name, hosted in self.maps.items():
            if mode in hosted.modes:
                return name
        raise UserError(f"none of the maps ({', '.join(self.maps)}) is made for the mode '{mode}'")
