"""A small internet of network namespaces: the real iroh relay in the middle, and homes behind routers around it.

No interface leads out of it, so nothing here can reach a real relay or router. It needs root, iproute2 and nftables.
A namespace lasts only while a pipe from this process is open, so even a crash leaves none behind.
"""

import itertools
import json
import os
import shutil
import subprocess

from tests.end_to_end.conftest import Processes, wait_for

RELAY_HOST = "198.51.100.1"
RELAY_URL = f"http://{RELAY_HOST}:3340"
RELAY_PROGRAM = shutil.which("iroh-relay")

ROUTERS = {
    "port-keeping": ("masquerade", ""),
    "strict": ("masquerade fully-random", ""),
    "no-udp": ("masquerade", "meta l4proto udp drop"),
}
"""By kind: how it rewrites what leaves, and what it refuses to carry."""

_FIREWALL = """
table ip router {{
    chain out {{ type nat hook postrouting priority 100; oifname wan {0}; }}
    chain in {{ type filter hook input priority 0; iifname wan ct state new drop; }}
    chain through {{
        type filter hook forward priority 0
        oifname wan counter
        iifname wan ct state new ct status ! dnat drop
    }}
    chain refused {{ type filter hook forward priority 1; {1}
    }}
}}
"""


def what_is_missing():
    """Why these tests cannot run here, or an empty string."""
    if not RELAY_PROGRAM:
        return "the invite tests need iroh-relay on PATH; .ci/run builds it"
    if not all(map(shutil.which, ("unshare", "nsenter", "ip", "nft"))) or os.geteuid() != 0:
        return "the invite tests need root, iproute2 and nftables, for network namespaces"
    if subprocess.run(["unshare", "--net", "nft", "add", "table", "ip", "trial"], capture_output=True).returncode:
        return "the invite tests need network namespaces with nftables, which this machine does not allow"
    return ""


class Machine(Processes):
    """A network namespace with a Spellbrink folder of its own. Only here may a command be given a relay."""

    def __init__(self, home):
        line = ["unshare", "--net", "sh", "-ec", "ip link set lo up; echo ready; exec cat"]
        holder = subprocess.Popen(line, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        assert holder.stdout.readline() == b"ready\n"
        home.mkdir()
        super().__init__(home, inside=["nsenter", f"--net=/proc/{holder.pid}/ns/net"])
        self.pid = holder.pid
        self.started.append(holder)
        self.env["SPELLBRINK_RELAY"] = RELAY_URL

    def sh(self, script, given=None):
        return subprocess.check_output([*self.inside, "sh", "-ec", script], input=given, text=True)

    def tool(self, *args):
        """What `spellbrink-server ARGS --json` prints."""
        result = self.run("spellbrink-server", *args, "--json")
        assert result.returncode == 0, result.stderr
        return json.loads(result.stdout)


class Home:
    def __init__(self, internet, number, kind):
        self._internet, self._number, self._hosts = internet, number, itertools.count(2)
        self.address = f"203.0.113.{4 * number + 2}"
        self.router, upstream = internet.new_machine(), f"203.0.113.{4 * number + 1}"
        internet.middle.sh(f"""
            ip link add home{number} type veth peer name wan netns {self.router.pid}
            ip address add {upstream}/30 dev home{number}
            ip link set home{number} up
        """)
        self.router.sh(f"""
            ip address add {self.address}/30 dev wan
            ip link set wan up
            ip route add default via {upstream}
            ip link add name lan type bridge
            ip address add 192.168.{number}.1/24 dev lan
            ip link set lan up
            echo 1 >/proc/sys/net/ipv4/ip_forward
        """)
        self.router.sh("nft -f -", _FIREWALL.format(*ROUTERS[kind]))

    def machine(self):
        """A relay tells each machine its public address, but only over TLS from a public authority. So we do."""
        machine, host = self._internet.new_machine(), next(self._hosts)
        machine.address, machine.house = f"192.168.{self._number}.{host}", self
        machine.env["SPELLBRINK_PUBLIC_ADDRESS"] = self.address
        self.router.sh(f"""
            ip link add port{host} type veth peer name eth netns {machine.pid}
            ip link set port{host} master lan up
        """)
        machine.sh(f"""
            ip address add {machine.address}/24 dev eth
            ip link set eth up
            ip route add default via 192.168.{self._number}.1
        """)
        return machine

    def forward(self, port, machine):
        self.router.sh(f"""
            nft 'add chain ip router opened {{ type nat hook prerouting priority -100; }}'
            nft add rule ip router opened iifname wan tcp dport {port} dnat {machine.address}
            nft add rule ip router opened iifname wan udp dport {port} dnat {machine.address}
        """)

    def allow_udp(self):
        self.router.sh("nft flush chain ip router refused")

    def packets_out(self):
        return int(self.router.sh("nft list chain ip router through").partition("packets ")[2].split()[0])


class Internet:
    def __init__(self, folder):
        self._folder, self._machines, self._homes = folder, [], itertools.count(1)
        self.middle = self.new_machine()
        self.middle.sh(f"ip address add {RELAY_HOST}/32 dev lo; echo 1 >/proc/sys/net/ipv4/ip_forward")
        self._relays = {}
        self.start_relay()

    def new_machine(self):
        self._machines.append(Machine(self._folder / f"machine-{len(self._machines)}"))
        return self._machines[-1]

    def home(self, kind="port-keeping"):
        return Home(self, next(self._homes), kind)

    def start_relay(self, port=3340):
        config = self.middle.home / f"relay-{port}.toml"
        config.write_text(f'http_bind_addr = "{RELAY_HOST}:{port}"\nenable_metrics = false\n')
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        self._relays[port] = self.middle.spawn(RELAY_PROGRAM, "--dev", "--config-path", config, **quiet)
        wait_for(lambda: f":{port} " in self.middle.sh("ss -ltn"))

    def stop_relay(self, port=3340):
        self._relays[port].kill()
        self._relays[port].wait()

    def close(self):
        for machine in reversed(self._machines):
            machine.end_all()
