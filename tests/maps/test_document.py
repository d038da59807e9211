import subprocess
import sys

import pytest

from maps import catalog, file
from maps.editing import autosave
from maps.editing.document import Document


@pytest.fixture
def edited(drawn, tmp_path):
    file.save(drawn("S.S"), tmp_path / "mine.toml")
    document = Document.open(tmp_path / "mine.toml")
    document.history.commit("Brush", drawn("S#S"))
    yield document
    document.discard_autosave()


def autosaves():
    return [file.load(path) for path in autosave.folder().glob("*.toml")]


def test_a_bundled_map_opens_as_a_copy():
    assert Document.open(catalog.locate("brink")).path is None


def test_an_unfinished_map_can_be_saved(edited, drawn):
    edited.save(edited.path)
    assert (file.load(edited.path), edited.unsaved) == (drawn("S#S"), False)


def test_undoing_back_to_the_saved_map_leaves_nothing_to_save(edited):
    edited.autosave()
    edited.history.undo()
    edited.autosave()
    assert (edited.unsaved, autosaves()) == (False, [])


def test_work_is_autosaved_every_30_seconds_until_it_is_saved(edited, drawn):
    edited.pass_time(29)
    assert autosaves() == []
    edited.pass_time(1)
    assert autosaves() == [drawn("S#S")]
    edited.history.commit("Brush", drawn("S*S"))
    edited.pass_time(30)
    assert autosaves() == [drawn("S*S")]
    edited.save(edited.path)
    assert list(autosave.folder().iterdir()) == []


def test_each_open_map_has_its_own_autosave_which_no_other_editor_takes(edited, drawn):
    other = Document(drawn("."))
    other.history.commit("Brush", drawn("~"))
    for document in edited, other:
        document.autosave()
    assert len(autosaves()) == 2
    assert autosave.claim_abandoned() == []
    other.discard_autosave()
    assert autosaves() == [drawn("S#S")]


def test_a_crashed_editors_work_is_recovered_with_its_file(edited, drawn):
    crashing = """
import os, pathlib, sys
from maps.editing.document import Document
document = Document.open(pathlib.Path(sys.argv[1]))
document.history.commit("Details", document.history.settled.changed(name="Rescued"))
document.pass_time(30)
os._exit(9)
"""
    subprocess.run([sys.executable, "-c", crashing, edited.path])
    [found] = autosave.claim_abandoned()
    recovered = Document.recover(found)
    assert (recovered.history.settled, recovered.path) == (drawn("S.S", name="Rescued"), edited.path)
    assert recovered.unsaved
    assert len(autosaves()) == 1
    recovered.save(recovered.path)
    assert autosaves() == []


def test_a_damaged_autosave_is_left_alone():
    autosave.folder().mkdir(parents=True)
    (autosave.folder() / "broken.toml").write_text("format =")
    assert autosave.claim_abandoned() == []
    assert (autosave.folder() / "broken.toml").exists()


def test_saving_warns_of_whatever_it_would_lose(edited, drawn, tmp_path):
    assert edited.loss_in_saving(edited.path) is None
    assert edited.loss_in_saving(tmp_path / "new.toml") is None
    (tmp_path / "other.toml").touch()
    assert "already exists" in edited.loss_in_saving(tmp_path / "other.toml")
    edited.path.write_bytes(file.dump(drawn("S#S")) + b"# A note to myself\n")
    assert "has changed" in edited.loss_in_saving(edited.path)
    assert "has comments" in Document.open(edited.path).loss_in_saving(edited.path)
