"""Who is dealt which charms, and when."""

from collections import Counter

import pytest

from server.bots.shopping import go_shopping
from shared.sim.charms.charm import MOST_HELD
from shared.wire.holder import Holder
from tests.duels import BOOK
from tests.matches import kill, new_match, run, run_to, sit


def next_shop(match, winner=0):
    run_to(match, "fight")
    kill(match, *(number for number in list(match.world.wizards) if number != winner), by=winner)
    run_to(match, "shop", ready=False)


def in_round(number, **settings):
    match = new_match(**settings)
    run_to(match, "shop")
    for _ in range(number - 1):
        next_shop(match)
    return match


def test_from_the_second_round_each_shop_deals_three_and_one_is_kept_for_free():
    match = in_round(1)
    seat = match.seats[0]
    assert seat.offer == []
    next_shop(match)
    hand, gold = seat.offer, seat.gold
    assert len({charm.key for charm in hand}) == 3
    match.keep_charm(seat, hand[2].key)
    match.keep_charm(seat, hand[1].key)
    run(match, 1)
    assert (seat.charms, seat.offer, seat.gold) == ([hand[2]], [], gold)
    assert match.world.wizards[seat.id].charms


def test_a_charm_that_is_not_in_the_hand_cannot_be_kept():
    match = in_round(2)
    seat = match.seats[0]
    match.keep_charm(seat, next(charm.key for charm in BOOK.charms if charm not in seat.offer))
    assert (seat.charms, len(seat.offer)) == ([], 3)


@pytest.mark.parametrize("away", [False, True])
def test_someone_who_does_not_choose_or_is_cut_off_keeps_the_first_of_the_hand(away):
    match = in_round(2)
    seat = match.seats[1]
    match.set_away(seat, away)
    first = seat.offer[0]
    run_to(match, "fight")
    assert (seat.charms, seat.offer) == ([first], [])


def test_the_first_of_a_hand_is_one_that_works_with_your_spells():
    for seed in range(30):
        for seat in in_round(2, seed=seed).seats.values():
            assert seat.offer[0].suits(seat.spells)


def test_charms_last_the_match_never_repeat_stop_at_the_cap_and_go_with_it():
    match = in_round(13, rounds=13)
    run_to(match, "fight")
    assert [len({charm.key for charm in seat.charms}) for seat in match.seats.values()] == [MOST_HELD] * 2
    kill(match, 1, by=0)
    run_to(match, "podium", ready=False)
    run_to(match, "warmup")
    assert not any(seat.charms or seat.offer for seat in match.seats.values())


def test_those_who_trail_are_dealt_rarer_ones():
    leader, last = Counter(), Counter()
    for seed in range(30):
        match = in_round(2, seed=seed)
        leader.update(charm.rarity for charm in match.seats[0].offer)
        last.update(charm.rarity for charm in match.seats[1].offer)
    assert last["mythic"] > 2 * leader["mythic"]
    assert leader["common"] > 2 * last["common"]


def test_someone_who_joins_late_chooses_as_many_as_the_others_hold():
    match = in_round(4)
    late = sit(match)
    for _ in range(3):
        run(match, 0.2)
        match.keep_charm(late, late.offer[-1].key)
    run(match, 0.2)
    assert (len(late.charms), late.offer) == (3, [])


def test_leaving_and_coming_back_brings_only_common_charms_and_no_more_of_them():
    match = in_round(4, people=3)
    match.remove_seat(match.seats[2])
    back = sit(match)
    run_to(match, "fight")
    assert [charm.rarity for charm in back.charms] == ["common"] * 3


def test_someone_who_joins_a_fight_may_choose_while_they_wait():
    match = in_round(2)
    run_to(match, "fight")
    late = sit(match)
    run(match, 2)
    match.keep_charm(late, (chosen := late.offer[2]).key)
    assert late.charms == [chosen]


def test_watching_for_a_moment_does_not_deal_a_new_hand():
    match = in_round(2, people=3)
    seat = match.seats[2]
    hand = seat.offer
    for watching in (True, False):
        match.sides.set_watching(seat, watching)
        run(match, 0.2)
    assert (seat.holder, seat.offer) == (Holder.PERSON, hand)


def test_a_bot_chooses_in_the_shop():
    match = in_round(2, people=1, bots=1)
    bot = match.seats[1]
    hand = bot.offer
    go_shopping(match, bot, rival=None, rng=match.rng)
    assert len(bot.charms) == 1
    assert bot.charms[0] in hand


@pytest.mark.parametrize("how", ["room", "most_held", "banned"])
def test_a_room_or_house_rules_can_switch_them_off(how):
    books = {
        "room": BOOK,
        "most_held": BOOK.model_copy(update={"dealing": BOOK.dealing.model_copy(update={"most_held": 0})}),
        "banned": BOOK.model_copy(update={"charms": [it.model_copy(update={"dealt": False}) for it in BOOK.charms]}),
    }
    match = in_round(3, charms=how != "room", policy={"book": books[how]})
    assert not any(seat.charms or seat.offer for seat in match.seats.values())
