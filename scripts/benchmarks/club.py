"""A club's server: many tables of six on one Postgres, against one table alone; and two workers against one."""

import json
import os
import re
import selectors
import statistics
import time
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import cycle
from pathlib import Path
from typing import Any

from scripts import postgres
from scripts.benchmarks.tables import demo_table, prepare
from scripts.server import Site
from scripts.visitor import Visitor

TABLES = 100
EVERY = 20  # seconds between a table's actions
ROUNDS = 2
Deeds = list[tuple[str, dict[str, str]]]
SAVES: Deeds = [("roll-save", {"save": "warding"})]
WOUNDS: Deeds = [("change-hp", {"way": "lose"}), ("change-hp", {"way": "regain"})]


def run() -> None:
    if not (tools := postgres.binaries()):
        print("The club needs Postgres.")
        return
    print("Times run from its sending; p50 / p95 in ms.")
    with postgres.cluster(tools, durable=True) as url, demo_table(url, days=6) as (site, _):
        tables = json.loads(prepare(site, "tables", TABLES))
        print("Every seat fetches what has changed on its page, as a browser does.")
        for workers, name, deeds in ((1, "saves", SAVES), (1, "wounds", WOUNDS), (2, "wounds", WOUNDS)):
            print(f"With --workers {workers}, and only {name}:")
            if workers > 1:
                site.stop()
                site.start("--workers", str(workers))
            else:
                _Evening(site, tables[:1], deeds).play(30, 0.6)
            _Evening(site, tables, deeds, warming=2 * workers - 1).play(ROUNDS * TABLES, EVERY / TABLES)


class _Evening:
    def __init__(self, site: Site, tables: list[dict[str, Any]], deeds: Deeds, warming: int = 1) -> None:
        self.site, self.tables = site, tables
        self.seats = [
            [(Visitor.resumed(site.port, each["home"], session), page) for session, page in each["seats"]]
            for each in tables
        ]
        self.has: dict[Visitor, str] = {}
        self.turns = [cycle(deeds) for _ in tables]
        # Everyone has their page open before the evening is timed, and each worker is likely to have drawn it.
        with ThreadPoolExecutor(4) as pool:
            list(pool.map(lambda seat: self._fetch(*seat), [seat for each in self.seats for seat in each] * warming))
        self.sent = [0.0] * len(tables)
        self.heard: dict[int, int] = {}
        self.times: dict[str, list[float]] = {"reply": [], "event": [], "page": []}

    def play(self, actions: int, gap: float) -> None:
        jobs: list[Future[bool]] = []
        memory = []
        with selectors.DefaultSelector() as selector, ThreadPoolExecutor(32) as pool, ThreadPoolExecutor(32) as hands:
            for number, seats in enumerate(self.seats):
                for seat in seats:
                    stream = seat[0].stream()
                    self.heard[stream.fileno()] = int((stream.readline() + stream.readline())[6:])
                    selector.register(stream, selectors.EVENT_READ, (number, *seat))
            owed = 6 * actions + sum(self.heard.values())
            began = time.perf_counter()
            for count in range(actions + int(5 / gap)):  # and five seconds more, for stragglers
                if count < actions:
                    jobs.append(hands.submit(self._act, count % len(self.tables)))
                if count % (actions // 3) == 0:
                    memory.append(_memory(self.site))
                while (left := began + (count + 1) * gap - time.perf_counter()) > 0:
                    jobs += [
                        pool.submit(self._refresh, *key.data) for key, _ in selector.select(left) if self._moved(key)
                    ]
            for key in selector.get_map().values():
                key.fileobj.close()  # type: ignore[union-attr]
        errors, lost = (
            sum(bool(job.exception()) or not job.result() for job in jobs),
            owed - sum(self.heard.values()),
        )
        spread = "  ".join(
            f"{name} {1000 * statistics.median(t):.0f} / {1000 * statistics.quantiles(t, n=20)[-1]:.0f}"
            for name, t in self.times.items()
            if t
        )
        print(
            f"{len(self.tables):3} tables, {len(self.heard):3} streams, {actions} actions: {spread}; "
            f"{errors} errors, {lost} events lost; MB {memory}"
        )

    def _moved(self, key: selectors.SelectorKey) -> bool:
        counters = [int(each) for each in re.findall(rb"data: (\d+)", os.read(key.fd, 4096))]
        if not counters or counters[-1] == self.heard[key.fd]:
            return False  # a heartbeat
        self.heard[key.fd] = counters[-1]
        self.times["event"].append(time.perf_counter() - self.sent[key.data[0]])
        return True

    def _act(self, number: int) -> bool:
        self.sent[number] = time.perf_counter()
        action, fields = next(self.turns[number])
        status, _ = self.seats[number][0][0].again().do(action, hero=self.tables[number]["hero"], **fields)
        self.times["reply"].append(time.perf_counter() - self.sent[number])
        return status == 200

    def _refresh(self, number: int, visitor: Visitor, page: str) -> bool:
        self._fetch(visitor, page)
        self.times["page"].append(time.perf_counter() - self.sent[number])
        return True

    def _fetch(self, visitor: Visitor, page: str) -> None:
        self.has[visitor] = visitor.again().refresh(visitor.home + page, self.has.get(visitor, ""))


def _memory(site: Site) -> int:
    """Resident, in MB. Only Linux says."""
    status = Path(f"/proc/{site.process.pid if site.process else 0}/status")
    return int(re.findall(r"VmRSS:\s*(\d+)", status.read_text())[0]) // 1024 if status.exists() else 0
