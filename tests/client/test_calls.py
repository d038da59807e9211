"""A death in words, and the calls for double kills, streaks and saves."""

import pytest

from client.match.calls import Caller
from client.match.obituary import obituary
from maps.tiles import Tile
from shared.sim.events import NO_SPELL, Cause, WizardDied
from shared.sim.inputs import Input
from shared.sim.units import NOBODY, TICK_S
from shared.wire.messages import TakeSeat
from tests.duels import BOOK, arena, region
from tests.seeded_network import Network

NOVA = BOOK.spell("nova").code
CRATE = next(kind.code for kind in BOOK.things if kind.key == "crate")


class Fight:
    """Ann, Bob, Cy and Di in a deathmatch, with lava to the right of x = 20. The calls are those that Ann gets."""

    def __init__(self):
        settings = {"mode": "deathmatch"}
        self.network = Network([arena(paint=region(20, 40, Tile.LAVA))], settings=settings, quick_start=True)
        self.ann, self.bob, self.cy, self.di = (self.network.join(name=name) for name in ("Ann", "Bob", "Cy", "Di"))
        self.network.run_until(lambda: self.ann.game.room.phase == "fight")
        self._caller, self._calls, self._seen = Caller(), [], len(self.ann.frames)
        self.network.every(TICK_S, self._watch)

    def _watch(self):
        for frame in self.ann.frames[self._seen :]:
            self._calls += self._caller.watch(self.ann.game, frame, TICK_S)
        self._seen = len(self.ann.frames)

    def run(self, seconds):
        self.network.run(seconds)
        calls, self._calls = self._calls, []
        return [f"{call.title} {call.detail}".strip() for call in calls]

    def kill(self, victim, by, then_s=0.2):
        self.network.run_until(lambda: victim.wizard)
        wizard = victim.wizard
        wizard.place(5, 5)
        wizard.health, wizard.slain, wizard.last_foe, wizard.last_foe_tick = 0, True, by.game.me, 2**30
        return self.run(then_s)


@pytest.fixture
def fight():
    return Fight()


def test_a_death_says_who_how_and_with_what(fight):
    game = fight.ann.game

    def words(*death, **means):
        return "".join(phrase.text for phrase in obituary(game, WizardDied(*death, 0, 0, **means)))

    assert words(0, 1, Cause.KNOCKOUT, Tile.LAVA, spell=NOVA) == "Bob pushed you into the lava with Nova"
    assert words(1, 0, Cause.KNOCKOUT, Tile.VOID, thing=CRATE) == "You pushed Bob into the void with a crate"
    assert words(0, 1, Cause.SPELL, Tile.LAVA, spell=NOVA) == "Bob struck you down with Nova"
    assert words(2, 1, Cause.KNOCKOUT, Tile.FLOOR, spell=NO_SPELL) == "Bob struck Cy down"
    assert words(0, NOBODY, Cause.UNFORCED, Tile.LAVA) == "You fell into the lava"
    fight.ann.link.send(TakeSeat(seat=1))
    fight.network.run_until(lambda: len(game.mine) == 2)
    assert words(0, 1, Cause.SPELL, Tile.FLOOR) == "Bob struck Ann down"


def test_the_spell_that_did_it_reaches_the_one_who_died(fight):
    ann, bob = fight.ann, fight.bob
    fight.network.run(3)
    ann.wizard.place(19, 15.5)
    bob.wizard.place(15, 15.5)
    ann.wizard.health, bob.wizard.spells[0] = 20, BOOK.spell("firebolt")
    bob.intent = Input.of(aim=(1, 0), buttons=1)
    fight.network.run(0.2)
    bob.intent = Input()
    assert fight.run(2) == ["Bob pushed you into the lava with Firebolt"]


def test_kills_close_together_are_called_and_so_are_a_streak_and_its_end(fight):
    ann, bob, cy, di = fight.ann, fight.bob, fight.cy, fight.di
    assert fight.kill(cy, by=bob, then_s=3.2) == []
    assert fight.kill(di, by=bob, then_s=3.2) == []
    assert fight.kill(cy, by=bob, then_s=3.2) == ["On a roll! Bob got 3 without dying"]
    assert fight.kill(bob, by=ann) == ["Streak ended! You stopped Bob's run of 3"]
    assert fight.kill(di, by=ann) == ["Double kill! You got 2 at once"]
    assert fight.kill(cy, by=ann, then_s=3.2) == ["Triple kill! You got 3 at once"]
    assert fight.kill(ann, by=bob) == ["Streak ended! Bob stopped your run of 3", "Bob struck you down"]


def test_a_save_is_called_after_a_real_swim_and_anothers_only_if_it_was_narrow(fight):
    fight.network.run(3)

    def swim(player, seconds, health):
        player.wizard.place(25, 15.5)
        fight.run(seconds)
        player.wizard.health = health
        player.wizard.place(10, 5.5 + 3 * player.game.me)
        return fight.run(0.5)

    assert swim(fight.ann, 0.4, 90) == []
    assert swim(fight.ann, 1.3, 60) == ["Saved! You got out of the lava with 60 health"]
    assert swim(fight.bob, 1.3, 60) == []
    assert swim(fight.bob, 1.3, 9) == ["By a thread! Bob got out of the lava with 9 health"]
