"""Renaming, deleting and restoring in the Open dialog, and the copies that a save keeps."""

import pytest

from maps import catalog, file
from maps.editing import autosave, own_maps, script_file
from maps.editing.document import Document
from tests.client.map_maker import FIELD, maker
from tests.client.test_editor_script import TYPED, lua, paint_and_save, save_as, saved

__all__ = ["lua", "maker"]


def names():
    return {path.stem: file.load(path).name for path in catalog.own_maps()}


def rename(maker, stem, name):
    maker.click(f"Rename {stem}")
    maker.type(name)
    maker.keys("Enter")


def test_a_rename_keeps_the_comments_and_undo_brings_back_every_byte(maker):
    path = catalog.own_path("ford")
    path.write_bytes(before := b"# Mine.\r\n" + file.dump(FIELD.changed(name="Ford")).replace(b"\n", b"\r\n"))
    maker.keys("Ctrl+O")
    rename(maker, "ford", 'The "Weir"')
    assert names() == {"field": "Field", "the-weir": 'The "Weir"'}
    assert catalog.own_path("the weir").read_bytes() == before.replace(b'"Ford"', rb'"The \"Weir\""')
    maker.click("Undo")
    assert (path.read_bytes(), list(names())) == (before, ["field", "ford"])


@pytest.mark.parametrize(
    "head",
    [
        "\ufeffformat = 1\n",
        "\ufeffName = 'a'\nFormat = 1\n",
        "format = 1\nscript = '''\nname = 'a'\n'''\n\"name\" = 'b'\n",
    ],
)
def test_a_rename_changes_only_the_name_however_the_file_is_written(maker, head):
    catalog.own_path("a").write_text(head + 'grid = ".."', encoding="utf-8")
    before = file.load(catalog.own_path("a"))
    assert file.load(own_maps.rename(catalog.own_path("a"), "Weir").target) == before.changed(name="Weir")


def test_a_rename_never_replaces_another_map(maker):
    catalog.keep_copy(FIELD.changed(name="Ford"))
    maker.keys("Ctrl+O")
    rename(maker, "ford", "FIELD!")
    assert (maker.dialog(), names()) == ("Rename the map", {"field": "Field", "ford": "Ford"})
    maker.click("Cancel")
    assert maker.dialog() == "Open a map"


def test_the_open_map_its_unsaved_work_and_its_script_follow_a_rename(maker, lua):
    maker.keys("Ctrl+S")
    maker.stroke((5, 5))
    maker.keys("Ctrl+O")
    rename(maker, "field", "Weir")
    maker.click("Cancel")
    lua.write_text(TYPED, encoding="utf-8")
    maker.keys("Ctrl+S")
    assert (maker.dialog(), names(), file.load(catalog.own_path("weir"))) == (None, {"weir": "Weir"}, maker.arena)
    lua.write_text("-- Later.")
    paint_and_save(maker, "weir")
    assert saved("weir") == "-- Later."


def test_an_abandoned_autosave_follows_a_rename(maker):
    abandoned = autosave.Autosave()
    abandoned.write(FIELD.changed(author="Wren"), catalog.own_path("field"))
    abandoned.release()
    own_maps.rename(catalog.own_path("field"), "Weir")
    assert abandoned.read() == (FIELD.changed(author="Wren"), catalog.own_path("weir"))


def test_a_deleted_map_is_restored_later_with_its_script_and_a_newcomer_gets_neither_its_file_nor_its_place(maker, lua):
    maker.keys("Ctrl+S")
    deleted = maker.arena
    maker.keys("Ctrl+O")
    maker.click("Delete field")
    assert (names(), maker.bench.document.path) == ({}, None)
    lua.write_text(TYPED, encoding="utf-8")
    catalog.keep_copy(deleted.changed(author="Another"))
    paint_and_save(maker, "field")
    assert (maker.dialog(), saved()) == (None, deleted.script)

    maker.keys("Ctrl+O")
    maker.click("Deleted maps")
    maker.click(f"Restore field {own_maps.deleted_maps()[0].parent.name}")
    assert (file.load(catalog.own_path("field 2")), own_maps.deleted_maps()) == (deleted, [])
    assert Document.open(catalog.own_path("field 2")).script_file.path == lua


def test_undo_gives_the_open_map_its_file_back(maker):
    maker.keys("Ctrl+O")
    maker.click("Delete field")
    maker.click("Undo")
    assert (maker.bench.document.path, names()) == (catalog.own_path("field"), {"field": "Field"})


def test_a_map_that_a_save_replaces_can_be_restored(maker):
    catalog.keep_copy(other := FIELD.changed(name="Ford", author="Wren"))
    save_as(maker, "Ford")
    maker.click("Replace")
    assert [file.load(path) for path in own_maps.deleted_maps()] == [other]


def test_a_script_that_a_save_replaces_is_kept(maker, lua):
    maker.keys("Ctrl+S")
    starter = maker.arena.script
    lua.write_text(TYPED, encoding="utf-8")
    paint_and_save(maker, "field")
    assert [path.read_text(encoding="utf-8") for path in script_file.folder().glob("earlier/field-*.lua")] == [starter]


def test_an_emptied_file_does_not_take_the_script_unasked(maker, lua):
    starter = maker.arena.script
    lua.write_text("\n")
    maker.keys("Ctrl+S")
    assert maker.dialog() == "Remove the script?"
    maker.keys("Enter")
    assert saved() == starter
