"""The settings and the files that they name, all read and checked. The start and a reload both go by one of these."""

import asyncio
from collections.abc import Mapping
from dataclasses import dataclass, field

from server.hosted_maps.hosted_map import HostedMap
from server.hosted_maps.worker import Worker
from server.match.policy import Policy
from server.operation.map_folder import Call
from server.operation.rotation import load_named
from server.operation.settings import Settings
from shared.base import days
from shared.sim import spellbook
from shared.sim.spellbook import Spellbook
from shared.wire.messages import RoomSettings


@dataclass(frozen=True)
class Config:
    settings: Settings
    password: str = field(repr=False)
    book: Spellbook
    named_maps: list[HostedMap]

    def policy(self, maps: Mapping[str, HostedMap], worker: Worker) -> Policy:
        settings = self.settings
        return Policy(
            maps,
            self.book,
            modes=settings.modes,
            room_size=settings.room_size,
            most_bots=min(settings.max_room_bots, settings.room_size),
            leader_may=settings.leader_may,
            uploads=settings.uploads,
            motd=settings.motd,
            minds_idleness=True,
            fresh_map=worker.fresh_map,
            today=days.today,
        )

    def first_settings(self, policy: Policy) -> RoomSettings:
        """What a new room starts with."""
        settings = self.settings
        mode = settings.mode or policy.usual_mode()
        return RoomSettings(
            map=policy.first_map(mode),
            mode=mode,
            rounds=settings.rounds,
            teams=settings.teams,
            bots=min(settings.bots, settings.room_size),
            bot_level=settings.bot_level,
            charms=settings.charms,
            twists=settings.twist,
            ghosts=settings.ghosts,
            new_map_each_round=settings.new_map_each_round,
        )


async def read_config(settings: Settings, call: Call) -> Config:
    password, rules = settings.read_password(), settings.spells
    book = await asyncio.to_thread(spellbook.with_overrides, rules) if rules else spellbook.standard()
    return Config(settings, password, book, await load_named(settings.map, settings.modes, call))
