import errno
import os
import subprocess
import sys

import pytest

from maps import catalog, file
from shared.base import storage
from shared.base.errors import UserError

posix_only = pytest.mark.skipif(os.name != "posix", reason="permission bits and links")


def test_a_full_disk_leaves_the_old_file_whole(tmp_path, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    storage.save(tmp_path / "map.toml", b"old")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(UserError, match=r"map\.toml: No space left"):
        storage.save(tmp_path / "map.toml", b"new")
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"old"]


def test_a_kill_in_the_middle_of_a_save_leaves_the_old_file_whole():
    path = catalog.own_path("mine")
    storage.save(path, b"old")
    dying = "import os, sys, pathlib, shared.base.storage; os.fsync = lambda _: os._exit(9)\n"
    dying += "shared.base.storage.save(pathlib.Path(sys.argv[1]), b'new')"
    assert subprocess.run([sys.executable, "-c", dying, path]).returncode == 9
    assert path.read_bytes() == b"old"
    assert catalog.own_maps() == [path]


@posix_only
def test_maps_get_the_usual_permissions_and_secrets_do_not(tmp_path, drawn):
    (tmp_path / "usual").touch()
    file.save(drawn("."), tmp_path / "map.toml")
    storage.save(tmp_path / "key", b"secret")
    assert (tmp_path / "map.toml").stat().st_mode == (tmp_path / "usual").stat().st_mode
    assert (tmp_path / "key").stat().st_mode & 0o777 == 0o600


@posix_only
def test_saving_keeps_a_link_and_its_files_permissions(tmp_path, drawn):
    (tmp_path / "real.toml").touch(0o640)
    (tmp_path / "link.toml").symlink_to("real.toml")
    file.save(drawn(".#"), tmp_path / "link.toml")
    assert file.load(tmp_path / "real.toml") == drawn(".#")
    assert (tmp_path / "real.toml").stat().st_mode & 0o777 == 0o640


@pytest.mark.parametrize(
    "name", ["../../up", "/etc/x", r"C:\x\y", "..", "", ".hidden", "NUL", "a:b*?", "Брод", "brink"]
)
def test_a_maps_name_never_chooses_a_path(name, drawn):
    arena = drawn("S.S", name=name)
    path = catalog.keep_copy(arena)
    assert path.parent == catalog.own_folder()
    assert path.stem.replace("-", "").isalnum()
    assert path.stem != "nul"
    assert catalog.own_maps() == [path]
    assert file.load(catalog.locate(path.stem)) == arena


def test_a_kept_copy_never_replaces_a_map(drawn):
    mine, theirs = drawn("S.S", name="Duel"), drawn("S*S", name="DUEL")
    first, second = catalog.keep_copy(mine), catalog.keep_copy(theirs)
    assert (file.load(first), file.load(second)) == (mine, theirs)
    assert catalog.keep_copy(theirs) == second
    assert len(catalog.own_maps()) == 2


@pytest.mark.parametrize("name", ["nowhere", "~no-such-user/x.toml", "x" * 5000])
def test_an_unknown_map_lists_the_bundled_ones(name):
    with pytest.raises(UserError, match="brink, banners, caldera"):
        catalog.locate(name)
