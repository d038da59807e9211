"""The real server, as a child process. It ends when its pipe closes, so it cannot outlive even a crash."""

import contextlib
import subprocess

from shared.base.errors import UserError
from shared.base.processes import module_command
from shared.wire.local import LocalPause, LocalPlan, LocalReady
from shared.wire.messages import Message

_STOP_WAIT_S = 3


class LocalServer:
    def __init__(self, plan: LocalPlan) -> None:
        self.plan = plan
        self._process = subprocess.Popen(module_command("server"), stdin=subprocess.PIPE, stdout=subprocess.PIPE)

    def start(self) -> LocalReady:
        """Blocks until it listens."""
        assert self._process.stdout
        self._tell(self.plan)
        line = self._process.stdout.readline()
        ready = LocalReady.model_validate_json(line) if line else LocalReady(error="it ended at once")
        if ready.error:
            raise UserError(f"The server could not start: {ready.error}")
        return ready

    def pause(self, paused: bool) -> None:
        self._tell(LocalPause(paused=paused))

    def stop(self) -> None:
        try:
            self._process.communicate(timeout=_STOP_WAIT_S)
        except subprocess.TimeoutExpired:
            self._process.kill()
            self._process.communicate()

    def _tell(self, message: Message) -> None:
        assert self._process.stdin
        # If it has died or been stopped, the connection is what reports it.
        with contextlib.suppress(OSError, ValueError):
            self._process.stdin.write(message.model_dump_json().encode() + b"\n")
            self._process.stdin.flush()
