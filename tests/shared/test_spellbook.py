import pytest

from scripts.spell_table import MANUAL, with_current_tables
from shared.base.errors import UserError
from shared.sim import shop, spellbook
from shared.sim.inputs import Input
from shared.wire.messages import Buy
from tests.duels import BOOK
from tests.seeded_network import Network


def overridden(tmp_path, text):
    path = tmp_path / "spells.toml"
    path.write_bytes(text.encode())
    return spellbook.with_overrides(path)


def test_a_hosts_file_changes_only_what_it_names(tmp_path):
    book = overridden(tmp_path, "\ufeff[Tuning]\r\nwalk_tiles_per_s = 6\r\n\r\n[spells.Firebolt]\r\ndamage = [1, 2, 3]")
    assert book.tuning == BOOK.tuning.model_copy(update={"walk_tiles_per_s": 6})
    assert book.spell("firebolt", 3) == BOOK.spell("firebolt", 3).model_copy(update={"damage": 3})
    assert book.spell("nova") == BOOK.spell("nova")


def test_house_rules_may_list_the_crate_and_the_pickup_among_the_spells(tmp_path):
    as_spells = """
        [spells.crate]
        name = "Barrel"
        slot = "heavy"
        cooldown_s = 5
        damage = [9, 10, 11]
        [spells.pickup]
        cooldown_s = 3
        health = 40
    """
    as_things = "[things.crate]\nreturns_s = 5\ndamage = 9\n[things.pickup]\nhealth = 40"
    assert overridden(tmp_path, as_spells) == overridden(tmp_path, as_things) != BOOK


def test_a_new_spell_is_a_table_over_an_effect(tmp_path):
    table = 'name = "Leap"\nsummary = "Far."\nslot = "escape"\neffect = "teleport"\ncooldown_s = 9\nrange_tiles = 12'
    assert overridden(tmp_path, f"[spells.leap]\n{table}").spell("leap", 2).range_tiles == 12


def test_a_hosts_spell_under_a_key_that_the_game_took_later_is_still_the_hosts(tmp_path):
    def drain_called(key):
        table = 'name = "Drain"\nsummary = "Mine."\nslot = "heavy"\neffect = "blast"\ncooldown_s = 9\nradius_tiles = 3'
        book = overridden(tmp_path, f"[spells.{key}]\n{table}")
        return book.spell(key).model_dump(exclude={"key", "code"}), shop.offer(book, [], key, free=False).price

    assert drain_called("drain") == drain_called("cannon") == drain_called("siphon")
    assert overridden(tmp_path, '[spells.cannon]\neffect = "cannon"\ndamage = 1').spell("cannon").recoil_tiles > 0


def test_one_of_the_first_spells_keeps_its_numbers_when_it_is_given_another_effect(tmp_path):
    book = overridden(tmp_path, '[spells.firebolt]\neffect = "boomerang"\ncurve_degrees = 20')
    assert book.spell("firebolt").damage == BOOK.spell("firebolt").damage


def own_spells(count):
    table = f'name = "{"M" * 16}"\nsummary = "{"é" * 120}"\nslot = "strike"\neffect = "bolt"\ncooldown_s = 9\n'
    table += "speed_tiles_per_s = 9\nrange_tiles = 9\nradius_tiles = 0.2\n"
    return "".join(f"[spells.own_{number}]\n{table}" for number in range(count))


def test_a_book_holds_128_spells_and_a_player_can_cast_the_last(tmp_path):
    spare = 128 - len(BOOK.by_key)
    last = f"own_{spare - 1}"
    with pytest.raises(UserError, match="at most 128"):
        overridden(tmp_path, own_spells(spare + 1))
    book = overridden(tmp_path, own_spells(spare))
    network = Network(book=book)
    player = network.join()
    player.link.send(Buy(spell=last))
    network.run(0.3)
    player.intent = Input.of(aim=(1, 0), buttons=0b100)
    network.run(0.3)
    assert [row.spell for row in player.snapshots[-1].entities] == [book.spell(last).code]


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("[spells.firebolt]\ndamage = 500", "spells.firebolt: damage"),
        ("[spells.firebolt]\ndamage = nan", "spells.firebolt: damage"),
        ("[spells.firebolt]\ndamage = [1, 2]", "spells.firebolt.damage"),
        ("[spells.firebolt]\ndamge = 5", "spells.firebolt: unknown key 'damge'"),
        ("[spells.firebolt]\nlevel = 2", "spells.firebolt: unknown key 'level'"),
        ("[spells.firebolt]\nspeed_tiles_per_s = 900", "speed_tiles_per_s"),
        ("[spells.fierbolt]\ndamage = 5", "spells.fierbolt"),
        ("[things.ball]\nradius_tiles = 9", "things.ball: radius_tiles"),
        ("[things.ball]\nbehaviour = 'healing'", "things.ball.behaviour cannot be changed"),
        ("[things.bal]\nmass = 2", "things.bal: there is no such thing"),
        ("things = 3", "'things' must be a table"),
        ("[tuning]\ntick_hz = 120", "unknown key 'tuning.tick_hz'"),
        ("[gold]\nspell_price = -1", "gold.spell_price"),
        ("spells = 3", "'spells' must be a table"),
        ("[tuning\n", "line 1"),
    ],
)
def test_a_bad_file_names_the_field(tmp_path, text, named):
    with pytest.raises(UserError, match=r"spells\.toml") as caught:
        overridden(tmp_path, text)
    assert named in str(caught.value)


@pytest.mark.parametrize(
    ("held", "asked", "level", "price"),
    [
        ([], "nova", 1, 10),
        ([("nova", 1)], "nova", 2, 6),
        ([("nova", 1)], "mine", 1, 0),
        ([("nova", 3)], "mine", 1, -12),
        ([("firebolt", 1)], "cannon", 1, 0),
        ([("blink", 1)], "ram", 1, 10),
        ([("ram", 1)], "blink", 1, -10),
    ],
)
def test_a_swap_refunds_all_that_was_paid(held, asked, level, price):
    offer = shop.offer(BOOK, [BOOK.spell(*spell) for spell in held], asked, free=False)
    assert (offer.spell, offer.price) == (BOOK.spell(asked, level), price)


def test_there_is_no_fourth_level_and_no_unknown_spell():
    assert shop.offer(BOOK, [BOOK.spell("nova", 3)], "nova", free=False) is None
    assert shop.offer(BOOK, [], "wish", free=False) is None


@pytest.mark.parametrize(("gold", "advised"), [(20, ("lightning", 1)), (7, ("firebolt", 2)), (5, None)])
def test_a_newcomer_is_advised_what_the_gold_allows(gold, advised):
    offer = shop.suggestion(BOOK, [BOOK.spell("firebolt"), BOOK.spell("blink")], gold)
    assert (offer and (offer.spell.key, offer.spell.level)) == advised


def test_the_manuals_table_of_spells_is_the_one_that_the_data_gives():
    manual = MANUAL.read_text("utf-8")
    assert with_current_tables(manual) == manual, "run: python scripts/spell_table.py"
