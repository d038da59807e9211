import gc
import sys

import pytest
from hypothesis import settings

from shared.net.loop import new_event_loop

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=40, database=None)
settings.register_profile("long", deadline=None, max_examples=3000)
settings.load_profile("quick")
gc.set_threshold(10_000)  # Tests keep every frame. With the default of 700, an eighth of their time went on collecting.


@pytest.fixture(autouse=True)
def _own_home(tmp_path, monkeypatch):
    monkeypatch.setenv("SPELLBRINK_HOME", str(tmp_path))
    monkeypatch.setenv("SPELLBRINK_LAN", "0")
    # iroh probes the router and listens everywhere, so only the processes in test_invites.py's namespaces may start it.
    monkeypatch.setenv("SPELLBRINK_RELAY", "off")
    monkeypatch.setitem(sys.modules, "shared.net.tunnel", None)


if sys.platform == "win32":

    def pytest_asyncio_loop_factories(config, item):
        """asyncio's own choice there cannot watch a socket, and the game never uses it."""
        return {"selector": new_event_loop}
