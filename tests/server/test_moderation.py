"""Removing, banning, the lead, the lock, votes and idleness, through real clients."""

import logging

import pytest

from server.admission.admission import Admission
from server.admission.knocks import Knocks
from server.admission.origin import TUNNEL
from server.moderation import idleness, moderator, motion
from server.rooms import door
from shared.wire import messages
from shared.wire.messages import AnswerMotion, EndMatch, HandLead, Leave, Lock, Remove, SetReady, SetWatching, StillHere
from tests.duels import arena
from tests.hosting import arrive, cause, cut_off, small_network

KEY, HOST_KEY, FAR = b"k" * 16, b"h" * 16, "203.0.113.9"


def gather(*names, network=None, **hello):
    network = network or small_network()
    players = [network.join(name=name, key=name.encode().ljust(16), **hello) for name in names]
    network.run(0.2)
    return network, *players


def ask(player, *requests):
    for request in requests:
        player.link.send(request)
    player.network.run(0.6)


def about(player, kind=Remove, **more):
    return kind(wizard=player.game.me, name=player.seat.name, **more)


def answer(player, yes):
    ask(player, AnswerMotion(number=player.game.moderation.motion.number, yes=yes))


def start(*players):
    for player in players:
        player.link.send(SetReady())
    players[0].network.run_until(lambda: players[0].game.room.phase != "warmup")


def test_only_the_leader_of_a_named_room_removes_and_whoever_is_removed_stays_out_for_a_while(monkeypatch):
    monkeypatch.setattr(door, "BARRED_S", 2)
    network, ann, bob, eve = gather("Ann", "Bob", "Eve", room="den")
    ask(eve, about(ann), about(bob), about(eve, HandLead), Lock(locked=True), messages.TakeSeat(seat=1))
    assert (cause(ann), cause(bob), ann.game.room.leader, ann.game.moderation.locked) == (None, None, 0, False)
    ask(ann, Remove(wizard=bob.game.me, name="Someone who left"), Remove(wizard=3, name="Eve 2", ban=True))
    assert (eve.link.ended, cause(bob), len(ann.game.seats)) == ("You were removed from the room by Ann.", None, 2)
    assert [cause(gather("Eve", network=network, room=room)[1]) for room in ("den", "other")] == ["removed", None]
    network.run(1)
    assert cause(gather("Eve", network=network, room="den")[1]) is None


def test_the_lead_is_handed_on_with_its_powers_and_then_goes_to_whoever_had_it():
    _, ann, bob, cat = gather("Ann", "Bob", "Cat", room="den")
    ask(ann, about(cat, HandLead), about(bob))
    assert (bob.game.room.leader, cause(bob), bob.heard()[-1]) == (cat.game.me, None, "Cat now leads the room.")
    ask(cat, Leave())
    assert bob.game.room.leader == ann.game.me


def test_a_locked_room_takes_nobody_new_but_a_kept_seat_comes_back():
    network, ann, bob = gather("Ann", "Bob", room="den")
    ask(ann, Lock(locked=True))
    ask(bob, messages.TakeSeat(seat=1))
    cut_off(bob)
    assert (cause(network.join(room="den")), len(ann.game.seats)) == ("room_locked", 2)
    assert network.hub.status(network.now).rooms[0].closed
    assert network.join(room="den", token=bob.link.welcome.token).game.moderation.locked
    ask(ann, Lock(locked=False))
    assert cause(network.join(room="den")) is None


def test_a_leader_ends_a_match_and_the_log_says_how_each_match_ended(caplog):
    caplog.set_level(logging.INFO)
    network, ann, bob = gather("Ann", "Bob", network=small_network(settings={"mode": "deathmatch"}), room="den")
    start(ann, bob)
    ask(bob, EndMatch())
    assert ann.game.room.phase == "countdown"
    ask(ann, EndMatch())
    assert (bob.game.room.phase, bob.heard()[-1]) == ("warmup", "Ann ended the match.")
    start(ann, bob)
    network.run_until(lambda: ann.game.room.phase == "fight")
    network.room.match.seats[bob.game.me].tally.score, network.room.match.round.ticks_left = 2, 0
    network.run_until(lambda: ann.game.room.phase == "podium")
    ask(ann, Leave())
    ask(bob, Leave())
    start(*gather("Cat", "Dan", network=network)[1:])
    network.hub.close("", "shutdown")
    early, finished, last = [line.fields for line in caplog.records if line.message == "match over"]
    assert (early["outcome"], early["winners"], last["outcome"]) == ("ended_early", [], "shutdown")
    assert finished == {
        **{"room": "den", "outcome": "finished", "map": "Untitled", "mode": "deathmatch", "rounds": 1},
        **{"winners": ["Bob"], "scores": {"Ann": 0, "Bob": 2}},
    }


def test_a_script_error_is_logged_with_its_map_line_and_message(caplog):
    gather("Ann", network=small_network(arenas=[arena(name="Odd", script="function think()\n  error('Oh no')\nend")]))
    (fields,) = [line.fields for line in caplog.records if line.message == "script failed"]
    assert (fields["room"], fields["map"], fields["line"], "Oh no" in fields["error"]) == ("room 1", "Odd", 2, True)


