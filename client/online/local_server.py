"""The real server, as a child process."""

import threading

from shared.base.errors import UserError
from shared.net.address import Address
from shared.net.child import Child
from shared.net.lan import own_interfaces
from shared.wire.local import NEWS, AnswerKnock, AskInvite, InviteMade, Knock, LocalPause, LocalPlan, LocalReady


class LocalServer:
    """When it is open to the network, it is also the match screen's `HostedGame`."""

    def __init__(self, plan: LocalPlan) -> None:
        self.plan = plan
        self.addresses: list[str] = []
        self.knocks: tuple[Knock, ...] = ()
        self.invite_warning = ""
        self._child = Child("server")
        self._lines = self._child.lines()
        self._ready: LocalReady | None = None
        self._invites: list[InviteMade] = []

    @property
    def is_running(self) -> bool:
        return self._child.is_running

    def start(self) -> LocalReady:
        """Blocks until it listens, unless it already does."""
        if self._ready is None:
            self._child.tell(self.plan)
            line = next(self._lines, None)
            self._ready = LocalReady.model_validate_json(line) if line else LocalReady(error="it ended at once")
            self.addresses = [Address(str(interface.ip), self._ready.port).short for interface in own_interfaces()]
            threading.Thread(target=self._listen, name="server", daemon=True).start()
        if self._ready.error:
            raise UserError(f"The server could not start: {self._ready.error}")
        return self._ready

    def pause(self, paused: bool) -> None:
        self._child.tell(LocalPause(paused=paused))

    def ask_for_invite(self, relay: str, *, new: bool) -> None:
        self._child.tell(AskInvite(relay=relay, new=new))

    def take_invite(self) -> InviteMade | None:
        return self._invites.pop(0) if self._invites else None

    def answer(self, knock: Knock, *, let_in: bool) -> None:
        self.knocks = tuple(other for other in self.knocks if other != knock)
        self._child.tell(AnswerKnock(player=knock.player, let_in=let_in))

    def stop(self) -> None:
        self._child.stop()

    def _listen(self) -> None:
        for line in self._lines:
            news = NEWS.validate_json(line)
            if isinstance(news, InviteMade):
                self._invites.append(news)
            else:
                self.knocks, self.invite_warning = news.knocks, news.invite_warning
