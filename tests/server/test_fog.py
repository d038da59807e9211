"""What is hidden is absent from the bytes: these open every datagram that the watcher was sent."""

import pytest

from maps.tiles import Tile
from shared.sim.events import Event, SpellCast, SpellLanded, TileChanged, WizardDied, WizardHit
from shared.sim.inputs import IDLE, Input
from shared.wire import rows
from shared.wire.framing import unpack
from shared.wire.messages import Buy, Leave, SetReady
from shared.wire.packets import read_packet
from tests.duels import arena, column
from tests.seeded_network import Network

EVERYTHING = Input.of(aim=(3, 0), buttons=0b111111)


class Fog:
    """A wall down the middle, with the watcher on its left and the enemy on its right."""

    def __init__(self, fog=True, people=2, **settings):
        self.network = Network([arena(paint=column(30), fog=fog, shrink_seconds=0)], settings=settings)
        self.watcher, self.enemy, *self.others = (self.network.join() for _ in range(people))
        self.part()

    def part(self):
        for number, player in enumerate([self.watcher, *self.others]):
            player.wizard.place(25, 15 + 2 * number)
        self.enemy.wizard.place(35, 15)
        self.network.run(0.3)

    def start_fight(self):
        while self.watcher.game.room.phase != "fight":
            for player in (self.watcher, self.enemy, *self.others):
                player.link.send(SetReady())
            self.network.run(0.2)
        self.part()

    def sent(self, seconds):
        """The wizards' ids, the entities' rows and the events in the watcher's datagrams during that time."""
        first = len(self.watcher.datagrams_down)
        self.network.run(seconds)
        packets = [read_packet(unpack(payload)) for payload in self.watcher.payloads_down(first)]
        assert len(packets) > 20 * seconds
        tagged = [row for it in packets for row in rows.tagged_rows(it.rows, it.wizards.bit_count() * rows.PLACE.size)]
        return (
            {number for packet in packets for number in range(64) if packet.wizards >> number & 1}
            | {row.wizard for row in tagged if isinstance(row, rows.Vitals)},
            [row for row in tagged if isinstance(row, rows.EntityCame | rows.EntityMoved)],
            [row for row in tagged if isinstance(row, Event)],
        )


def test_without_fog_a_wizard_behind_a_wall_is_sent_with_its_casts():
    fog = Fog(fog=False)
    fog.enemy.intent = EVERYTHING
    wizards, entities, events = fog.sent(2)
    assert wizards == {0, 1}
    assert entities
    assert len({event for event in events if isinstance(event, SpellCast)}) >= 6


@pytest.mark.parametrize("spells", [(), ("ram", "seeker", "bulwark", "frost", "meteor"), ("swap", "tether", "mine")])
def test_a_hidden_enemy_and_its_casts_are_absent_from_the_bytes(spells):
    fog = Fog()
    for spell in spells:
        fog.enemy.link.send(Buy(spell=spell))
    fog.network.run(0.2)
    fog.enemy.intent = EVERYTHING
    assert fog.sent(3) == ({0}, [], [])
    assert len(fog.enemy.events(SpellCast)) >= 6


def test_an_enemy_and_the_ground_that_it_changed_show_once_they_are_in_sight():
    fog = Fog()
    fog.enemy.link.send(Buy(spell="bulwark"))
    fog.network.run(0.2)
    fog.enemy.intent = Input.of(aim=(3, 0), buttons=0b1000)
    fog.network.run(0.5)
    late = fog.network.join()
    late.wizard.place(20, 20)
    assert fog.watcher.game.terrain.edits == {}
    fog.watcher.wizard.place(33, 10)
    wizards, _, events = fog.sent(0.5)
    assert wizards == {0, 1}
    assert {event.tile for event in events if isinstance(event, TileChanged)} == {Tile.BRITTLE}
    assert fog.watcher.game.terrain.edits == fog.network.room.match.world.terrain.edits


