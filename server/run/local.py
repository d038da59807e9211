"""The server that a client starts as its child, for a match on this machine. `shared.wire.local` is their language."""

import asyncio
import contextlib
import os
import secrets
import time
from collections.abc import AsyncIterator
from random import Random

from maps import file
from maps.checks import require_playable
from maps.generating import STYLES, random_title
from server.admission.admission import Admission
from server.admission.knocks import Knocks
from server.admission.limits import Limits
from server.hosted_maps.hosted_map import host_generated, host_map, name_maps
from server.hosted_maps.worker import Worker
from server.hub.hub import Hub
from server.invites.gateway import Gateway
from server.invites.invitations import Invitations
from server.match.policy import Policy
from server.net import certificate
from server.net.listener import listening
from server.run.jobs import until_one_ends
from server.uploads.checking import check_uploads
from shared.base import days, storage
from shared.base.errors import UserError
from shared.net import lan
from shared.net.address import chosen_public_address
from shared.net.child import Parent, without_blocking
from shared.sim.units import MAX_WIZARDS
from shared.wire.local import (
    ORDERS,
    AnswerKnock,
    AskInvite,
    Hosting,
    HostingState,
    InviteMade,
    LocalPause,
    LocalPlan,
    LocalReady,
    local_room,
)
from shared.wire.messages import MAX_MAPS
from shared.wire.sealing import KEY_BYTES

_LIMITS = Limits(max_players=MAX_WIZARDS, max_rooms=1, max_joining=64)
_LOOK_EVERY_S = 0.2


async def serve_parent(parent: Parent) -> None:
    lines = without_blocking(parent.lines())
    if line := await anext(lines, None):
        try:
            await _serve(LocalPlan.model_validate_json(line), parent, lines)
        except UserError as error:
            parent.tell(LocalReady(error=str(error)))


async def _serve(plan: LocalPlan, parent: Parent, lines: AsyncIterator[bytes]) -> None:
    worker, gateway = Worker(), Gateway()
    hosting = plan.hosting or Hosting(port=0)
    host = None if plan.hosting else "127.0.0.1"
    owner_key = secrets.token_bytes(KEY_BYTES) if plan.hosting else b""
    knocks = Knocks(lan.is_nearby)
    admission = Admission(_LIMITS, password=hosting.password, only_room="room 1", owner_key=owner_key, knocks=knocks)
    hub = _new_hub(plan, admission, worker)
    identity = _identity(plan)

    async with (
        contextlib.aclosing(worker),
        contextlib.aclosing(gateway),
        listening(hub, host, hosting.port, identity.context, "The host has closed the game.", "closed") as listener,
        lan.announcing(*listener.address),
    ):
        invitations = Invitations(admission.keys, listener, gateway, identity.fingerprint)
        parent.tell(LocalReady(port=listener.address.port, fingerprint=identity.fingerprint, owner_key=owner_key.hex()))
        await until_one_ends(
            listener.ticker.run(),
            check_uploads(hub),
            _obey(parent, lines, hub, invitations, knocks),
            _report(parent, knocks, invitations),
        )


def _new_hub(plan: LocalPlan, admission: Admission, worker: Worker) -> Hub:
    arenas = [file.parse(text.encode()) for text in plan.maps]
    maps = [host_map(require_playable(arena, arena.name)) for arena in arenas]
    for style in STYLES:
        if not (plan.quick_start or plan.dummies) or plan.room.map == random_title(style):
            maps.append(host_generated(style, secrets.randbits(32)))
    policy = Policy(
        name_maps(maps[:MAX_MAPS]),
        room_size=MAX_WIZARDS,
        most_bots=MAX_WIZARDS,
        minds_idleness=plan.hosting is not None,
        uploads=plan.hosting is not None,
        leader_starts=plan.hosting is not None,
        quick_start=plan.quick_start,
        dummies=plan.dummies,
        fresh_map=worker.fresh_map,
        today=days.today,
    )
    settings = policy.nearest_allowed(plan.room) or local_room(map_name=policy.first_map("rounds"))
    return Hub(policy, settings, Random(), admission, plan.hosting.name if plan.hosting else "")


def _identity(plan: LocalPlan) -> certificate.Identity:
    """A disk that is full or read-only stops no match. But friends would be warned if a host's certificate changed."""
    path = storage.home() / "server" / certificate.FILE_NAME
    try:
        return certificate.load_identity(path)
    except UserError:
        if plan.hosting and os.path.lexists(path):
            raise
        return certificate.passing_identity()


async def _obey(
    parent: Parent, lines: AsyncIterator[bytes], hub: Hub, invitations: Invitations, knocks: Knocks
) -> None:
    inviting: asyncio.Task[None] | None = None  # It may wait for the relay, and a pause must not.
    async for line in lines:
        match ORDERS.validate_json(line):
            case LocalPause(paused=paused):
                for room in hub.rooms.values():
                    room.pause(paused)
            case AnswerKnock(player=player, let_in=let_in):
                knocks.answer(player, time.perf_counter(), let_in=let_in)
            case AskInvite() as asked if inviting is None or inviting.done():
                inviting = asyncio.create_task(_invite(parent, invitations, asked))


async def _invite(parent: Parent, invitations: Invitations, asked: AskInvite) -> None:
    try:
        if asked.new:
            invitations.renew()
        await invitations.use_relay(asked.relay, chosen_public_address())
        parent.tell(InviteMade(invite=(await invitations.invite()).text))
    except UserError as error:
        parent.tell(InviteMade(invite="", error=str(error)))


async def _report(parent: Parent, knocks: Knocks, invitations: Invitations) -> None:
    told = HostingState()
    while True:
        await asyncio.sleep(_LOOK_EVERY_S)
        state = HostingState(knocks=knocks.waiting(time.perf_counter()), invite_warning=invitations.warning)
        if state != told:
            parent.tell(told := state)
