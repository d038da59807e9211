"""Against a stand-in for the sidecar.

With AGONES_SCHEMAS set to a folder of Agones' own API descriptions, every request and manifest is checked by them.
"""

import asyncio
import json
import os
import re
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import jsonschema
import pytest
import yaml

from server.operation import agones
from shared.wire.messages import Leave
from tests.hosting import small_network, until

SCHEMAS = os.environ.get("AGONES_SCHEMAS")
needs_schemas = pytest.mark.skipif(not SCHEMAS, reason="AGONES_SCHEMAS is not set")


def closed(schema):
    """A key that the schema does not name becomes an error, where Agones would drop it without a word."""
    if isinstance(schema, dict):
        schema = {key: closed(value) for key, value in schema.items()}
        if schema.get("type") == "object" and "properties" in schema:
            schema.setdefault("additionalProperties", False)
    return schema


def check_exchange(method, path, body, answer):
    for name in ("sdk", "beta"):
        api = json.loads(Path(SCHEMAS, f"{name}.swagger.json").read_text())
        for pattern, operations in api["paths"].items():
            if re.fullmatch(re.sub(r"\{.*?\}", "[^/]+", pattern), path) and method.lower() in operations:
                operation = operations[method.lower()]
                bodies = [part["schema"] for part in operation.get("parameters", []) if part["in"] == "body"]
                definitions = {"definitions": closed(api["definitions"])}
                jsonschema.Draft4Validator(closed(bodies[0]) | definitions if bodies else {"type": "null"}).validate(
                    body
                )
                jsonschema.Draft4Validator(operation["responses"]["200"]["schema"] | definitions).validate(answer)
                return
    pytest.fail(f"the SDK has no {method} {path}")


class StandIn(HTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.exchanges, self.status = [], 200
        self.state, self.annotations = "Scheduled", {}
        self.rooms = {"count": "0", "capacity": "10"}

    def allocate(self):
        self.state, self.annotations = "Allocated", {"agones.dev/last-allocated": str(len(self.exchanges))}
        self.rooms["count"] = str(int(self.rooms["count"]) + 1)

    def answer(self, path, body):
        self.state = {"/ready": "Ready", "/shutdown": "Shutdown"}.get(path, self.state)
        if path == "/v1beta1/counters/rooms":
            self.rooms |= body
        if path != "/gameserver":
            return {}
        status = {"state": self.state, "counters": {"rooms": dict(self.rooms)}}
        return {"object_meta": {"annotations": self.annotations}, "status": status}

    def count(self, path):
        return sum(exchange[1] == path for exchange in self.exchanges)


class Handler(BaseHTTPRequestHandler):
    def handle_any(self):
        body = json.loads(self.rfile.read(int(self.headers.get("Content-Length", 0))) or "null")
        answer = self.server.answer(self.path, body)
        self.server.exchanges.append((self.command, self.path, body, answer))
        self.send_response(self.server.status)
        self.end_headers()
        self.wfile.write(json.dumps(answer).encode())

    do_GET = do_POST = do_PATCH = handle_any

    def log_message(self, *_): ...


@pytest.fixture
def stand_in():
    with StandIn() as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.shutdown()
    for exchange in server.exchanges if SCHEMAS else []:
        check_exchange(*exchange)


@pytest.fixture
def network():
    network = small_network()
    network.run(0.1)
    return network


@pytest.fixture
def sidecar(network, stand_in):
    return agones.Sidecar(network.hub, stand_in.server_port, lambda: network.now)


async def test_a_server_gets_ready_counts_its_rooms_and_shuts_down_once_it_has_emptied(network, stand_in, sidecar):
    assert await sidecar.report()
    assert (stand_in.state, stand_in.rooms) == ("Ready", {"count": "0", "capacity": "64"})
    stand_in.allocate()
    assert await sidecar.report()
    assert stand_in.rooms["count"] == "1"
    players = [network.join(room=name) for name in "ab"]
    assert await sidecar.report()
    assert stand_in.rooms["count"] == "2"
    for player in players:
        player.link.send(Leave())
    network.run(0.1)
    async with agones.ending_with_shutdown(stand_in.server_port):
        assert not await sidecar.report()
    assert (stand_in.state, stand_in.count("/ready")) == ("Shutdown", 1)


async def test_a_server_that_is_draining_has_no_room_to_be_allocated(network, stand_in, sidecar):
    network.join()
    network.hub.drain()
    assert await sidecar.report()
    assert stand_in.rooms == {"count": "1", "capacity": "1"}


async def test_health_stops_when_ticks_do(stand_in, sidecar):
    for _ in range(3):
        await sidecar.report()
    assert stand_in.count("/health") == 1


async def test_a_server_that_empties_just_as_it_is_allocated_again_waits_but_not_for_ever(network, stand_in, sidecar):
    await sidecar.report()
    stand_in.allocate()
    player = network.join()
    await sidecar.report()
    player.link.send(Leave())
    stand_in.allocate()
    network.run(0.1)
    assert await sidecar.report()
    network.run(agones.AWAIT_PLAYERS_S)
    assert not await sidecar.report()


async def test_a_server_that_was_never_allocated_stays_when_it_empties(network, sidecar):
    network.join().link.send(Leave())
    network.run(0.1)
    assert await sidecar.report()


async def test_a_sidecar_that_fails_at_first_is_tried_again_and_logged_once(network, stand_in, monkeypatch, caplog):
    monkeypatch.setattr(agones, "REPORT_EVERY_S", 0.001)
    stand_in.status = 503
    following = asyncio.create_task(agones.follow(network.hub, stand_in.server_port))
    await until(lambda: stand_in.count("/ready") > 3)
    stand_in.status = 200
    await until(lambda: stand_in.rooms["capacity"] == "64")
    following.cancel()
    assert caplog.text.count("POST /ready gave 503") == 1


@needs_schemas
@pytest.mark.parametrize(
    ("method", "path", "body"), [("PUT", "/ready", {}), ("PATCH", "/v1beta1/counters/r", {"count": 1})]
)
def test_the_stand_in_notices_a_wrong_request(method, path, body):
    with pytest.raises((jsonschema.ValidationError, pytest.fail.Exception)):
        check_exchange(method, path, body, {})


@needs_schemas
@pytest.mark.parametrize(("manifest", "schema"), [("fleet", "fleet"), ("autoscaler", "fleetautoscaler")])
def test_the_manifests_fit_agones_own_schemas(manifest, schema):
    document = yaml.safe_load((Path(__file__).parents[2] / "deploy" / f"{manifest}.yaml").read_text())
    rules = json.loads(Path(SCHEMAS, f"{schema}.schema.json").read_text())["properties"]["spec"]
    jsonschema.Draft4Validator(closed(rules)).validate(document["spec"])
