"""What a player hears of a match, played through the real server."""

from typing import get_args

import pytest

from client.audio import library
from client.audio.match_sounds import MatchSounds
from client.audio.spell_sounds import cast_sound, landing_sound, thing_sound
from client.play.game import Frame
from maps.tiles import Tile
from shared.sim.events import (
    Bumped,
    Cause,
    CharmActed,
    Emoted,
    EmoteKind,
    Event,
    SpellCast,
    SpellLanded,
    SpellTurned,
    Teleported,
    ThingHit,
    TileChanged,
    WizardDied,
    WizardHit,
)
from shared.sim.inputs import Input
from shared.sim.units import TICK_S
from shared.sim.wizard import Status
from shared.wire.costume import EMOTES
from shared.wire.messages import Buy, Say, SetReady
from shared.wire.snapshot import WizardRow
from tests.duels import BOOK, arena, column
from tests.seeded_network import Network

FILES = library.effect_files()


class Ears:
    """Stands in for `Audio`, and follows one player's frames from the spot (10, 15)."""

    def __init__(self, network, name):
        self.player, self.muted, self.places, self._names = network.join(name=name), set(), {}, []
        self.sounds = MatchSounds(self, self.player.game, self.muted)
        self._frames_heard = 0
        network.every(TICK_S, self._listen)

    def _listen(self):
        for frame in self.player.frames[self._frames_heard :]:
            self.sounds.update(frame, 10, 15, TICK_S)
        self._frames_heard = len(self.player.frames)

    def play(self, name):
        assert name in FILES
        self._names.append(name)

    def play_at(self, name, dx_tiles, dy_tiles):
        self.play(name)
        self.places[name] = dx_tiles, dy_tiles

    def hush_music(self, seconds):
        self._names.append("(hush)")

    def take(self):
        names, self._names = self._names, []
        return names


def room_of_two(paint=None, **settings):
    network = Network([arena(paint=paint)], settings=settings)
    ann, bob = Ears(network, "Ann"), Ears(network, "Bob")
    ann.player.wizard.place(10, 15.5)
    bob.player.wizard.place(16, 15.5)
    network.run(3)
    return network, ann, bob


def shoot(network, ears):
    ears.player.intent = Input.of(aim=(1, 0), buttons=1)
    network.run(0.1)
    ears.player.intent = Input()
    network.run(1)


def test_every_spell_has_a_cast_of_its_own_and_a_landing():
    assert {spell.key for spell in BOOK.spells if cast_sound(spell) != f"cast_{spell.key}"} == set()
    never_land = {"blink", "mirror", "anchor", "bulwark", "gravity", "rewind", "phase", "bubble", "gust"}
    assert {spell.key for spell in BOOK.spells if landing_sound(spell) != f"land_{spell.key}"} == never_land
    assert {sound(spell) for spell in BOOK.spells for sound in (cast_sound, landing_sound)} == {
        name for name in FILES if name.startswith(("cast_", "land_"))
    }


def test_every_kind_of_thing_has_a_sound_of_its_own():
    never_hit = {"ghost"}
    assert {kind.key for kind in BOOK.things if thing_sound(kind.key) != f"thing_{kind.key}"} == never_hit


@pytest.mark.parametrize(
    ("model", "changes", "borrowed"),
    [
        ("meteor", {"key": "comet", "slot": "bolt"}, "meteor"),
        ("firebolt", {"key": "sleet", "slot": "control"}, "frost"),
        ("firebolt", {"key": "dart", "slot": "heavy"}, "firebolt"),
        ("lightning", {"key": "blink"}, "lightning"),
    ],
)
def test_a_made_up_spell_borrows_by_its_effect_and_then_its_slot(model, changes, borrowed):
    spell = BOOK.spell(model).model_copy(update=changes)
    assert (cast_sound(spell), landing_sound(spell)) == (f"cast_{borrowed}", f"land_{borrowed}")


