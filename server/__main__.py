"""`python -P -m server` is how a client starts its own server. Hosts run `spellbrink-server`."""

import signal

from server.run.local import serve_parent
from shared.net.loop import run

if __name__ == "__main__":
    # Ctrl+C in a terminal reaches the whole group. The parent takes it, and then closes the pipe.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    run(serve_parent())
