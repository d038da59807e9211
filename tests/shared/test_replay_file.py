"""The replay file: what it keeps, what it leaves out, and what is said of one that is cut, damaged or hostile."""

import io
import math
import os
import sys
import tracemalloc

import msgpack
import pytest
import zstandard

from maps import catalog
from shared.base.errors import UserError
from shared.replay import chunks
from shared.replay.moment import Age
from shared.replay.reader import Replay
from shared.replay.summary import summarise
from shared.sim import spellbook
from shared.sim.events import WizardDied
from tests.matches import new_match
from tests.replays import opened, put_together, record, short_match, taken_apart, written


def everything(folder, content):
    with opened(folder, content) as replay:
        return list(replay.moments_from(0))


def first_stretch(parts):
    return next(part for part in parts if part[0] == b"PLAY")


def test_it_holds_what_happened_to_a_hundredth_of_a_tile(tmp_path):
    match, truth = new_match(0, 4, policy={"quick_start": True}), {}

    def note():
        world = match.world
        wizards = {it.id: (it.x, it.y, it.health, it.facing) for it in world.wizards.values()}
        entities = {it.id: (it.spell.code, it.x, it.y) for it in world.entities}
        truth[world.tick] = wizards, entities, bytes(world.terrain.unshrunk)

    moments = everything(tmp_path, record(match, 9, note))
    assert len(moments) > 260
    assert any(moment.entities for moment in moments)
    for moment in moments:
        wizards, entities, tiles = truth[moment.world_tick]
        assert moment.tiles == tiles
        assert ({row.id for row in moment.wizards}, {row.id for row in moment.entities}) == (
            set(wizards),
            set(entities),
        )
        for row in moment.wizards:
            x, y, health, facing = wizards[row.id]
            assert (row.x, row.y, row.health / 10) == pytest.approx((x, y, health / 10), abs=0.01)
            assert abs(math.remainder(row.facing - facing, math.tau)) < 0.02
        for row in moment.entities:
            assert (row.spell, row.x, row.y) == pytest.approx(entities[row.id], abs=0.01)


def test_writing_what_was_read_changes_nothing(tmp_path):
    moments = everything(tmp_path, short_match())
    assert everything(tmp_path, written(moments, spellbook.standard())) == moments


def test_its_marks_and_summary_agree_with_its_moments(tmp_path):
    with opened(tmp_path, short_match()) as replay:
        deaths = [it.tick for it in replay.moments_from(0) for event in it.events if isinstance(event, WizardDied)]
        summary = summarise(replay)
        assert [mark.round for mark in replay.marks if mark.kind == "round"] == [1, 2]
    assert len(deaths) >= 4
    assert [mark.tick for mark in summary.deaths] == deaths
    assert (summary.map, summary.mode, summary.is_whole, summary.room.phase) == ("Brink", "Rounds", True, "podium")
    assert summary.result.endswith(" won") or summary.result == "A tie"


def test_a_map_goes_in_without_its_script_and_one_that_was_put_in_is_dropped(tmp_path):
    arena = catalog.playable("brink").changed(script="-- a secret\nfunction think() end")
    parts = taken_apart(record(new_match(0, 2, [arena], policy={"quick_start": True}), 1))
    assert "secret" not in repr(parts)
    parts[1][2] = b'script = "while true do end"\n' + parts[1][2]
    assert everything(tmp_path, put_together(parts))[0].map.arena.script == ""


def test_a_moment_that_changes_every_tile_begins_a_stretch(tmp_path):
    first, second, third, *_ = everything(tmp_path, short_match())
    flooded = bytes([5]) * len(first.tiles)
    moments = [first, *(it._replace(map=first.map, tiles=flooded) for it in (second, third))]
    assert [it.tiles for it in everything(tmp_path, written(moments, spellbook.standard()))][1:] == [flooded] * 2


@pytest.mark.parametrize("tail", [b"", bytes(5000)], ids=["cut off", "ending in zeros"])
def test_a_file_cut_short_plays_up_to_the_cut(tmp_path, tail):
    content = short_match()
    whole, offsets = everything(tmp_path, content), [it.offset for it in chunks.scan(io.BytesIO(content))]
    lengths = []
    for cut in (offsets[3], offsets[3] + 7, offsets[4] - 9, offsets[4] + 60, offsets[-1]):
        with opened(tmp_path, content[:cut] + tail) as replay:
            moments = list(replay.moments_from(0))
            assert not replay.is_whole
            assert moments == whole[: len(moments)]
            lengths.append(len(moments))
    assert lengths == [150, 150, 150, 300, len(whole)]
    with opened(tmp_path, content[: offsets[3]]) as replay:
        assert summarise(replay).result == "Cut short in round 1"


@pytest.mark.parametrize("length", [0, 5, 16, 30, 2000])
def test_one_cut_before_the_match_began_says_so(tmp_path, length):
    with pytest.raises(UserError, match="cut short before its match began"):
        opened(tmp_path, short_match()[:length])


