import asyncio
import contextlib
import json
import logging
import multiprocessing
import os
import time

import pytest

from server.hosted_maps.hosted_map import host_generated
from server.hosted_maps.worker import Worker
from server.operation import health
from server.operation.logs import LINES_A_MINUTE, JsonLines, TextLines, Throttle
from tests.hosting import until
from tests.matches import kill, new_match, run_to


def record(message="joined", at=0, **fields):
    return logging.makeLogRecord({"msg": message, "created": at, "levelname": "INFO", "fields": fields})


def test_a_log_line_stays_one_line_of_text():
    hostile = record("skipped \x1b[2J\nforged", name='" player="x\u202e')
    assert TextLines().format(hostile) == r'1970-01-01T00:00:00Z info skipped [2J forged name="\" player=\"x "'
    assert json.loads(JsonLines().format(hostile))["message"] == "skipped [2J forged"


def test_lines_past_the_limit_are_counted_in_the_next_that_gets_through():
    throttle = Throttle()
    assert sum(throttle.filter(record()) for _ in range(1000)) == LINES_A_MINUTE
    later = record(at=61)
    assert throttle.filter(later)
    assert later.fields == {"similar_lines_left_out": 1000 - LINES_A_MINUTE}


async def test_the_health_check_fails_when_ticks_stop_though_the_process_lives(tmp_path, monkeypatch):
    monkeypatch.setattr(health, "BEAT_EVERY_S", 0.001)
    path, ticks = tmp_path / "heartbeat", [1]
    beating = asyncio.create_task(health.keep_beating(path, lambda: ticks[0]))
    await until(lambda: health.is_alive(path))
    os.utime(path, (0, 0))
    await asyncio.sleep(0.05)
    assert not health.is_alive(path)
    ticks[0] += 1
    await until(lambda: health.is_alive(path))
    beating.cancel()


@pytest.fixture
async def worker():
    async with contextlib.aclosing(Worker()) as worker:
        yield worker


async def test_closing_the_worker_does_not_wait_for_its_job_and_leaves_no_process(worker):
    pid = await worker.call(os.getpid)
    job = asyncio.create_task(worker.call(time.sleep, 60))
    await asyncio.sleep(0.1)
    await asyncio.wait_for(worker.aclose(), 30)
    with pytest.raises(ChildProcessError):
        await job
    assert pid not in [child.pid for child in multiprocessing.active_children()]


async def test_a_worker_that_dies_fails_only_the_job_that_it_had(worker):
    with pytest.raises(ChildProcessError):
        await worker.call(os._exit, 1)
    assert await worker.call(int, "7") == 7


async def test_a_room_gets_a_new_map_each_round_from_the_worker_and_never_waits_for_one(worker):
    first = host_generated("island", 0)
    match = new_match(policy={"fresh_map": worker.fresh_map}, maps={first.name: first})
    assert match.island.hosted_map is first
    played = {first.digest}
    for _ in range(2):
        await worker.call(int)  # It takes its jobs in turn, so by now the map has been made.
        await asyncio.sleep(0.1)
        await worker.call(int)
        run_to(match, "fight")
        played.add(match.island.hosted_map.digest)
        kill(match, 1)
    assert (len(played), match.settings.map) == (3, "Random island")
