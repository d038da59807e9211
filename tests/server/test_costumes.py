"""Hats and emotes."""

from maps.tiles import Tile
from server.rivals.rival import by_name
from server.rooms.talk import EMOTE_BURST, EMOTE_EVERY_S
from shared.sim.events import Emoted, EmoteKind
from shared.wire.costume import EMOTES, STARTING_HATS
from shared.wire.messages import Emote, PickHat, TakeSeat
from tests.duels import arena, column
from tests.seeded_network import Network


def hats(player):
    return [seat.hat for seat in player.game.room.seats]


def test_a_hat_is_worn_as_asked_and_those_who_ask_for_none_get_different_ones():
    network = Network()
    ann, bob = network.join(hat="duck"), network.join()
    bob.link.send(TakeSeat(seat=1))
    network.run(0.5)
    assert hats(ann) == ["duck", *STARTING_HATS[:2]]
    bob.link.send(PickHat(seat=1, hat="duck"))
    network.run(0.5)
    assert hats(ann) == ["duck", STARTING_HATS[0], "duck"]


def test_each_rival_wears_a_hat_of_its_own():
    network = Network(settings={"bots": 8})
    bots = [seat for seat in network.join().game.room.seats if not seat.holder.is_person]
    assert [seat.hat for seat in bots] == [by_name()[seat.name].hat for seat in bots] != []
    assert len({rival.hat for rival in by_name().values()}) == len(by_name())


def test_all_see_an_emote_but_a_stream_of_them_is_thinned():
    network = Network()
    ann, bob = network.join(), network.join()
    for emote in EMOTES:
        ann.link.send(Emote(emote=emote))
    bob.link.send(Emote(emote="cheer"))
    network.run(EMOTE_EVERY_S + 0.1)
    ann.link.send(Emote(emote="sulk"))
    network.run(0.3)
    first = [Emoted(0, kind) for kind in list(EmoteKind)[:EMOTE_BURST]]
    assert (
        sorted(bob.events(Emoted)) == sorted(ann.events(Emoted)) == [*first, (0, EmoteKind.SULK), (1, EmoteKind.CHEER)]
    )


def test_fog_hides_an_emote_with_its_wizard():
    network = Network([arena(paint=column(20, Tile.WALL), fog=True)], settings={"mode": "deathmatch"}, quick_start=True)
    ann, bob = network.join(), network.join()
    network.run_until(lambda: ann.game.room.fogged and ann.wizard and bob.wizard)
    for x, seen in ((23, 0), (15, 1)):
        ann.wizard.place(17, 15)
        bob.wizard.place(x, 15)
        network.run(0.3)
        bob.link.send(Emote(emote="laugh"))
        network.run(0.3)
        assert len(ann.events(Emoted)) == seen
    assert len(bob.events(Emoted)) == 2