def test_in_a_public_room_removal_takes_a_vote_and_there_is_no_lock():
    network, ann, bob, cat = gather("Ann", "Bob", "Cat")
    eve = arrive(network, FAR, name="Eve", key=KEY)
    network.run(0.3)
    ask(ann, Lock(locked=True), messages.TakeSeat(seat=1), about(eve))
    late = network.join()
    for player in (ann, eve, late):
        answer(player, yes=True)
    vote = eve.game.moderation.motion
    assert (vote.caller, vote.subject, vote.ayes, vote.needed, cause(late)) == ("Ann", "Eve", 1, 2, None)
    assert vote.undecided == (bob.game.me, cat.game.me)
    answer(cat, yes=True)
    assert (eve.link.ended, ann.game.moderation.motion) == ("You were removed from the room by a vote.", None)
    # By her key from elsewhere, and by her address with a new key.
    rooms = [
        arrive(network, origin, key=key).link.welcome.room for origin, key in (("198.51.100.1", KEY), (FAR, HOST_KEY))
    ]
    assert (rooms, cause(network.join(room="room 1", key=KEY))) == (["room 2"] * 2, "removed")


def test_leaving_is_no_way_round_a_vote_and_one_person_is_never_enough():
    network, ann, eve = gather("Ann", "Eve")
    ask(eve, about(ann))
    assert (cause(ann), "takes two" in eve.heard()[-1]) == (None, True)
    twin = gather("Eve", network=network)[1]
    ask(eve, about(ann))
    assert (cause(ann), ann.game.moderation.motion) == (None, None)
    ask(twin, Leave())
    bob = network.join()
    ask(ann, about(eve))
    ask(eve, Leave())
    back = gather("Eve", network=network)[1]
    answer(bob, yes=True)
    assert cause(back) == "removed"


def test_a_vote_to_end_the_match_fails_on_a_no_or_on_silence_and_its_caller_must_wait(monkeypatch):
    monkeypatch.setattr(motion, "OPEN_FOR_S", 2)
    network, ann, bob, cat = gather("Ann", "Bob", "Cat")
    start(ann, bob, cat)
    ask(ann, EndMatch())
    for player in (bob, cat):
        answer(player, yes=False)
    ask(ann, EndMatch())
    assert ann.heard()[-2:] == [
        "The vote to end the match failed.",
        f"You can call another vote in {moderator.CALL_EVERY_S - 1} s.",
    ]
    ask(bob, EndMatch())
    ask(cat, EndMatch())
    assert cat.heard()[-1] == "Another vote is under way."
    network.run_until(lambda: not ann.game.moderation.motion, 2)
    ask(cat, EndMatch())
    assert ann.game.room.phase == "shop"
    answer(ann, yes=True)
    assert ann.game.room.phase == "warmup"


def test_neither_new_settings_nor_a_moment_of_watching_wind_the_warm_up_back():
    network, eve, ann = gather("Eve", "Ann", network=small_network(arenas=[arena(name="A"), arena(name="B")]))
    ask(ann, SetReady())
    network.run(2)
    before_s = ann.game.seconds_left
    ask(eve, messages.Configure(settings=eve.game.room.settings.model_copy(update={"map": "B"})))
    for watching in (True, False):
        ask(eve, SetWatching(watching=watching))
    assert (ann.game.terrain.arena.name, ann.seat.ready) == ("B", True)
    assert before_s - 2 < ann.game.seconds_left < before_s - 1


@pytest.fixture
def hosted():
    admission = Admission(only_room="room 1", owner_key=HOST_KEY, knocks=Knocks(lambda origin: False))
    network = small_network(admission, leader_starts=True, minds_idleness=True)
    return network, network.join(name="Host", key=HOST_KEY)


@pytest.mark.parametrize("way", ["relayed", "direct", "address"])
def test_a_ban_from_a_hosted_game_holds_against_an_invited_guest_with_a_new_key(hosted, way):
    network, host = hosted
    keys, origin = network.hub.admission.keys, FAR if way == "address" else TUNNEL
    old = bytes.fromhex(keys.keys().secret)
    eve, ann = arrive(network, origin, name="Eve", key=KEY, invite=old), arrive(network, TUNNEL, invite=old)
    if way == "direct":
        network.hub.locate(eve.server_link, FAR)
    network.run(0.3)
    ask(host, about(eve, ban=True))
    assert (cause(eve), any("invite has ended" in line for line in host.heard())) == ("banned", True)
    tries = (TUNNEL, old, b"m" * 16), (TUNNEL, keys.secret, KEY), (FAR, keys.secret, b"n" * 16)
    causes = [cause(arrive(network, origin, invite=invite, key=key)) for origin, invite, key in tries]
    assert causes == ["old_invite", "banned", None if way == "relayed" else "banned"]
    cut_off(ann)
    assert cause(arrive(network, TUNNEL, invite=old, token=ann.link.welcome.token)) is None
    assert cause(arrive(network, TUNNEL, invite=keys.secret)) is None


