"""The vote, the rematch, a new map each round, and the previews that show maps."""

from random import Random

import pytest
from pydantic import ValidationError

from maps.tiles import Tile
from server.hosted_maps.hosted_map import host_maps
from server.hosted_maps.preview import preview_of
from server.match.ballot import MapDeck
from server.match.policy import Policy
from server.rooms.map_requests import PREVIEW_BURST
from shared.wire.messages import AskPreview, MapPreview, RoomSettings
from tests.duels import arena, region
from tests.matches import kill, new_match, run, run_to
from tests.seeded_network import Network


def arenas(names):
    return [arena(12, 12, name=name) for name in names]


def win_a_round(match):
    run_to(match, "fight")
    kill(match, 1)
    run_to(match, "aftermath")


def test_a_ballot_begins_with_the_rotation_prefers_other_themes_and_ends_with_a_rematch():
    themes = dict.fromkeys("ABCDEF", "stone") | {"G": "glacier", "H": "temple"}
    maps = host_maps(arena(12, 12, name=name, theme=theme) for name, theme in themes.items())
    first, *varied, last = MapDeck(Random(1)).ballot(maps, RoomSettings(map="A"))
    assert (first, set(varied), last) == ("B", {"G", "H"}, "A")


def test_ballots_bring_up_every_map_even_if_the_room_never_moves():
    maps, deck = host_maps(arenas("ABCDEFGH")), MapDeck(Random(1))
    assert {name for _ in range(3) for name in deck.ballot(maps, RoomSettings(map="A"))} == set(maps)


@pytest.mark.parametrize(("votes", "phase"), [("AA", "shop"), ("A", "warmup"), ("BB", "warmup")])
def test_a_rematch_starts_at_once_if_everyone_asked_for_it(votes, phase):
    match = new_match(arenas=arenas("AB"), rounds=1)
    win_a_round(match)
    run_to(match, "podium")
    for seat, vote in zip(match.seats.values(), votes, strict=False):
        match.vote(seat, vote)
    run_to(match, "warmup")
    run(match, 0.2)
    assert (match.phase, match.settings.map) == (phase, votes[0])


@pytest.mark.parametrize(("wanted", "different"), [(True, 4), (False, 1)])
def test_a_new_map_each_round_repeats_none_until_all_have_been_played(wanted, different):
    match, played = new_match(arenas=arenas("ABCD"), rounds=4, new_map_each_round=wanted), []
    for _ in range(4):
        win_a_round(match)
        played.append(match.world.terrain.arena.name)
        assert match.settings.map == played[-1]
    assert (played[0], len(set(played))) == ("A", different)
    assert match.seats[0].tally.rounds_won == 4


def test_remembered_settings_outlive_their_map_and_their_twists():
    policy = Policy(host_maps(arenas("AB")))
    old = RoomSettings(map="Deleted", rounds=3, bots=16, twists=("fog", "retired"))
    assert policy.nearest_allowed(old) == RoomSettings(map="A", rounds=3, bots=8, twists=("fog",))
    assert policy.nearest_allowed(RoomSettings(map="A", mode="ball")) is None


def test_previews_are_given_of_the_maps_on_offer_and_not_without_end():
    network = Network()
    player = network.join()
    name = network.room.match.settings.map
    heard, take_news = [], player.link.take_news

    def noting_news():
        news = take_news()
        heard.extend(news)
        return news

    player.link.take_news = noting_news
    for asked in ["Nowhere", *[name] * 60]:
        player.link.send(AskPreview(map=asked))
    network.run(0.2)
    sent = [news for news in heard if isinstance(news, MapPreview)]
    assert {preview.map for preview in sent} == {name}
    assert len(sent) == PREVIEW_BURST


def test_a_large_map_is_thinned_for_its_preview():
    (hosted,) = host_maps([arena(130, 40, region(60, 70, Tile.ICE, 40))]).values()
    preview = preview_of("Wide", hosted)
    assert (preview.width, len(preview.tiles)) == (44, 44 * 14)
    assert set(preview.tiles) == {Tile.FLOOR, Tile.ICE}


@pytest.mark.parametrize(("width", "tiles"), [(2, b"\1\1\1"), (1, b"\xff"), (1, bytes(65)), (1, b"")])
def test_a_preview_that_is_no_grid_is_refused(width, tiles):
    with pytest.raises(ValidationError):
        MapPreview(map="A", theme="stone", width=width, tiles=tiles)
