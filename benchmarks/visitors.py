"""The players of benchmarks/soak.py, which starts this on each of its machines. It prints a tally as JSON.

python -m benchmarks.visitors ADDRESS_OR_INVITE PLAYERS SECONDS SEED
"""

import asyncio
import contextlib
import json
import sys
import time
from collections import Counter
from random import Random
from typing import get_args

from server.tools.swarm import SwarmPlayer
from shared.net.address import Address
from shared.net.connection import Connection
from shared.net.destination import Destination, parse_destination
from shared.net.loop import run
from shared.wire import messages
from shared.wire.client_link import ClientLink
from shared.wire.costume import EmoteName
from shared.wire.messages import Choices, Hello, Message, Moderation, RoomSettings, RoomState
from shared.wire.news import News
from tests.relay import Relay

ROOMS = ("", "", "a", "b")


class Visitor(SwarmPlayer):
    """Plays as a swarm does, sets the room up when it leads, and now and then uses one of the room's powers."""

    def __init__(self, rng: Random, tally: Counter[str]) -> None:
        super().__init__(rng)
        self._chance, self._tally = rng, tally
        self._choices: Choices | None = None
        self._room: RoomState | None = None
        self._moderation = Moderation()

    def hear(self, link: ClientLink, news: News) -> None:
        if isinstance(news, Choices):
            self._choices = news
        elif isinstance(news, RoomState):
            self._hear_room(link, news)
        elif isinstance(news, Moderation):
            self._hear_moderation(link, news)

    def whim(self, me: int) -> Message:
        """Most of these take the lead, and the server ignores them from anyone else."""
        rng, seats = self._chance, self._room.seats if self._room else ()
        whims: list[tuple[float, Message]] = [
            (10, messages.Say(text="still here")),
            (5, messages.Emote(emote=rng.choice(get_args(EmoteName)))),
            (1, messages.Lock(locked=True)),
            (20 * self._moderation.locked, messages.Lock(locked=False)),
            (1, messages.EndMatch()),
            (1.5 * (self.seats < 4), messages.TakeSeat(seat=min(self.seats, 3))),
            (2 * (self.seats > 1), messages.GiveUpSeat(seat=max(self.seats - 1, 1))),
        ]
        if others := [seat for seat in seats if seat.holder.is_person and seat.first != me]:
            other = rng.choice(others)
            whims += [(1, kind(wizard=other.id, name=other.name)) for kind in (messages.Remove, messages.HandLead)]
        if self._choices:
            whims.append((2, messages.AskPreview(map=rng.choice(list(self._choices.maps)))))
        weights, choices = zip(*whims, strict=True)
        return rng.choices(choices, weights)[0]

    def _hear_room(self, link: ClientLink, room: RoomState) -> None:
        before, self._room, me = self._room, room, link.welcome.wizard
        couch = {seat.couch.number: seat for seat in room.seats if seat.couch and seat.first == me}
        seats = 1 + max(couch, default=0)
        self._tally["couch seats"] += max(0, seats - self.seats)
        self.seats = seats
        if before and room.leader == me != before.leader:
            self._tally["changes of leader"] += 1
        if before and before.phase == room.phase:
            return
        if room.phase == "warmup" and room.leader == me and self._choices:
            link.send(messages.Configure(settings=self._any_settings(self._choices)))
        elif room.phase == "fight":
            self._tally[f"fights in {room.settings.mode}"] += 1
        elif room.phase == "podium":
            link.send(messages.Vote(map=self._chance.choice(room.ballot)))
        if room.phase in ("warmup", "shop", "podium"):
            for number in couch:
                link.send(messages.SetReady(seat=number))

    def _hear_moderation(self, link: ClientLink, moderation: Moderation) -> None:
        before, self._moderation, motion = self._moderation, moderation, moderation.motion
        self._tally["locks seen"] += moderation.locked and not before.locked
        if motion and not before.motion and link.welcome.wizard in motion.undecided:
            self._tally["votes cast"] += 1
            link.send(messages.AnswerMotion(number=motion.number, yes=self._chance.random() < 0.7))

    def _any_settings(self, choices: Choices) -> RoomSettings:
        rng = self._chance
        shuffled = [mode.key for mode in rng.sample(choices.modes, len(choices.modes))]
        mode = min(shuffled, key=lambda key: self._tally[f"fights in {key}"])  # So that even a short run has them all.
        return RoomSettings(
            map=rng.choice([name for name, modes in choices.maps.items() if mode in modes]),
            mode=mode,
            rounds=2,
            bots=rng.choice([2, 4]),
            twists=tuple(twist.key for twist in rng.sample(choices.twists, rng.randrange(3))),
            new_map_each_round=rng.random() < 0.5,
        )


async def visit(where: Destination, rng: Random, token: bytes, until: float, tally: Counter[str]) -> bytes:
    """One stay. If it ends without a goodbye, it may give the token to come back with."""
    async with contextlib.AsyncExitStack() as stack:
        line = None
        if isinstance(where, Address):  # By address, UDP comes and goes.
            line = await stack.enter_async_context(Relay(where.port))
            where = Address("127.0.0.1", line.port)
        hello = Hello(name="Soak", room="" if token else rng.choice(ROOMS), token=token)
        connection, visitor = Connection(where, hello, {}), Visitor(rng, tally)
        playing = asyncio.create_task(connection.run(visitor.play))
        for _ in range(rng.randrange(1, 30)):
            await asyncio.wait([playing], timeout=rng.uniform(0.1, 8))
            if playing.done() or time.perf_counter() > until:
                break
            if line:
                line.udp_up, line.udp_down = rng.random() < 0.75, rng.random() < 0.75
            if connection.link and connection.link.welcome:
                connection.send(visitor.whim(connection.link.welcome.wizard))

        link = connection.link
        tally["visits"] += 1
        if playing.done():
            tally[f"ended: {_why_it_ended(connection)}"] += 1
        elif link and link.welcome:
            tally["by address" if line else "by invite, relayed" if connection.is_relayed else "by invite, direct"] += 1
            if rng.random() < 0.3:
                playing.cancel()
                await asyncio.wait([playing])
                return link.welcome.token if rng.random() < 0.6 else b""
        connection.leave()
        await playing
        return b""


def _why_it_ended(connection: Connection) -> str:
    link = connection.link
    return str(connection.failure if link is None else link.goodbye.cause if link.goodbye else link.ended)


async def main(where: Destination, players: int, seconds: float, seed: int) -> None:
    tally, until = Counter[str](), time.perf_counter() + seconds

    async def keep_visiting(rng: Random) -> None:
        token = b""
        while time.perf_counter() < until:
            await asyncio.sleep(rng.uniform(0, 5))
            token = await visit(where, rng, token, until, tally)

    await asyncio.gather(*(keep_visiting(Random(f"{seed} {number}")) for number in range(players)))
    print(json.dumps(tally))


if __name__ == "__main__":
    run(main(parse_destination(sys.argv[1]), int(sys.argv[2]), float(sys.argv[3]), int(sys.argv[4])))
