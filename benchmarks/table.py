"""A busy table on loopback: 50 listeners, 50 rolls a second for a minute, and heavy odds.

They are eight players with links and logs of their own, and the shared link.
"""

import asyncio
import json
import re
import sys
from contextlib import suppress
from itertools import cycle
from pathlib import Path
from statistics import quantiles
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import Any

from serving import megabytes, seated, served, workers
from timing import milliseconds, table, verdict

from rollwright import Campaign

LISTENERS, RATE, SECONDS = 50, 50, 60
REQUESTS = ("attribute myra dex hard", "4d6kh3", "save-toxin gruff intensity=9", "d20+@myra.dex")
# The first takes seconds and gives megabytes, and the second runs until the budget stops it.
HEAVY = ("3000d6", "exp-classic.competition scores=" + ",".join(map(str, range(1, 61))))
_ROLL = re.compile(rb'"request": "[^"]* # (\d+)"')


class Load:
    def __init__(self, links: dict[str, Any], server: int, tokens: list[str]) -> None:
        self._links, self._server = links, server
        self._tokens = cycle([*tokens, links["player_token"]])
        self._all_listen = asyncio.Barrier(LISTENERS + 1)
        self.sent: dict[int, float] = {}
        self.heard: list[list[tuple[int, float]]] = [[] for _ in range(LISTENERS)]
        self.memory: list[tuple[float, float]] = []
        self.heavy: list[float] = []

    async def run(self) -> None:
        background = [asyncio.create_task(self._listen(heard)) for heard in self.heard]
        await self._all_listen.wait()
        background += [asyncio.create_task(work) for work in (self._ponder(), self._weigh())]
        await asyncio.sleep(1)
        start, rolls = perf_counter(), []
        for number in range(RATE * SECONDS):
            # Timed from when it was due, so that a slow server can't hide by slowing the sender.
            self.sent[number] = start + number / RATE
            await asyncio.sleep(self.sent[number] - perf_counter())
            body = {"request": f"{REQUESTS[number % len(REQUESTS)]} # {number}"}
            rolls.append(asyncio.create_task(self._post("roll", body)))
        assert set(await asyncio.gather(*rolls)) == {200}
        await asyncio.sleep(1)
        for task in background:
            task.cancel()
            with suppress(asyncio.CancelledError):
                await task

    async def _open(self, line: str, body: str = "") -> Any:
        port = int(self._links["url"].rpartition(":")[2])
        reader, writer = await asyncio.open_connection("127.0.0.1", port, limit=1 << 20)
        writer.write(
            f"{line} HTTP/1.1\r\nHost: 127.0.0.1:{port}\r\nConnection: close\r\n"
            f"Authorization: Bearer {next(self._tokens)}\r\n"
            f"Content-Length: {len(body)}\r\n\r\n{body}".encode()
        )
        return reader, writer

    async def _post(self, route: str, body: dict[str, str]) -> int:
        reader, writer = await self._open(f"POST /api/{route}", json.dumps(body))
        reply = await reader.read()
        writer.close()
        return int(reply[9:12])

    async def _listen(self, heard: list[tuple[int, float]]) -> None:
        reader, writer = await self._open("GET /api/events")
        try:
            await reader.readuntil(b"event: state")
            await self._all_listen.wait()
            async for line in reader:
                if found := _ROLL.search(line):
                    heard.append((int(found[1]), perf_counter()))
        finally:
            writer.close()

    async def _ponder(self) -> None:
        while True:
            for request in HEAVY:
                start = perf_counter()
                assert await self._post("odds", {"request": request}) in (200, 422)
                self.heavy.append(perf_counter() - start)

    async def _weigh(self) -> None:
        while True:
            await asyncio.sleep(0.25)
            with suppress(OSError, IndexError):  # A worker has just ended.
                theirs = sum(map(megabytes, workers(self._server)))
                self.memory.append((megabytes(self._server), theirs))


def run() -> bool:
    if sys.platform != "linux":
        print("\nThe table's benchmark reads memory from /proc, so it runs only on Linux.")
        return True
    with TemporaryDirectory() as folder:
        path = Path(folder, "busy.rollwright")
        with Campaign.create(path, "exp-classic") as campaign:
            campaign.import_example_party()
            tokens = seated(campaign)
        with served(path) as (links, server):
            load = Load(links, server, tokens)
            asyncio.run(load.run())
    whole = sum(sorted(number for number, _ in heard) == list(load.sent) for heard in load.heard)
    waits = [time - load.sent[number] for heard in load.heard for number, time in heard]
    cuts = quantiles(waits, n=100)
    third = len(load.memory) // 3
    middle, late = (max(own for own, _ in load.memory[n * third :][:third]) for n in (1, 2))
    peak = max(map(sum, load.memory))
    table(
        f"The table: {LISTENERS} listeners, {len(load.sent):,} rolls, and heavy odds for "
        f"{sum(load.heavy):.0f} s in {len(load.heavy)} requests",
        ["", "median", "95%", "99%", "worst"],
        [["Roll to listener, ms", *map(milliseconds, (cuts[49], cuts[94], cuts[98], max(waits)))]],
    )
    met = [
        verdict("every listener has every roll once", f"{whole} listeners", whole == LISTENERS),
        verdict("95th percentile under 100 ms", f"{milliseconds(cuts[94])} ms", cuts[94] < 0.1),
        verdict("server's memory flat", f"{middle:.0f} MB, then {late:.0f}", late < middle * 1.05),
        verdict("under 200 MB with its workers", f"{peak:.0f} MB", peak < 200),
    ]
    return all(met)
