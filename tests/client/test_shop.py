"""The shop's cards, on the smallest window."""

import pytest

from shared.sim import spellbook
from shared.wire.messages import SetReady
from tests.duels import BOOK
from tests.seeded_network import Network
from tests.staged import Staged


@pytest.fixture
def texts(window, monkeypatch):
    """Gives every line of text in the next frame."""
    monkeypatch.setattr(window, "get_size", lambda: (1024, 600))
    monkeypatch.setattr(window, "get_framebuffer_size", lambda: (1024, 600))

    def take(screen):
        lines = []
        with monkeypatch.context() as patch:
            patch.setattr(screen.ui.shapes, "text", lambda text, *_, **__: lines.append(text))
            screen.on_draw()
        return lines

    return take


def in_the_shop(window, **policy):
    staged = Staged(Network(settings={"bots": 2}, **policy), window)
    staged.send(SetReady())
    staged.play_until(lambda: staged.game.room.phase == "shop", 0.1)
    return staged


def test_every_spell_shows_whole_even_beside_the_charms(window, user, texts):
    staged = in_the_shop(window)
    match = staged.network.room.match
    match.seats[staged.game.me].charms = [BOOK.charm("needle")]
    staged.play(0.3)
    for spell in BOOK.by_key.values():
        staged.screen.ui.input.pointer = staged.screen.ui.from_window(*user.spot(spell.name))
        lines = texts(staged.screen)
        assert spell.summary in " ".join(lines)
        assert any(line.startswith(f"{spell.name}: ") for line in lines)
        assert [line for line in lines if line.endswith("…")] == []


def test_a_hosts_sixth_spell_in_a_slot_is_on_the_next_page(window, user, texts, tmp_path):
    table = 'name = "Leap"\nsummary = "Far."\nslot = "escape"\neffect = "teleport"\ncooldown_s = 9\nrange_tiles = 12'
    (path := tmp_path / "spells.toml").write_text(f"[spells.leap]\n{table}")
    staged = in_the_shop(window, book=spellbook.with_overrides(path))
    assert "Leap" not in texts(staged.screen)
    user.click("More spells")
    user.click("Leap")
    staged.play(0.3)
    assert "leap" in [spell.key for spell in staged.game.spells_of(staged.game.me)]
