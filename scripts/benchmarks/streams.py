"""How long an action takes to reach every open stream, against how long it takes to answer."""

import os
import selectors
import statistics
import time
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPResponse
from pathlib import Path

import psycopg

from scripts.benchmarks.tables import PASSWORD, databases, demo_table
from scripts.server import Site
from scripts.visitor import Visitor

ACTIONS = 100


def run() -> None:
    print(f"From sending an action to its event, with every stream at the one table. {ACTIONS} actions each; ms.")
    print("database  streams  reply p50  reply p95  event p50  event p95  ratio p95  threads  connections")
    for database, url in databases():
        with demo_table(url) as (site, _):
            for count in (10, 500):
                print(f"{database:8}  {count:7}  {_measure(site, count)}")


def _measure(site: Site, count: int) -> str:
    referee, player = (Visitor(site.port, name, PASSWORD) for name in ("referee", "player"))
    streams = [player.stream() for _ in range(count)]
    replies, events = [], []
    with selectors.DefaultSelector() as selector, ThreadPoolExecutor(1) as reader:
        for stream in streams:
            stream.readline()
            selector.register(stream, selectors.EVENT_READ)
        for _ in range(ACTIONS):
            while selector.select(0.05):  # the pause between actions; a heartbeat is not an event
                _arrivals(selector, 1)
            arrivals = reader.submit(_arrivals, selector, count)
            sent = time.perf_counter()
            referee.do("roll-dice", notation="2d6")
            replies.append(time.perf_counter() - sent)
            events += [arrival - sent for arrival in arrivals.result()]
    held = _held(site)
    _close(streams)
    (reply, slow_reply), (event, slow_event) = _percentiles(replies), _percentiles(events)
    return f"{reply:9.1f}  {slow_reply:9.1f}  {event:9.1f}  {slow_event:9.1f}  {slow_event / slow_reply:9.2f}  {held}"


def _arrivals(selector: selectors.BaseSelector, count: int) -> list[float]:
    arrivals: list[float] = []
    while len(arrivals) < count:
        ready = selector.select(10)
        if not ready:
            raise TimeoutError(f"{count - len(arrivals)} streams never had the event.")
        arrivals += [time.perf_counter()] * len(ready)
        for key, _ in ready:
            os.read(key.fd, 4096)
    return arrivals


def _percentiles(seconds: list[float]) -> tuple[float, float]:
    return 1000 * statistics.median(seconds), 1000 * statistics.quantiles(seconds, n=20)[-1]


def _held(site: Site) -> str:
    """The server's threads and database connections. Only Linux says."""
    process = Path(f"/proc/{site.process.pid if site.process else 0}")
    if not process.exists():
        return ""
    if url := site.environment["DATABASE_URL"]:
        with psycopg.connect(url) as connection:
            others = "SELECT 1 FROM pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid()"
            connections = connection.execute(others).rowcount
    else:
        connections = sum(link.resolve().suffix == ".sqlite3" for link in (process / "fd").iterdir())
    return f"{len(list((process / 'task').iterdir())):7}  {connections:11}"


def _close(streams: list[HTTPResponse]) -> None:
    for stream in streams:
        stream.close()
