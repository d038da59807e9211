import pytest

from server.admission.admission import Admission
from shared.wire.messages import Buy, Leave, SetReady
from tests.hosting import cause, cut_off, limited, small_network
from tests.seeded_network import Weather


def test_a_bot_stands_in_and_the_token_gets_the_same_wizard_score_and_spells_back():
    network = small_network(Admission(password="sesame"), settings={"mode": "deathmatch"})
    ann, bob = network.join(name="Ann", password="sesame"), network.join(name="Bob", password="sesame")
    ann.link.send(Buy(spell="mirror"))
    for player in (ann, bob):
        player.link.send(SetReady())
    network.run_until(lambda: ann.game.room.phase == "fight")
    network.room.match.seats[ann.game.me].tally.score = 5
    network.run(0.2)
    wizard, spells = ann.wizard, ann.seat.spells
    spot = wizard.x, wizard.y

    cut_off(ann)
    network.run(2)
    assert bob.game.seats[ann.game.me].holder.is_away
    assert (wizard.x, wizard.y) != spot

    back = network.join(token=ann.link.welcome.token)
    assert back.wizard is wizard
    assert (back.seat.name, back.seat.score, back.seat.spells, back.seat.holder.is_away) == ("Ann", 5, spells, False)
    assert "mirror" in [back.link.welcome.spellbook.spells[code].key for code in spells]
    assert bob.heard()[-2:] == ["Ann was cut off. A bot stands in.", "Ann is back."]


def test_neither_a_name_nor_a_key_nor_a_wrong_token_gets_a_kept_seat():
    network = small_network()
    ann = network.join(name="Ann", key=bytes(16))
    cut_off(ann)
    other = network.join(name="Ann", key=bytes(16), token=bytes(16), reconnecting=True)
    assert (other.game.me, other.seat.name) == (1, "Ann 2")


@pytest.mark.parametrize(("away_s", "name"), [(59, "Ann"), (61, "Newcomer")])
def test_a_room_outlives_its_last_person_for_a_minute(away_s, name):
    network = small_network(settings={"bots": 3})
    ann = network.join(name="Ann")
    cut_off(ann)
    network.run(away_s)
    assert len(network.hub.rooms) == len(network.hub.guests) == (name == "Ann")
    back = network.join(name="Newcomer", token=ann.link.welcome.token)
    assert (back.seat.name, back.game.room.phase, len(back.game.seats)) == (name, "warmup", 3)


def test_leaving_on_purpose_keeps_nothing():
    network = small_network()
    network.join().link.send(Leave())
    network.run(0.1)
    assert (network.hub.rooms, network.hub.guests) == ({}, {})


def test_a_kept_seat_is_not_given_away_even_on_a_full_server():
    network = small_network(limited(max_players=1))
    ann = network.join(name="Ann")
    cut_off(ann)
    assert cause(network.join()) == "server_full"
    assert network.join(token=ann.link.welcome.token).seat.name == "Ann"


def test_a_second_window_does_not_take_the_first_ones_wizard_but_a_reconnection_does():
    network = small_network()
    first = network.join(name="Ann")
    token = first.link.welcome.token
    assert network.join(name="Bob", token=token).seat.name == "Bob"
    assert network.join(token=token, reconnecting=True).seat.name == "Ann"
    assert cause(first) == "replaced"


def test_asking_for_another_room_gives_the_kept_seat_up():
    network = small_network()
    ann = network.join(room="old")
    cut_off(ann)
    network.join(room="new", token=ann.link.welcome.token)
    assert list(network.hub.rooms) == ["new"]


def test_someone_who_froze_holds_the_match_up_no_longer_than_someone_idle():
    network, weather = small_network(), Weather()
    network.join(weather)
    other = network.join()
    weather.frozen = True
    other.link.send(SetReady())
    assert network.run_until(lambda: other.game.room.phase == "shop") == pytest.approx(30, abs=0.2)


def test_a_link_gets_new_keys_before_its_last_nonce():
    network = small_network()
    ann = network.join(name="Ann")
    ann.server_link.sealer.number = 2**32 - 100
    network.run(5)
    assert (cause(ann), network.hub.counts.room_faults) == ("worn_out", 0)
    assert network.join(token=ann.link.welcome.token).seat.name == "Ann"


def test_when_both_ends_were_frozen_neither_takes_it_for_the_others_silence():
    network = small_network()
    ann, away = network.join(), network.join()
    cut_off(away)
    network.freeze(100)
    network.run(2)
    assert (ann.link.ended, len(network.hub.guests)) == (None, 2)
