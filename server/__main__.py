"""`python -P -m server` is how a client starts its own server. Hosts run `spellbrink-server`."""

from server.run.local import serve_parent
from shared.base import alert, crashes
from shared.net.child import Parent
from shared.net.loop import run

if __name__ == "__main__":
    with crashes.reported(alert.to_console_or_dialog):
        run(serve_parent(Parent()))
