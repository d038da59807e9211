import faulthandler
import subprocess
import sys
import threading

import pytest

from shared.base import alert, crashes
from tests.patience import PATIENCE_S


@pytest.fixture(autouse=True)
def _own_hooks(monkeypatch):
    monkeypatch.setattr(threading, "excepthook", threading.excepthook)
    yield
    faulthandler.enable(sys.__stderr__)


def crash(told):
    with pytest.raises(SystemExit, match="1"), crashes.reported(told.append):
        raise ValueError("Ζωή")


def test_a_crash_writes_a_log_and_old_logs_go(tmp_path):
    told = []
    crash(told)
    [log] = tmp_path.glob("crashes/*")
    assert told == [f"Spellbrink has crashed. The details are in {log}"]
    assert log.read_text("utf-8").startswith(f"Spellbrink {crashes.version()}, Python")
    assert log.read_text("utf-8").endswith("ValueError: Ζωή\n")
    for _ in range(crashes.MOST_LOGS + 2):
        crash(told)
    assert len(list(tmp_path.glob("crashes/*"))) == crashes.MOST_LOGS


def test_a_crash_in_a_thread_is_reported_too():
    told = []
    with crashes.reported(told.append):
        thread = threading.Thread(target=lambda: 1 / 0)
        thread.start()
        thread.join()
    assert "The details are in" in told[0]


def test_where_no_log_can_be_written_the_error_is_told(tmp_path):
    (tmp_path / "crashes").touch()
    told = []
    with crashes.watching_native_code():
        crash(told)
    assert "ValueError('Ζωή')" in told[0]


def test_a_crash_in_native_code_is_told_once_at_the_next_start(tmp_path):
    script = "import faulthandler as f, shared.base.crashes as c\nwith c.watching_native_code(): f._sigsegv()"
    assert subprocess.run([sys.executable, "-c", script], timeout=PATIENCE_S).returncode != 0
    news = []
    for _ in range(2):
        with crashes.watching_native_code() as earlier:
            news.append(earlier)
    [log] = tmp_path.glob("crashes/*")
    assert news == [f"The game crashed last time. The details are in {log}", ""]
    assert 'File "<string>", line 2' in log.read_text()


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has a call of its own for a dialog")
def test_a_download_with_no_terminal_opens_a_dialog(monkeypatch):
    started = []
    monkeypatch.setattr(alert, "FROZEN", True)
    monkeypatch.setattr(alert.shutil, "which", lambda name: name == "kdialog")
    monkeypatch.setattr(alert, "start_program", started.append)
    alert.to_console_or_dialog("It broke.")
    assert started == [["kdialog", "--title", "Spellbrink", "--error", "It broke."]]
