"""Matches on a map with a script."""

from maps.features import Zone
from server.hosted_maps.hosted_map import host_maps
from tests.duels import arena
from tests.matches import new_match

POOL = (Zone(10, 10, 2, 2, "pool"), Zone(11, 10, 3, 1, "pool"))


def scripted(script, size=(30, 30), paint=None, game_teams=0, **settings):
    """In its warm-up, with no tick played. The wizards sat down on another map, so the script has begun."""
    own = {"game": "Test", "game_teams": game_teams} if settings.get("mode") == "custom" else {}
    maps = host_maps([arena(8, 8, name="Porch"), arena(*size, paint, name="A", script=script, zones=POOL, **own)])
    match = new_match(maps=maps, **settings)
    match.configure(match.settings.model_copy(update={"map": "A"}))
    del maps["Porch"]
    return match


def heard(match):
    said = match.outbox.announcements.copy()
    match.outbox.announcements.clear()
    return said


def move(match, wizard, x, y):
    match.world.wizards[wizard].place(x + 0.5, y + 0.5)
    match.step({})
