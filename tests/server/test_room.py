from maps.tiles import Tile
from shared.sim.inputs import Input
from shared.wire import messages
from shared.wire.messages import Configure, Leave, Say
from tests.duels import arena, column
from tests.seeded_network import Network, Weather


def names(player):
    return [seat.name for seat in player.game.room.seats if seat.holder.is_person]


def test_bots_fill_the_room_and_give_way_to_people():
    network = Network(settings={"bots": 4})
    first = network.join(name="Ann")
    assert [not seat.holder.is_person for seat in first.game.room.seats] == [False, True, True, True]
    second = network.join(name="ann")
    network.run(0.2)
    assert (names(first), len(first.game.seats)) == (["Ann", "ann 2"], 4)
    second.link.send(Leave())
    network.run(0.2)
    assert (names(first), len(first.game.seats)) == (["Ann"], 4)
    assert first.heard() == ["ann 2 joined.", "ann 2 left."]


def test_only_the_leader_sets_the_room_up_and_the_role_passes_on():
    network = Network([arena(name="A"), arena(name="B")])
    first, second = network.join(), network.join()
    wanted = messages.RoomSettings(map="B", mode="teams", rounds=3, bots=4, bot_level="hard")
    second.link.send(Configure(settings=wanted))
    network.run(0.2)
    assert second.game.room.settings.map == "A"
    first.link.send(Leave())
    network.run(0.2)
    second.link.send(Configure(settings=wanted))
    network.run(0.3)
    assert (second.game.room.leader, second.game.room.settings) == (second.game.me, wanted)
    assert (second.game.terrain.arena.name, len(second.game.seats)) == ("B", 4)


def test_a_leader_chooses_only_within_what_the_host_allows():
    network = Network([arena(name="A"), arena(name="Solo", modes=("rounds",))], most_bots=4, modes=("rounds", "teams"))
    leader = network.join()
    before = leader.game.room.settings
    for change in ({"map": "../x.toml"}, {"bots": 5}, {"mode": "deathmatch"}, {"map": "Solo", "mode": "teams"}):
        leader.link.send(Configure(settings=before.model_copy(update=change)))
    network.run(0.3)
    assert (leader.game.room.settings, leader.link.ended) == (before, None)


def test_a_broken_wall_is_broken_for_everyone_late_joiners_too():
    network = Network([arena(paint=column(14, Tile.BRITTLE))])
    caster, witness = network.join(), network.join(Weather(round_trip_s=0.1, loss=0.3))
    caster.wizard.place(10, 15.5)
    caster.intent = Input.of(aim=(1, 0), buttons=1)
    network.run(1)
    caster.intent = Input()
    late = network.join()
    network.run(1)
    for player in (caster, witness, late):
        assert player.game.terrain.edits == {(14, 15): Tile.FLOOR}


def test_a_joiner_gets_the_map_from_the_server_and_next_time_from_the_cache():
    network, cache = Network([arena(200, 200, name="Vast")]), {}
    first = network.join(map_cache=cache)
    second = network.join(map_cache=cache)
    assert first.game.terrain.arena == second.game.terrain.arena == arena(200, 200, name="Vast")
    assert first.tcp_bytes_down - second.tcp_bytes_down > 40_000


def test_a_spoilt_cache_entry_is_fetched_again():
    network, cache = Network(), {}
    network.join(map_cache=cache)
    spoilt = dict.fromkeys(cache, b"format = 1")
    assert network.join(map_cache=spoilt).game.terrain.arena.name == "Brink"
    assert spoilt == cache


def test_chat_stays_text_and_a_flood_of_it_reaches_nobody_else():
    network = Network()
    speaker, listener = network.join(name="\x1b[2J\u202eEve\n"), network.join()
    for number in range(12):
        speaker.link.send(Say.model_construct(text=f"hi\r\n\x1b[31m{number}"))
    network.run(0.5)
    assert names(listener)[0] == "[2J Eve"
    assert [text for text in listener.heard() if "joined" not in text] == [f"hi [31m{number}" for number in range(5)]
    assert "too fast" in speaker.heard()[-1]


def test_a_pause_stops_the_match_for_one_person_but_not_the_snapshots():
    network = Network(settings={"bots": 3}, quick_start=True)
    player = network.join()
    network.run(4)
    network.room.pause(True)
    network.run(0.3)
    tick, left_s = network.room.match.world.tick, player.game.seconds_left
    player.intent = Input.of((1, 0))
    network.run(12)
    assert (network.room.match.world.tick, player.game.seconds_left) == (tick, left_s)
    assert player.frames[-1].wizards == player.frames[-600].wizards
    assert player.link.figures.longest_gap_s < 0.05
    network.join()
    assert network.room.match.world.tick > tick


def test_people_can_come_and_go_in_every_phase():
    network = Network([arena(12, 12, shrink_seconds=3)], settings={"bots": 3, "rounds": 1})
    host = network.join()
    for phase in ("warmup", "shop", "countdown", "fight", "aftermath", "podium", "warmup"):
        while host.game.room.phase != phase:
            host.link.send(messages.SetReady())
            network.run(0.1)
        guest = network.join()
        assert guest.game.room.phase == phase
        guest.link.send(Leave())
        network.run(0.2)
        assert (len(host.game.seats), names(host)) == (3, ["Wizard"])


def test_someone_who_is_cut_off_in_the_warm_up_keeps_the_team_that_they_picked():
    network = Network(settings={"mode": "teams"})
    first, second = network.join(), network.join()
    second.link.send(messages.PickTeam(team=first.seat.team))
    network.run(0.2)
    second.weather.frozen = True
    network.hub.drop(second.server_link, "The connection was lost.")
    network.join().link.send(Leave())
    network.run(0.2)
    assert [seat.team for seat in first.game.room.seats] == [0, 0]


def test_the_map_in_play_stays_on_offer_when_the_host_replaces_a_full_list():
    network = Network()
    player = network.join()
    ((playing, hosted),) = network.hub.policy.maps.items()
    network.room.setup.offer_maps({f"Map {number}": hosted for number in range(messages.MAX_MAPS)})
    network.run(0.2)
    assert (playing in player.game.choices.maps, len(player.game.choices.maps)) == (True, messages.MAX_MAPS)
