"""What might stall a shared table: listeners, other writers, house rules, and sheer size.

Every table has eight players of their own, and the first of them makes the rolls that are timed.
"""

import json
import socket
import subprocess
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress
from http.client import HTTPConnection, HTTPResponse
from itertools import cycle, islice
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter, sleep
from typing import Any

from campaign import filled
from serving import ROLLWRIGHT, megabytes, seated, served, workers
from timing import milliseconds, verdict

from rollwright import Campaign, Roller, RollwrightError

QUICK = 0.25  # The seconds that a roll at the table may take, at worst.
GROWTH = 2  # What "costs no more" allows, for noise.
PAUSE = 0.02  # Between one client's rolls, to stay within the server's rate.
ENDLESS = "from rollwright import *\n@rule\ndef spin(dice: Dice) -> int:\n    while True: pass\n"


class Player:
    def __init__(self, links: dict[str, Any], token: str) -> None:
        self._address = "127.0.0.1", int(links["url"].rpartition(":")[2])
        self._authorization = f"Bearer {token}"

    def ask(self, route: str, body: object = None) -> HTTPResponse:
        connection = HTTPConnection(*self._address, timeout=60)
        headers = {"Authorization": self._authorization, "Connection": "close"}
        method, text = ("POST", json.dumps(body)) if body else ("GET", None)
        connection.request(method, f"/api/{route}", text, headers)
        return connection.getresponse()

    def roll(self, request: str = "d20") -> int:
        """Its entry's id."""
        return json.load(self.ask("roll", {"request": request}))["id"]

    def waits(self, goes_on: Callable[[], bool]) -> list[float]:
        """The time of one roll after another."""
        times = []
        while goes_on():
            times.append(timed(self.roll))
            sleep(PAUSE)
        return times

    def stall(self) -> socket.socket:
        """Ask for every event, and read none."""
        listener = socket.create_connection(self._address)
        headers = f"Host: 127.0.0.1\r\nAuthorization: {self._authorization}\r\n"
        listener.sendall(f"GET /api/events?after=0 HTTP/1.1\r\n{headers}\r\n".encode())
        return listener


def timed(work: Callable[[], object]) -> float:
    start = perf_counter()
    work()
    return perf_counter() - start


def hear(events: HTTPResponse, number: int) -> None:
    assert f"id: {number}\n".encode() in events


def quick(what: str, waits: list[float], most: float = QUICK) -> bool:
    figure = f"{milliseconds(max(waits))} ms at worst, median {milliseconds(median(waits))}"
    return verdict(f"{what}, a roll takes under {most * 1000:,.0f} ms", figure, max(waits) < most)


def no_dearer(what: str, small: list[float], large: list[float]) -> bool:
    less, more = median(small), median(large)
    figure = f"{milliseconds(more)} ms against {milliseconds(less)}"
    return verdict(f"{what} costs at most {GROWTH} times", figure, more <= less * GROWTH)


def stalled_listeners(path: Path) -> list[bool]:
    with Campaign.create(path, "exp-classic") as campaign:
        tokens = seated(campaign)
        for _ in range(100):
            campaign.roll("1000d6")
    with served(path) as (links, server), ExitStack() as listeners:
        player, *_ = everyone = [Player(links, one) for one in (*tokens, links["player_token"])]
        player.roll()
        for one in islice(cycle(everyone), 200):
            listeners.enter_context(one.stall())
        end = perf_counter() + 4
        waits = player.waits(lambda: perf_counter() < end)
        peak = sum(megabytes(pid, "VmHWM") for pid in (server, *workers(server)))
    what = "with 200 listeners stalled behind 100 rolls of 1000d6"
    return [verdict(f"{what}, under 200 MB", f"{peak:.0f} MB", peak < 200), quick(what, waits)]


def greedy_writer(path: Path) -> list[bool]:
    with Campaign.create(path, "exp-classic") as campaign:
        token, *_ = seated(campaign)
    command = [*ROLLWRIGHT, "roll", "d6", "--times=8000", "--campaign", str(path)]
    with served(path) as (links, _):
        player = Player(links, token)
        player.roll()
        with subprocess.Popen(command, stdout=subprocess.DEVNULL) as writer:
            waits = player.waits(lambda: writer.poll() is None)
        assert writer.returncode == 0
        with closing(player.ask("events")) as events:
            lag = timed(lambda: hear(events, player.roll()))
    return [
        quick("beside `roll d6 --times 8000`", waits),
        verdict("the next roll is heard within a second", f"{milliseconds(lag)} ms", lag < 1),
    ]


