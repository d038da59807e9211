"""Reaching a server on loopback, by name and by an invite that needs no relay."""

import asyncio
import contextlib
import dataclasses
import json
import socket
import sys

import pytest

from server.admission.admission import Admission
from shared.base.errors import UserError
from shared.net.address import Address
from shared.net.destination import ByInvite
from shared.net.status import ask_status
from tests.hosting import inviting, serving, visiting


@contextlib.contextmanager
def silent_port(host="127.0.0.1", port=0):
    """It takes connections and says nothing."""
    with socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET) as silent:
        yield Address(*silent.getsockname()[:2])


async def test_a_name_whose_ipv6_address_is_silent_falls_back_to_ipv4(tmp_path, monkeypatch):
    async with serving(tmp_path) as (_, address):

        async def both(host, port, **options):
            return [found for ip in ("::1", "127.0.0.1") for found in socket.getaddrinfo(ip, port, **options)]

        monkeypatch.setattr(asyncio.get_running_loop(), "getaddrinfo", both)
        with silent_port("::1", address.port):
            async with visiting(Address("both.example.org", address.port)) as player:
                assert player.link.welcome


async def test_an_invite_passes_over_silent_addresses_and_other_servers_and_tells_them_nothing(tmp_path):
    async with (
        inviting(tmp_path, Admission(password="sesame")) as (_, listener, invitations),
        serving(tmp_path / "other") as (other, others_address),
    ):
        invite = await invitations.invite()
        with silent_port() as silent:
            longer = dataclasses.replace(invite, addresses=(silent, others_address, listener.address))
            async with visiting(ByInvite(longer, "off")) as player:
                assert player.link.welcome
        with pytest.raises(UserError, match="names no relay"):
            await ask_status(ByInvite(dataclasses.replace(invite, addresses=(others_address,)), "off"))
        assert (other.counts.joins, other.counts.tcp_bytes_in) == (0, 0)


@pytest.mark.parametrize(
    ("setting", "words"),
    [("off", "set to off"), ("https://mine.example.org", "set to another"), ("public", "by address still works")],
)
async def test_a_relay_that_cannot_be_used_is_explained_and_the_straight_way_still_works(
    setting, words, tmp_path, monkeypatch
):
    monkeypatch.setitem(sys.modules, "iroh", None)
    async with inviting(tmp_path) as (_, _, invitations):
        invite = dataclasses.replace(await invitations.invite(), relay="http://127.0.0.1:9", tunnel_key=b"k" * 32)
        assert (await ask_status(ByInvite(invite, setting))).status.players == 0
    with pytest.raises(UserError, match=words):
        await ask_status(ByInvite(invite, setting))


async def test_a_host_without_iroh_is_told_how_far_the_invite_goes(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "iroh", None)
    async with inviting(tmp_path) as (_, listener, invitations):
        await invitations.use_relay("http://127.0.0.1:9", Address("203.0.113.7", 0))
        invite = await invitations.invite()
        assert (invite.relay, invite.addresses) == (
            "",
            (listener.address._replace(host="203.0.113.7"), listener.address),
        )
        assert "lacks iroh" in invitations.warning


def test_an_admin_shows_and_renews_the_invite_and_it_stays_out_of_the_log(processes):
    server = processes.server()

    def run(*args):
        return processes.run("spellbrink-server", *args)

    old = run("admin", "invite")
    assert "relay is off" in old.stderr
    (processes.home / "old.txt").write_text(old.stdout)
    assert run("status", "--invite-file", "old.txt").returncode == 0
    new = json.loads(run("admin", "ban", "0" * 16, "--new-invite", "--json").stdout)["invite"]
    assert "This invite has ended" in run("status", old.stdout).stderr
    assert json.loads(run("swarm", new, "--players", 1, "--seconds", 0.2, "--json").stdout)["direct"] == 1
    assert "spellbrink1" not in server.log.read_text()
