"""Discovery and hosting open ports to the network, so they are tested in a network of their own."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from client.online.server_finder import ServerFinder
from client.online.session import Session
from maps import catalog, file
from shared.net import lan
from shared.net.address import Address
from shared.wire.local import Hosting, LocalPlan, local_room
from shared.wire.messages import Hello
from tests.end_to_end.conftest import Processes, wait_for
from tests.patience import PATIENCE_S

UNSHARE = ["unshare", "--net", "--map-root-user"]
TWO_NETWORKS = """
    ip link set lo up
    ip link add one type veth peer name two
    ip address add 192.168.77.1/24 dev one
    ip address add 10.77.0.1/24 dev two
    ip link set one up
    ip link set two up
"""


def test_servers_are_found_on_the_lan_and_a_hosted_game_lets_friends_in():
    if (
        not shutil.which("unshare")
        or subprocess.run([*UNSHARE, "sh", "-ec", TWO_NETWORKS], capture_output=True).returncode
    ):
        pytest.skip("this machine does not allow a network namespace with interfaces of its own")
    inside = [sys.executable, "-m", "tests.end_to_end.test_lan"]
    result = subprocess.run(
        [*UNSHARE, "sh", "-ec", f'{TWO_NETWORKS}\nexec "$@"', "sh", *inside],
        cwd=Path(__file__).parents[2],
        capture_output=True,
        text=True,
        timeout=PATIENCE_S,
    )
    assert (result.returncode, result.stderr) == (0, "")


def in_the_namespace(processes):
    assert [str(interface) for interface in lan.own_interfaces()] == ["192.168.77.1/24", "10.77.0.1/24"]
    assert [lan.announced_on(host) for host in ("127.0.0.1", "10.77.0.1")] == [[], ["10.77.0.1"]]
    processes.spawn("spellbrink-server", "--host", "10.77.0.1", "--port", 1001, stderr=subprocess.DEVNULL)
    wait_for((processes.home / "server" / "admin.toml").exists)
    os.environ["SPELLBRINK_LAN"] = processes.env["SPELLBRINK_LAN"] = "1"
    den = "--host", "10.77.0.1", "--name", "Den", "--data", "den"
    announced = processes.spawn("spellbrink-server", *den, stderr=subprocess.DEVNULL)
    hosting = Hosting(name="Ann's game", port=1002, password="sesame")
    plan = LocalPlan(maps=[file.dump(catalog.playable("brink")).decode()], room=local_room(bots=0), hosting=hosting)
    owner, finder = Session(plan, Hello(name="Ann", password="sesame")), ServerFinder([])

    def seen():
        return {found.answer.status.name: found for found in finder.sightings if found.answer}

    wait_for(lambda: len(seen()) == 2 and owner.link and owner.link.welcome)
    assert (seen().keys(), seen()["Den"].address) == ({"Den", "Ann's game"}, Address("10.77.0.1"))
    assert owner.local_server.addresses == ["192.168.77.1:1002", "10.77.0.1:1002"]
    friends = [
        Session(Address(host, 1002), Hello(password="sesame", room=host)) for host in ("192.168.77.1", "10.77.0.1")
    ]
    wait_for(lambda: all(friend.link and friend.link.figures.snapshots_udp for friend in friends))
    assert [friend.link.welcome.room for friend in friends] == [owner.link.welcome.room] * 2

    owner.close(wait_s=5)
    announced.terminate()
    assert wait_for(lambda: friends[0].ended) == "The host has closed the game."
    wait_for(lambda: not finder.sightings)


if __name__ == "__main__":
    started = Processes(Path(os.environ["SPELLBRINK_HOME"]))
    try:
        in_the_namespace(started)
    finally:
        started.end_all()