def test_every_kind_of_event_has_a_sound():
    _, ann, bob = room_of_two({(3, 4): Tile.BRITTLE})
    other, nova = bob.player.game.me, BOOK.spell("nova").code
    heard = [
        (SpellCast(other, nova, 1, 1, 1, 1), ["cast_nova"]),
        (SpellLanded(other, nova, 1, 1, 1, 1), ["land_nova"]),
        (SpellTurned(0, 1, 1), ["bounce"]),
        (SpellTurned(0, 20.5, 20), ["reflect"]),
        (WizardHit(other, other, 5), ["hit"]),
        (WizardDied(other, other, Cause.UNFORCED, Tile.LAVA, 1, 1), ["death"]),
        (ThingHit(0, 1, 1), ["thing_crate"]),
        (Bumped(0, 1, 1), ["bumper"]),
        *((Emoted(other, kind), [f"emote_{name}"]) for kind, name in zip(EmoteKind, EMOTES, strict=True)),
        (Teleported(0, 1, 1), ["teleporter"]),
        (CharmActed(ann.player.game.me, 0, 1, 1), ["charm"]),
        (CharmActed(other, 0, 1, 1), []),
        (TileChanged(3, 4, Tile.FLOOR), ["wall_break"]),
        (TileChanged(3, 4, Tile.ICE), []),
    ]
    assert {type(event) for event, _ in heard} == set(get_args(Event))
    mirrored = WizardRow(other, 20, 20, 0, 100, 1 << Status.MIRRORED)
    for event, names in heard:
        ann.sounds.update(Frame(wizards={other: mirrored}, events=[event]), 0, 0, TICK_S)
        assert ann.take() == names


def test_a_hit_sounds_different_to_the_one_who_takes_it():
    network, ann, bob = room_of_two()
    shoot(network, ann)
    assert ann.take() == ["cast_firebolt", "hit", "land_firebolt"]
    assert bob.take() == ["cast_firebolt", "hurt", "land_firebolt"]
    assert ann.places["hit"] == pytest.approx((6, 0.5), abs=0.5)
    assert "cast_firebolt" not in ann.places


def test_a_kill_is_the_killers_alone():
    network, ann, bob = room_of_two()
    bob.player.wizard.health = 1
    shoot(network, ann)
    assert ann.take()[-2:] == ["death", "kill"]
    assert {"heartbeat", "own_death"} <= set(names := bob.take())
    assert "kill" not in names


def test_a_wall_is_heard_to_break():
    network, ann, _ = room_of_two(column(13, Tile.BRITTLE))
    shoot(network, ann)
    assert ann.take() == ["cast_firebolt", "wall_break", "land_firebolt"]


def test_you_sizzle_for_as_long_as_you_stand_in_lava():
    network, ann, bob = room_of_two(column(30, Tile.LAVA))
    ann.player.wizard.place(30.5, 15.5)
    network.run(2)
    assert ann.take() in (["burn"] * 4, ["burn"] * 5)
    ann.player.wizard.place(10, 15.5)
    network.run(0.3)
    ann.take()
    network.run(1)
    assert ann.take() == bob.take() == []


def test_chat_chimes_unless_it_is_your_own_or_muted():
    network, ann, bob = room_of_two()
    for expected in (["chat"], []):
        bob.player.link.send(Say(text="hello"))
        network.run(1)
        assert (ann.take(), bob.take()) == (expected, [])
        ann.muted.add("Bob")


def test_a_match_from_the_shop_to_the_podium():
    network, ann, bob = room_of_two(rounds=1)

    def ready_for(phase):
        for ears in (ann, bob):
            ears.player.link.send(SetReady())
        network.run_until(lambda: ann.player.game.room.phase == phase)
        network.run(0.2)

    for key in ("ram", "swap"):  # They are free in the warm-up.
        ann.player.link.send(Buy(spell=key))
        network.run(0.2)
    assert ann.take() == ["purchase"] * 2
    ready_for("shop")
    assert ann.take() == []
    for key in ("nova", "mirror", "frost"):  # There is gold for two.
        ann.player.link.send(Buy(spell=key))
        network.run(0.2)
    assert (ann.take(), bob.take()) == (["purchase"] * 2, [])
    ready_for("fight")
    assert ann.take() == bob.take() == ["tick", "tick", "tick", "go"]
    bob.player.wizard.health = 0
    network.run_until(lambda: ann.player.game.room.phase == "podium")
    network.run(0.2)
    assert sorted(ann.take()) == ["(hush)", "(hush)", "death", "podium", "round_won"]
    assert sorted(bob.take()) == ["(hush)", "(hush)", "own_death", "podium", "round_lost"]


def test_ground_that_melts_is_heard_from_where_it_is_nearest():
    network, ann, _ = room_of_two()
    world = network.room.match.world
    ann.take()
    for progress in range(1000, 9000, 1000):
        world.terrain.shrink_to(progress)
        network.run(0.25)
    names = ann.take()
    assert (names.count("quake"), names.count("crumble")) == (1, 2)
    dx, dy = ann.places["crumble"]
    assert dx < 0
    assert world.terrain.at(10 + dx, 15 + dy) in (Tile.LAVA, Tile.VOID)
