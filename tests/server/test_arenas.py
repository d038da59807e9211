"""The bundled arenas, as bots play them."""

import pytest

from maps import catalog
from maps.checks import warnings
from maps.modes import offered
from maps.shrinking import shrinking
from server.bots.bot import Bot
from server.bots.skill import SKILLS
from shared.sim.events import Cause, WizardDied
from shared.sim.units import TICK_S
from tests.matches import new_match, run_to

ARENAS = {name: catalog.playable(name) for name in catalog.bundled_names()}


@pytest.mark.parametrize(
    "field", ["movers", "bumpers", "crates", "pickups", "conveyors", "teleporters", "zones", "fog", "script", "game"]
)
def test_some_arena_shows_off_each_feature(field):
    assert any(getattr(arena, field) for arena in ARENAS.values())


@pytest.mark.parametrize("name", ARENAS)
def test_nothing_is_out_of_place_and_eight_start_about_equally_far_from_the_heart(name):
    arena = ARENAS[name]
    walks = [shrinking(arena).distances[y * arena.width + x] for x, y in arena.spawn_cells[:8]]
    assert warnings(arena) == []
    assert arena.game or max(walks) - min(walks) < 2.5


@pytest.mark.parametrize("name", [name for name, arena in ARENAS.items() if "rounds" in offered(arena)])
def test_bots_fight_a_round_to_its_end(name):
    match = new_match(people=0, bots=6, arenas=[ARENAS[name]], mode="rounds", rounds=1)
    bots = [Bot(seat, SKILLS["normal"], match.rng) for seat in match.seating.players]
    fought_s, causes = 0, []
    while match.phase != "podium":
        fought_s += TICK_S * (match.phase == "fight")
        events = match.step({bot.seat.id: bot.next_input(match) for bot in bots})
        causes += [event.cause for event in events if isinstance(event, WizardDied)]
    assert 15 < fought_s < 90
    assert len(causes) >= 5
    assert match.script_errors == []
    assert causes.count(Cause.UNFORCED) <= 2


@pytest.mark.parametrize("name", ["clockwork", "foundry", "pinball", "waygates"])
def test_sixteen_wizards_start_clear_of_movers_bumpers_and_crates(name):
    match = new_match(people=16, arenas=[catalog.playable(name)])
    run_to(match, "shop")
    places = [(wizard.x, wizard.y) for wizard in match.world.wizards.values()]
    run_to(match, "countdown", ready=False)
    assert [(wizard.x, wizard.y) for wizard in match.world.wizards.values()] == places