def test_someone_who_was_cut_off_finds_the_ground_as_it_has_become():
    fog = Fog()
    token = fog.watcher.link.welcome.token
    fog.network.hub.drop(fog.watcher.server_link, "The connection was lost.")
    fog.network.run(0.2)
    for x in (26, 40):
        fog.network.room.match.world.tile_changes.set((x, 15), Tile.ICE)
    fog.network.run(0.2)
    back = fog.network.join(token=token)
    fog.network.run(0.3)
    assert back.game.terrain.edits == {(26, 15): Tile.ICE}


def test_a_meteor_that_will_hit_you_is_shown_though_its_caster_is_not():
    fog = Fog()
    fog.watcher.wizard.place(29, 15)
    fog.enemy.link.send(Buy(spell="meteor"))
    fog.network.run(0.2)
    fog.enemy.intent = Input.of(aim=(-3.7, 0), buttons=0b100000)
    wizards, entities, events = fog.sent(0.8)
    assert (wizards, events) == ({0}, [])
    assert {round(mark.x) for mark in entities if isinstance(mark, rows.EntityMoved)} == {31}


def test_you_see_what_your_team_sees_even_when_dead():
    fog = Fog(people=3, mode="teams")
    fog.start_fight()
    (friend,) = fog.others
    fog.watcher.wizard.health = 0
    fog.network.run(0.2)
    assert fog.sent(0.5)[0] == {friend.game.me}
    friend.wizard.place(40, 20)
    assert fog.sent(0.5)[0] == {friend.game.me, fog.enemy.game.me}


def test_a_hidden_death_is_told_without_its_place_and_the_fog_lifts_when_the_round_is_over():
    fog = Fog(people=3)
    fog.start_fight()
    fog.others[0].wizard.place(50, 20)
    fog.network.run(0.2)
    fog.others[0].wizard.health = 0
    (death,) = {event for event in fog.sent(0.5)[2] if isinstance(event, WizardDied)}
    assert death.x == death.y < 0
    assert fog.watcher.game.room.fogged
    fog.watcher.wizard.health = 0
    fog.network.run(0.2)
    assert (fog.sent(0.5)[0], fog.watcher.game.room.fogged) == ({fog.enemy.game.me}, False)


def test_a_bot_does_not_aim_at_what_it_cannot_see():
    network = Network([arena(paint=column(30), fog=True, spawns=((2, 2), (5, 5)))], settings={"bots": 2})
    player = network.join()
    world = network.room.match.world
    world.wizards[1].place(26, 15)
    player.wizard.place(33, 15)
    network.room.match.buy(network.room.match.seats[1], "meteor")
    network.run(6)
    assert world.wizards[1].ready_ticks == [0] * 6


def test_the_hit_that_kills_is_shown_if_the_death_is_in_sight():
    fog = Fog()
    fog.start_fight()
    fog.enemy.wizard.place(20, 15)
    fog.enemy.wizard.health = 1
    fog.watcher.intent = Input.of(aim=(-3, 0), buttons=1)
    fog.network.run(1)
    assert [hit.wizard for hit in fog.watcher.events(WizardHit)] == [fog.enemy.game.me]


def test_a_late_joiner_shares_one_players_view_and_does_not_inherit_a_leavers():
    fog = Fog(people=3)
    fog.start_fight()
    fog.others[0].wizard.place(40, 20)
    fog.network.run(0.2)
    fog.others[0].link.send(Leave())
    fog.network.run(0.2)
    first, late = fog.watcher, fog.network.join()
    fog.network.run(0.2)
    fog.watcher = late
    assert fog.sent(0.5)[0] == {first.game.me} == {late.seat.sees_as}


