"""The shipped sounds, and the scores that they are made from."""

import functools
from itertools import combinations, pairwise

import numpy as np
import pytest
import soundfile

from client.audio import library
from scripts.sound import instruments
from scripts.sound.effects import EFFECTS
from scripts.sound.measures import clicks_s, longest_silence_s, loudness_db, peak_db
from scripts.sound.mixing import MUSIC_LOUDNESS_DB
from scripts.sound.music import PIECES
from scripts.sound.proofreading import wrong_notes
from scripts.sound.score import Song
from scripts.sound.waves import RATE_HZ, clock, hz_of, sine

EFFECT_FILES = library.effect_files()


@pytest.fixture(scope="module", params=PIECES)
def piece(request):
    return PIECES[request.param](), library.decode(library.FOLDER / f"{request.param}.ogg")


@functools.cache
def effect(name):
    return library.decode(EFFECT_FILES[name])


def test_the_shipped_files_are_those_that_the_script_makes():
    tracks = {name: library.tracks_of(name) for name in ("menu", "battle", "editor")}
    assert {f"{name}/{path.stem}" for name, paths in tracks.items() for path in paths} == set(PIECES)
    assert min(len(tracks["battle"]), len(tracks["editor"])) >= 2
    assert set(EFFECT_FILES) == set(EFFECTS)
    files = [path for path in library.FOLDER.rglob("*") if path.is_file()]
    assert {soundfile.info(path).samplerate for path in files} == {library.RATE_HZ}
    assert sum(path.stat().st_size for path in files) < 10_000_000


@pytest.mark.parametrize("name", EFFECT_FILES)
def test_an_effect_is_as_its_recipe_says_with_no_clipping_silence_or_click(name):
    wave = effect(name)
    assert np.allclose(wave[:, 0], EFFECTS[name].render(), atol=0.0001)
    assert -30 < peak_db(wave) < -5
    assert np.abs(wave[: RATE_HZ // 20]).max() > 0.005, "it must answer at once"
    assert longest_silence_s(wave) < 0.2
    assert clicks_s(wave, loops=False) == []


def test_a_track_is_a_loop_of_matched_loudness_with_no_clipping_silence_or_click(piece):
    _, wave = piece
    assert 60 <= len(wave) / RATE_HZ <= 90
    assert peak_db(wave) < -4
    assert loudness_db(wave) == pytest.approx(MUSIC_LOUDNESS_DB, abs=0.3)
    assert longest_silence_s(wave) < 0.01
    assert clicks_s(wave, loops=True) == []


def test_a_track_is_stereo_and_balanced(piece):
    left, right = piece[1].T
    assert 0.5 < np.corrcoef(left, right)[0, 1] < 0.98
    assert loudness_db(left) == pytest.approx(loudness_db(right), abs=1.5)


def test_a_score_has_no_wrong_note_and_its_voices_move_by_small_steps(piece):
    song, _ = piece
    assert wrong_notes(song) == []
    voicings = np.array([harmony.voicing for harmony in song.harmonies])
    assert np.abs(np.diff(voicings, axis=0)).max() <= 5


def test_the_tune_of_the_score_stands_out_in_the_shipped_track(piece):
    song, wave = piece
    tune = [note for part in song.parts.values() if part.level_db >= -2 and part.pitched for note in part.notes]
    margins_db = []
    for note in (note for note in tune if note.length >= 2):
        start = round((note.start + song.swing) * song.eighth_s * RATE_HZ)
        heard = wave[start : start + round(2 * song.eighth_s * RATE_HZ)].mean(axis=1)
        levels = np.abs(np.fft.rfft(heard * np.hanning(len(heard)), RATE_HZ))
        below, at, above = (levels[round(hz_of(note.pitch + step))] for step in (-1, 0, 1))
        margins_db.append(20 * np.log10(at / max(below, above)))
    assert np.percentile(margins_db, 5) > 6


def test_battle_music_is_faster_than_the_editors():
    battle, editor = ([PIECES[name]().eighth_s for name in PIECES if kind in name] for kind in ("battle", "editor"))
    assert 1.4 * max(battle) < min(editor)


def test_no_two_spells_sound_alike():
    def shape(wave):
        """Its first 0.6 s, in twelve moments by sixteen bands."""
        moments = np.pad(wave[:, 0], (0, RATE_HZ))[: 12 * 2205].reshape(12, -1)
        powers = np.abs(np.fft.rfft(moments * np.hanning(2205))) ** 2
        edges = np.geomspace(4, 600, 17).round().astype(int)
        return np.sqrt([powers[:, low:high].sum(axis=1) for low, high in pairwise(edges)]).ravel()

    shapes = {name: shape(effect(name)) for name in EFFECT_FILES if name.startswith("cast_")}
    for first, second in combinations(shapes, 2):
        assert np.corrcoef(shapes[first], shapes[second])[0, 1] < 0.8, (first, second)


def test_the_detector_finds_clicks_planted_in_a_track(piece):
    wave = piece[1][: 20 * RATE_HZ].copy()
    planted_s = np.arange(1, 19, 0.731)
    wave[(planted_s * RATE_HZ).astype(int), 0] += 0.3
    found_s = np.array(clicks_s(wave, loops=True))
    assert np.mean([np.abs(found_s - at_s).min() < 0.003 for at_s in planted_s]) >= 0.75


def test_the_detectors_find_a_cut_end_a_bad_seam_and_a_gap():
    tone = 0.3 * sine(clock(1), 441)
    assert clicks_s(tone, loops=True) == []
    assert clicks_s(tone[:-25], loops=True) != []
    assert max(clicks_s(tone[:-25], loops=False)) == pytest.approx(1, abs=0.005)
    tone[RATE_HZ // 2 : RATE_HZ * 3 // 4] = 0
    assert longest_silence_s(tone) == pytest.approx(0.25, abs=0.001)


def test_proofreading_finds_wrong_notes_and_lets_a_passing_one_through():
    song = Song("C D E F G A B", eighth_s=0.25)
    song.section("C C C C,G").tune(song.part("lead", instruments.flute, 0), "C5:3 D5 E5:4 | F5:8 | Eb5:8 | C5:8")
    assert wrong_notes(song) == [
        "lead, bar 2: clashes with C",
        "lead, bar 3: out of key",
        "lead, bar 4: is held into G",
    ]