def endless_rule(path: Path) -> list[bool]:
    with Campaign.create(path, "exp-classic") as campaign:
        token, *_ = seated(campaign)
    (house := path.with_name("house.py")).write_text(ENDLESS)
    with served(path, "--load", str(house)) as (links, _), ThreadPoolExecutor(1) as other:
        player = Player(links, token)
        spinning = other.submit(player.ask, "roll", {"request": "spin"})
        waits = player.waits(lambda: not spinning.done())
        assert json.load(spinning.result())["error"]["code"] == "broken-rule"
    return [quick("beside an endless house rule", waits, 2)]


def large_party(path: Path) -> list[bool]:
    """From a player's roll until she hears it. They take turns, so that noise hits both."""
    times: dict[int, list[float]] = {5: [], 3_000: []}
    with ExitStack() as stack:
        tables = {}
        for size in times:
            with Campaign.create(file := path.with_suffix(f".{size}"), "exp-classic") as campaign:
                rows = "".join(f"Guard {n},12,30,{n == 0}\n" for n in range(size))
                campaign.import_party(f"name,dex,hps,hidden\n{rows}".encode(), file="party.csv")
                campaign.save_request("stab", "d4")
                token, *_ = seated(campaign)
            player = Player(stack.enter_context(served(file))[0], token)
            tables[size] = player, stack.enter_context(player.ask("events"))
        for _ in range(60):
            for size, (player, events) in tables.items():
                start = perf_counter()
                hear(events, player.roll())
                times[size].append(perf_counter() - start)
                sleep(PAUSE / 2)
    return [no_dearer("a d20 in a party of 3,000, beside one of 5,", *times.values())]


def whole_log(path: Path) -> list[bool]:
    with filled(path, 9_999) as campaign:  # Her private roll makes up the number.
        token, *_ = seated(campaign)
    peaks = []
    with served(path) as (links, server):
        for last in (1_000, 1_000_000):
            entries = json.load(Player(links, token).ask(f"log?last={last}"))
            assert len(entries) == min(last, 10_000)
            peaks.append(megabytes(server, "VmHWM"))
    target = "`last=1000000` of 10,000 entries takes at most a tenth more memory than `last=1000`"
    figure = f"{peaks[1]:.0f} MB against {peaks[0]:.0f}"
    return [verdict(target, figure, peaks[1] <= peaks[0] * 1.1)]


def search_for_nobody(path: Path) -> list[bool]:
    with filled(path, 3_000) as campaign:
        token, *_ = seated(campaign)
    with served(path) as (links, _), ThreadPoolExecutor(1) as other:
        player = Player(links, token)
        player.roll()
        search = other.submit(player.ask, "log?character=nobody")
        sleep(PAUSE)
        wait = timed(player.roll)
        assert search.result().status == 422
    return [quick("beside a player's search of 3,000 entries for a name that none has", [wait])]


def many_undos(path: Path) -> list[bool]:
    with Campaign.create(path, "exp-classic") as campaign:
        seated(campaign)
        for _ in range(500):
            campaign.roll("d6")
        times = [timed(campaign.undo) for _ in range(500)]
    return [no_dearer("the 500th undo in a row, beside the first,", times[:20], times[-20:])]


def long_simulation(_: Path) -> list[bool]:
    start = perf_counter()
    with suppress(RollwrightError):
        Roller(budget=1).simulate("exp-classic.recovery-time hps=1 con=1", 100_000)
    taken = perf_counter() - start
    return [verdict("a simulation with a budget of 1 s ends within 2", f"{taken:.1f} s", taken < 2)]


CASES = (
    *(stalled_listeners, greedy_writer, endless_rule),
    *(large_party, whole_log, search_for_nobody, many_undos, long_simulation),
)


def run() -> bool:
    if sys.platform != "linux":
        print("\nThe benchmark of stalls reads memory from /proc, so it runs only on Linux.")
        return True
    print("\nWhat might stall a table", flush=True)
    with TemporaryDirectory() as folder:
        met = [one for case in CASES for one in case(Path(folder, case.__name__))]
    return all(met)
