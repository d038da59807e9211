"""`python -P -m server` is how a client starts its own server. Hosts run `spellbrink-server`."""

import signal

from server.run.local import serve_parent
from shared.base import alert, crashes
from shared.net.loop import run

if __name__ == "__main__":
    # Ctrl+C in a terminal reaches the whole group. The parent takes it, and then closes the pipe.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    with crashes.reported(alert.to_console_or_dialog):
        run(serve_parent())