def test_any_changed_byte_is_called_damage(tmp_path):
    content = short_match()
    headers = [it.offset + byte for it in list(chunks.scan(io.BytesIO(content)))[2:4] for byte in range(20)]
    for place in [*headers, *range(len(chunks.OPENING), len(content), len(content) // 20)]:
        with pytest.raises(UserError, match=r"match\.sbreplay: this replay is damaged .*checksum"):
            opened(tmp_path, content[:place] + bytes([content[place] ^ 0x10]) + content[place + 1 :])


def test_other_files_are_named_for_what_they_are(tmp_path):
    content = short_match()
    with pytest.raises(UserError, match="has format 2, and needs a newer Spellbrink"):
        opened(tmp_path, content[:12] + b"\2" + content[13:])
    with pytest.raises(UserError, match="not a Spellbrink replay"):
        opened(tmp_path, b"format = 1\n")
    with pytest.raises(UserError, match="cannot read"):
        Replay(tmp_path / "missing.sbreplay")
    with pytest.raises(UserError, match="not a file"):
        Replay(tmp_path)
    if sys.platform != "win32":
        os.mkfifo(tmp_path / "pipe")
        with pytest.raises(UserError, match="not a file"):
            Replay(tmp_path / "pipe")
    with (tmp_path / "huge").open("wb") as file:
        file.truncate(chunks.MAX_BYTES + 1)
    with pytest.raises(UserError, match="limit of 64 MB"):
        Replay(tmp_path / "huge")


def test_what_a_newer_game_adds_is_passed_over(tmp_path):
    parts = taken_apart(short_match())
    for kind, label, body in parts:
        label["mood"] = "grim"
        if kind == b"PLAY":
            body["weather"] = body["standings"][0]["room"]["weather"] = "hail"
            body["standings"][0]["room"]["seats"][0]["pet"] = {"kind": "owl"}
            body["tables"]["wizards"]["z"] = body["tables"]["wizards"]["x"]
            body["tables"]["sneezed"] = body["tables"]["clock"]
            label["marks"].append({"tick": label["first"], "kind": "sneeze", "round": 1, "loudness": 3})
    parts.insert(2, [b"NEWS", {}, b"anything"])
    assert everything(tmp_path, put_together(parts)) == everything(tmp_path, short_match())


def test_what_cannot_be_passed_over_names_the_game_that_made_it(tmp_path):
    parts = taken_apart(short_match())
    parts[0][1]["game"] = "9.1"
    first_stretch(parts)[2]["standings"][0]["room"]["phase"] = "picnic"
    with pytest.raises(UserError, match=r"or needs Spellbrink 9\.1"):
        everything(tmp_path, put_together(parts))
    parts[1][2] = parts[1][2].replace(b"format = ", b"format = 9")
    with pytest.raises(UserError, match=r"its map cannot be read: .* needs a newer Spellbrink"):
        everything(tmp_path, put_together(parts))


def test_its_spells_outlast_a_change_of_balance(tmp_path):
    parts = taken_apart(short_match())
    nova, ours = spellbook.standard().spell("nova"), spellbook.standard().spell("meteor")
    spells = parts[0][2]["spells"]
    spells[nova.code] |= {"radius_tiles": 7.5, "damage": 900, "a_number_since_dropped": 1}
    del spells[ours.code]["radius_tiles"]
    spells[0] |= {"effect": "since_removed", "key": "gone", "name": "Gone"}
    spells.append(spells[nova.code] | {"key": "extra"})
    with opened(tmp_path, put_together(parts)) as replay:
        book = replay.book
    assert (book.spells[nova.code].radius_tiles, book.spells[nova.code].damage) == (7.5, nova.damage)
    assert book.spells[ours.code] == ours
    assert (book.spells[0].name, book.spells[0].effect) == ("Gone", "bolt")
    assert (book.spells[-1].key, book.spells[-1].code) == ("extra", len(spells) - 1)


def unannounced(body):
    """Packed as a stream, which does not say how long it is."""
    packer = zstandard.ZstdCompressor().compressobj()
    return packer.compress(body) + packer.flush()


@pytest.mark.parametrize(
    ("pack", "body"),
    [
        (zstandard.compress, lambda: bytes(50_000_000)),
        (unannounced, lambda: bytes(50_000_000)),
        (zstandard.compress, lambda: msgpack.packb({"tables": [[{}] * 4000] * 500})),
        (zstandard.compress, lambda: b"\x81\xa1x" + b"\x91" * 2_000_000),
        (zstandard.compress, lambda: b"\x81\xa1x" + b"\xdc\x10\x00" * 600_000),
        (zstandard.compress, lambda: msgpack.packb({"tables": [[msgpack.ExtType(1, b"")] * 4000] * 150})),
    ],
    ids=["a bomb", "a bomb of no stated size", "many maps", "deep lists", "deep and long lists", "extensions"],
)
def test_a_body_that_would_take_much_memory_is_refused(tmp_path, pack, body):
    head, arena, (kind, label, _) = taken_apart(short_match())[:3]
    content = put_together([head, arena]) + chunks.sealed(kind, msgpack.packb(label), pack(body()))
    with opened(tmp_path, content) as replay:
        tracemalloc.start()
        try:
            with pytest.raises(UserError, match="damaged"):
                next(replay.moments_from(0))
            assert tracemalloc.get_traced_memory()[1] < 50_000_000
        finally:
            tracemalloc.stop()


def test_a_stretch_of_too_many_rows_is_refused_but_the_most_crowded_match_is_not(tmp_path):
    moment = next(it for it in everything(tmp_path, short_match()) if it.entities)
    crowd = {"ages": [Age(0, 0)] * 256, "entities": moment.entities[:1] * 40}
    moments = [moment._replace(tick=tick, **crowd) for tick in range(300)]
    parts = taken_apart(written(moments, spellbook.standard()))
    assert len(everything(tmp_path, put_together(parts))) == 300
    first_stretch(parts)[2]["tables"]["things"] = {"moment": bytes(4 * 60_000)}
    with pytest.raises(UserError, match="holds too much"):
        everything(tmp_path, put_together(parts))


def test_a_file_of_countless_parts_is_refused(tmp_path):
    with pytest.raises(UserError, match="more than a replay may"):
        opened(tmp_path, short_match() + chunks.pack(b"NEWS", {}) * chunks.MAX_CHUNKS)
