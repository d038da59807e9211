"""A map's script, written in the maker's own text editor."""

import subprocess

import pytest

from client.editor import screen
from maps import catalog, file
from maps.editing import script_file
from maps.editing.document import Document
from shared.base.errors import UserError
from tests.client.map_maker import maker
from tests.matches import new_match, run

__all__ = ["maker"]

TYPED = 'function init()\n    game.announce("Olá")\nend\n'


@pytest.fixture
def played(monkeypatch):
    """The script of each playtest."""
    scripts = []

    def play(window, plan, *args, **options):
        scripts.append(file.parse(plan.maps[0].encode()).script)

    monkeypatch.setattr(screen, "play_local", play)
    return scripts


@pytest.fixture
def lua(maker):
    maker.keys("F4")
    maker.click("Start a script")
    maker.click("Close")
    return maker.bench.document.script_file.path


def saved(name="field"):
    return file.load(catalog.own_path(name)).script


def test_the_starter_runs(maker, lua):
    assert lua.read_text(encoding="utf-8") == maker.arena.script
    match = new_match(arenas=[maker.arena])
    run(match, 0.1)
    assert list(match.outbox.announcements) == ["The script is running."]


@pytest.mark.parametrize("mark", ["", "\ufeff"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_a_playtest_reloads_the_file_as_a_step_that_can_be_undone(maker, lua, played, mark, line_end):
    starter = maker.arena.script
    lua.write_bytes((mark + TYPED.replace("\n", line_end)).encode())
    maker.keys("F5", "F5", "Ctrl+Z")
    assert (played, maker.arena.script) == ([TYPED, TYPED], starter)


def test_saving_reloads_the_file_and_the_map_finds_it_again_next_time(maker, lua, played):
    lua.write_text(TYPED, encoding="utf-8")
    maker.keys("Ctrl+S")
    assert saved() == TYPED
    lua.write_text("-- Later.")
    maker.start("field")
    maker.keys("F5")
    assert played == ["-- Later."]


def test_leaving_with_changes_only_in_the_file_asks_to_save(maker, lua):
    maker.keys("Ctrl+S")
    lua.write_text(TYPED, encoding="utf-8")
    maker.keys("Ctrl+W")
    maker.click("Save")
    assert (saved(), maker.left) == (TYPED, True)


@pytest.mark.parametrize(("answer", "script"), [("The file's", TYPED), ("The map's", "")])
def test_once_the_maps_script_has_changed_too_the_maker_chooses_and_the_file_stays(maker, lua, played, answer, script):
    lua.write_text(TYPED, encoding="utf-8")
    maker.keys("Ctrl+Z", "F5")
    assert played == []
    maker.click(answer)
    maker.keys("F5")
    assert (played, lua.read_text(encoding="utf-8")) == ([script, script], TYPED)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (TYPED.encode("cp1252"), "line 2: this is not UTF-8"),
        (TYPED.encode("utf-16"), "line 1: this is not UTF-8"),
        (b"-" * 50_001, "longer than the 50,000 characters"),
        ("é".encode() * 2_000_000, "longer than the 50,000 characters"),
    ],
    ids=["Windows-1252", "UTF-16", "long", "huge"],
)
def test_a_file_that_cannot_be_read_says_why_and_the_map_can_still_be_saved(maker, lua, content, message):
    starter = maker.arena.script
    lua.write_bytes(content)
    with pytest.raises(UserError, match=message):
        script_file.read_script(lua)
    maker.keys("Ctrl+S")
    assert maker.dialog() == "The script cannot be read"
    maker.click("Go on")
    assert (saved(), lua.read_bytes()) == (starter, content)


def test_a_lost_file_is_written_out_again_from_the_map(maker, lua):
    lua.write_text(TYPED, encoding="utf-8")
    maker.keys("F4")
    maker.click("Reload now")
    maker.click("Close")
    lua.unlink()
    maker.keys("F4")
    maker.click("Write it out")
    assert maker.bench.document.script_file.path.read_text(encoding="utf-8") == TYPED


def test_a_strangers_map_chooses_no_path_and_opens_nothing_unasked(maker, monkeypatch):
    started = []
    monkeypatch.setattr(subprocess, "Popen", lambda line, **options: started.append(line))
    maker.bench.history.commit("Details", maker.arena.changed(name="../../evil.bat", script="#!/bin/sh\n"))
    maker.keys("F4")
    maker.click("Write it out")
    [path] = script_file.folder().glob("*.lua")
    assert ("evil" in path.name, path.stat().st_mode & 0o111, started) == (False, 0, [])
    maker.keys("Enter")
    assert [line[-1] for line in started] == [path]


def save_as(maker, name):
    maker.keys("Ctrl+Shift+S")
    maker.type(name)
    maker.keys("Enter")


def paint_and_save(maker, name):
    maker.start(name)
    maker.stroke((3, 3))
    maker.keys("Ctrl+S")


def test_save_as_takes_the_file_along_and_the_first_map_keeps_its_own_script(maker, lua):
    starter = maker.arena.script
    maker.keys("Ctrl+S")
    save_as(maker, "Copy")
    lua.write_text(TYPED, encoding="utf-8")
    maker.keys("Ctrl+S")
    paint_and_save(maker, "field")
    assert (maker.dialog(), saved(), saved("copy")) == (None, starter, TYPED)
    lua.write_text("-- Later.")
    paint_and_save(maker, "copy")
    assert (maker.dialog(), saved(), saved("copy")) == (None, starter, "-- Later.")


@pytest.fixture
def starter_of_two(maker, lua):
    """The maps Field and Copy, both linked to one file, as Save as left them in 0.1.0."""
    maker.keys("Ctrl+S")
    [link] = (script_file.folder() / "links").iterdir()
    content = link.read_bytes()
    save_as(maker, "Copy")
    link.write_bytes(content)
    return maker.arena.script


def test_a_file_that_two_maps_are_linked_to_is_never_taken_unasked(maker, lua, starter_of_two):
    paint_and_save(maker, "field")
    assert maker.dialog() is None
    lua.write_text(TYPED, encoding="utf-8")
    paint_and_save(maker, "field")
    assert (maker.dialog(), saved()) == ("Which script?", starter_of_two)
    maker.keys("Enter")
    paint_and_save(maker, "copy")
    assert (maker.dialog(), saved(), saved("copy")) == (None, starter_of_two, TYPED)


def test_the_map_that_takes_a_shared_file_has_it_to_itself(maker, lua, starter_of_two):
    lua.write_text(TYPED, encoding="utf-8")
    paint_and_save(maker, "copy")
    maker.click("The file's")
    paint_and_save(maker, "field")
    assert (maker.dialog(), saved(), saved("copy")) == (None, starter_of_two, TYPED)


def test_a_second_editor_on_the_first_map_does_not_take_the_copys_script(maker, lua):
    starter = maker.arena.script
    maker.keys("Ctrl+S")
    second = Document.open(catalog.own_path("field"))
    save_as(maker, "Copy")
    lua.write_text(TYPED, encoding="utf-8")
    second.script_file.reload()
    second.save(second.path)
    assert saved() == starter