def test_the_host_stays_in_charge_of_their_own_game_and_nobody_else_bans(hosted):
    network, host = hosted
    _, ann, bob = gather("Ann", "Bob", network=network)
    ask(host, about(ann, HandLead))
    ask(ann, about(host, ban=True), about(bob, ban=True))
    assert (cause(host), cause(bob), network.hub.admission.bans.all) == (None, "removed", ())
    assert (ann.game.moderation.host, ann.game.moderation.public) == (host.game.me, False)
    ask(host, about(host, HandLead))
    assert ann.game.room.leader == host.game.me


def test_nobody_is_sent_to_a_named_room_and_a_password_never_leads_into_an_open_one():
    network, _ = gather("Friend", room="clan")
    assert network.join().game.room_name == "room 1"
    assert [cause(network.join(room=room, room_password="x")) for room in ("clan", "room 1", "")] == ["open_room"] * 3
    assert [network.join(room=name).game.moderation.public for name in ("clan", "Room 7")] == [False, True]
    assert not network.join(room="room 8", room_password="x").game.moderation.public
    assert network.join(password="x").heard()[-1] == "This server needs no password."


@pytest.fixture
def impatient(monkeypatch):
    for name, seconds in {"WARN_AFTER_S": 2, "SIT_OUT_AFTER_S": 3, "LOSE_SEAT_AFTER_S": 8, "LAST_WARNING_S": 2}.items():
        monkeypatch.setattr(idleness, name, seconds)


def keep_busy(player, seat=0):
    player.network.every(0.5, lambda: player.link.send(StillHere(seat=seat)))


def warnings(player):
    return [(warning.wizard, warning.loses) for warning in player.game.moderation.warnings]


def test_someone_idle_is_warned_then_watches_and_gives_up_the_lead_and_in_the_end_the_seat(impatient):
    network, ann, bob = gather("Ann", "Bob", network=small_network(minds_idleness=True), room="den")
    keep_busy(bob)
    network.run_until(lambda: warnings(ann) == [(0, "place")], 3)
    assert ann.seat.holder.plays
    network.run_until(lambda: not ann.seat.holder.plays, 2)
    ann.link.send(messages.AskMap(digest="0" * 64))
    network.run(0.6)
    assert (bob.game.room.leader, bob.game.moderation.idle) == (bob.game.me, (0,))
    network.run_until(lambda: warnings(ann) == [(0, "seat")], 4)
    network.run_until(lambda: cause(ann) == "idle", 3)
    assert cause(bob) is None


def test_someone_idle_leaves_a_fight_and_one_touch_brings_them_back(impatient):
    network = small_network(minds_idleness=True, settings={"mode": "deathmatch", "bots": 2}, dummies=True)
    _, ann, bob = gather("Ann", "Bob", network=network)
    keep_busy(bob)
    start(ann, bob)
    network.run_until(lambda: not ann.seat.holder.plays, 8)
    assert (ann.wizard, ann.game.room.phase, len(ann.game.seats)) == (None, "fight", 3)
    ask(ann, StillHere())
    network.run(0.2)
    assert (ann.seat.holder.plays, ann.game.moderation.idle, len(ann.game.seats)) == (True, (), 2)


def test_a_break_that_everyone_takes_costs_nobody_anything_nor_does_waiting_ready(impatient):
    network, ann, bob = gather("Ann", "Bob", network=small_network(minds_idleness=True))
    network.run(4)
    assert (ann.game.moderation.idle, warnings(ann)) == ((), [])
    ask(ann, SetReady())
    keep_busy(bob)
    network.run(4)
    assert ann.game.moderation.idle == ()


def test_idleness_is_by_seat_and_the_host_keeps_theirs_and_gets_the_lead_back(hosted, impatient):
    network, host = hosted
    ann = network.join()
    ask(ann, *(messages.TakeSeat(seat=number) for number in (1, 2)))
    keep_busy(ann, seat=2)
    network.run(9)
    holders = {seat.name: seat.holder.plays for seat in host.game.room.seats}
    assert (holders, host.game.room.leader) == ({"Host": False, "Wizard": False, "Wizard 3": True}, ann.game.me)
    ask(host, StillHere())
    network.run(0.2)
    assert (host.seat.holder.plays, host.game.room.leader) == (True, host.game.me)


def test_a_leader_who_only_watches_gives_a_public_room_up_at_once_and_a_named_one_when_idle(impatient):
    network, watcher = gather("Ann", network=small_network(minds_idleness=True))
    ask(watcher, SetWatching(watching=True))
    newcomer = network.join()
    ask(newcomer, about(watcher, HandLead))
    assert newcomer.game.room.leader == newcomer.game.me
    assert "Ann cannot lead while they only watch." in newcomer.heard()
    _, umpire, player = gather("Bob", "Cat", network=network, room="den")
    ask(umpire, SetWatching(watching=True))
    keep_busy(player)
    network.run_until(lambda: warnings(umpire) == [(0, "lead")], 3)
    assert player.game.room.leader == umpire.game.me
    network.run_until(lambda: player.game.room.leader == player.game.me, 2)
    ask(umpire, StillHere())
    assert not umpire.seat.holder.plays