def watched(enemy_intent, enemy_at=(35, 15), enemy_spells=(), spells=(), intent=IDLE):
    """All that the watcher is sent in three seconds, but for the head of each snapshot."""
    fog = Fog()
    for player, keys in ((fog.enemy, enemy_spells), (fog.watcher, spells)):
        for key in keys:
            player.link.send(Buy(spell=key))
    fog.enemy.wizard.place(*enemy_at)
    fog.network.run(2.2)
    first = len(fog.watcher.datagrams_down)
    fog.enemy.intent = enemy_intent
    fog.network.run(0.5)
    fog.watcher.intent = intent
    fog.network.run(2.5)
    return [unpack(payload)[4:] for payload in fog.watcher.payloads_down(first)]


@pytest.mark.parametrize(
    "spells",
    [
        ("seeker", "gravity", "nova"),
        ("ricochet", "frost", "mine", "bulwark"),
        ("boomerang", "tether", "ram"),
        ("scatter", "drain", "orbit", "gust", "fissure", "rewind"),
        ("cannon", "phase", "bubble", "portal"),
        ("twins", "mirror"),
    ],
)
def test_the_bytes_are_the_same_wherever_a_hidden_enemy_is_and_whatever_it_does(spells):
    casting = {"spells": spells, "intent": Input.of(aim=(4, 1), buttons=0b111101), "enemy_spells": spells}
    idle = watched(IDLE, (55, 2), **casting)
    assert len({packet[1] for packet in idle}) > 5
    assert watched(Input.of((1, 0), (3, 2), 0b111111), (35, 24), **casting) == idle


def test_a_well_that_is_cast_behind_the_wall_next_to_you_is_not_sent_until_it_shows():
    casting = Input.of(aim=(0, 3), buttons=0b10000)
    assert watched(casting, (31.5, 13)) == watched(IDLE, (55, 2))


def test_what_drifts_out_of_the_dark_does_not_say_how_far_it_has_come():
    fog = Fog()
    fog.enemy.intent = Input.of(aim=(-3, 0), buttons=0b10000)
    came, moved = fog.sent(1.7)[1][:2]
    assert (came.age_ticks, round(moved.x)) == (0, 30)


def test_your_own_spell_in_the_dark_does_not_tell_what_it_meets_there():
    casting = {"spells": ("mine",), "intent": Input.of(aim=(4.9, 0), buttons=0b110000)}
    assert watched(Input.of(buttons=0b1000), (33, 15), ("mirror",), **casting) == watched(IDLE, (55, 2), (), **casting)


def test_a_gust_or_a_bubble_behind_the_wall_next_to_you_is_neither_felt_nor_sent():
    walking = {"intent": Input.of((1, 0.3))}
    for key, aim in (("gust", (0, 3)), ("bubble", (-0.2, 4))):
        casting = Input.of(aim=aim, buttons=0b10000)
        assert watched(casting, (31.5, 13), (key,), **walking) == watched(IDLE, (55, 2), (key,), **walking)


def test_a_gate_in_sight_does_not_tell_where_its_twin_is():
    def sent(aim):
        fog = Fog()
        fog.enemy.link.send(Buy(spell="portal"))
        fog.enemy.wizard.place(28, 15)
        fog.network.run(2.2)
        fog.enemy.intent = Input.of(aim=aim, buttons=0b10)
        fog.network.run(0.3)
        fog.watcher.intent = Input.of(aim=(1, 0), buttons=1)
        _, entities, events = fog.sent(1)
        assert [event.x for event in events if isinstance(event, SpellLanded)] == [pytest.approx(28, abs=0.02)]
        return entities, events

    assert sent((6, 2)) == sent((5, -4))


def test_you_know_where_your_own_gates_are_even_in_the_dark():
    fog = Fog()
    fog.watcher.link.send(Buy(spell="portal"))
    fog.network.run(0.2)
    fog.watcher.intent = Input.of(aim=(7, 0), buttons=0b10)
    fog.network.run(1)
    assert sorted(round(row.x) for row in fog.watcher.frames[-1].entities) == [25, 32]
