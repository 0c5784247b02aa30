"""Put requests to Rollwright, through its public names only.

A request is a Python expression. Those of one script run in order, in a copy of `files/`, and
share the names in `_names` and any that they bind with `:=`.
"""

import csv
import io
import json
import os
import shlex
import shutil
import subprocess
import sys
from contextlib import ExitStack, contextmanager
from datetime import datetime
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

import httpx
import pytest

import rollwright
from rollwright.cli import main

from .keeping import MASK, kept

HERE = Path(__file__).parent
SOURCE = Path(rollwright.__file__).resolve().parents[1]
WORDED_COLUMNS = {"time", "title", "explanation", "changes", "refused"}
BRIEF = ("kind", "request", "sides", "result", "changes")
SECRETS = ("rustjaw", "lodger", "raiders", "pump house", "ambush", "traitor")


def script(name):
    lines = (HERE / "requests" / f"{name}.txt").read_text(encoding="utf-8").splitlines()
    return [line for line in lines if line and not line.startswith("#")]


def scripts():
    return sorted(path.stem for path in (HERE / "requests").glob("*.txt"))


def answers(requests):
    with _scratch_folder(), ExitStack() as stack:
        names = _names(stack)
        return [_answer(request, names) for request in requests]


def _answer(request, names):
    try:
        return kept(eval(request, names))
    except rollwright.RollwrightError as error:
        return kept(error)
    except Exception as error:  # Never recorded, so it shows as a difference.
        return {"crashed": repr(error)}


@contextmanager
def _scratch_folder():
    with (
        TemporaryDirectory(ignore_cleanup_errors=True) as folder,
        pytest.MonkeyPatch.context() as patches,
    ):
        shutil.copytree(HERE / "files", folder, dirs_exist_ok=True)
        patches.chdir(folder)
        for setting in [name for name in os.environ if name.startswith("ROLLWRIGHT_")]:
            patches.delenv(setting)
        patches.setenv("ROLLWRIGHT_WHO", "Kit")
        yield


def _names(stack):
    def start(game, path="ours.rollwright", **settings):
        return stack.enter_context(rollwright.Campaign.create(path, game, who="Kit", **settings))

    return {
        **{name: getattr(rollwright, name) for name in rollwright.__all__},
        "Path": Path,
        "datetime": datetime,
        "game": lambda name: import_module(f"rollwright.games.{name}"),
        "start": start,
        "reopen": lambda path, **more: stack.enter_context(rollwright.Campaign(path, **more)),
        "serve": lambda *words: stack.enter_context(served(*words)),
        "run": run,
        "read": lambda path: parsed(Path(path).read_text("utf-8"), Path(path).suffix),
        "members": lambda of, names: {name: getattr(of, name) for name in names.split()},
        "ids": lambda entries: [one["id"] for one in kept(entries)],
        "brief": lambda entries: [{key: one[key] for key in BRIEF} for one in kept(entries)],
        "model": lambda **setup: stack.enter_context(model(**setup)),
        "raised": raised,
        "parsed": parsed,
        "StringIO": io.StringIO,
        "types": lambda answer: types(kept(answer)),
    }


def raised(act, *arguments, **options):
    with pytest.raises(rollwright.RollwrightError) as caught:
        act(*arguments, **options)
    return caught.value


def types(value):
    """For dice that can't be fixed: only the keys, and the types of their values."""
    if isinstance(value, dict):
        return {key: types(part) for key, part in value.items()}
    return [types(part) for part in value[:1]] if isinstance(value, list) else type(value).__name__


def parsed(text, form):
    """The data in a text. One that is laid out for people has none that is promised."""
    if text and "json" in form:
        return json.loads(text)
    if "csv" in form or "tsv" in form:
        lines = io.StringIO(text.removeprefix("\ufeff"))
        header, *rows = csv.reader(lines, delimiter="," if "csv" in form else "\t")
        worded = [column in WORDED_COLUMNS for column in header]
        return [header] + [
            [MASK if masked else cell for masked, cell in zip(worded, row, strict=True)]
            for row in rows
        ]
    return text and MASK


def run(line, stdin="", form=""):
    """A command. `form` is that of its output, if it is data but has no `--json`."""
    out, err = (io.TextIOWrapper(io.BytesIO(), "utf-8", write_through=True) for _ in range(2))
    argv = ["rollwright", *shlex.split(line)]
    with patch.multiple("sys", argv=argv, stdin=io.StringIO(stdin), stdout=out, stderr=err):
        try:
            status = main()
        except SystemExit as stop:
            status = stop.code
    out, err = (stream.buffer.getvalue().decode() for stream in (out, err))
    if "--json" not in argv:
        return {"status": status or 0, "out": parsed(out, form)}
    errors = [json.loads(line) for line in err.splitlines() if line.startswith("{")]
    return {"status": status or 0, "out": list(map(json.loads, out.splitlines())), "err": errors}


@contextmanager
def served(*words):
    command = [sys.executable, "-m", "rollwright", "serve", "--port=0", "--no-browser", "--json"]
    settings = {**os.environ, "PYTHONPATH": str(SOURCE)}
    with subprocess.Popen([*command, *words], stdout=subprocess.PIPE, env=settings) as process:
        try:
            links = json.loads(process.stdout.readline())
            with httpx.Client(base_url=links["url"], timeout=60, trust_env=False) as client:
                yield Served(client, links)
        finally:
            process.terminate()


@contextmanager
def model(campaign=None):
    """Gives a function that calls a tool of `rollwright mcp`, for its structured content."""
    from anyio.from_thread import start_blocking_portal
    from mcp import Client, StdioServerParameters, stdio_client

    words = ["-m", "rollwright", "mcp", *(["--campaign", campaign] if campaign else [])]
    settings = {**os.environ, "PYTHONPATH": str(SOURCE)}
    server = StdioServerParameters(command=sys.executable, args=words, env=settings)
    with (
        start_blocking_portal() as portal,
        portal.wrap_async_context_manager(Client(stdio_client(server))) as client,
    ):
        yield lambda tool, /, **given: portal.call(client.call_tool, tool, given).structured_content


class Served:
    """A running table. A route is written `POST /api/roll`, and keywords make the JSON body."""

    def __init__(self, client, links):
        self.client, self.links = client, links

    def referee(self, route, **more):
        return self.send(self.links["referee_token"], route, **more)

    def player(self, route, **more):
        return self.send(self.links["player_token"], route, **more)

    def send(self, token, route, headers=(), content=None, **body):
        headers = {**({"Authorization": f"Bearer {token}"} if token else {}), **dict(headers)}
        reply = self.client.request(
            *route.split(), headers=headers, content=content, json=body or None
        )
        media = reply.headers.get("content-type", "").split(";")[0]
        answer = {"status": reply.status_code, "type": media, "body": parsed(reply.text, media)}
        if token != self.links["referee_token"]:  # Wording may change, but never to tell a secret.
            said, heard = str(body).lower(), reply.text.lower()
            answer["secrets"] = [word for word in SECRETS if word in heard and word not in said]
        return answer

    def events(self, role, count, query="", headers=()):
        """The first so many events of a stream."""
        headers = {"Authorization": f"Bearer {self.links[f'{role}_token']}", **dict(headers)}
        heard, event = [], {}
        with self.client.stream("GET", f"/api/events{query}", headers=headers) as reply:
            for line in reply.iter_lines():
                field, _, value = line.partition(": ")
                if field in ("event", "id", "data"):
                    event[field] = json.loads(value) if field == "data" else value
                elif not line and event:
                    heard.append(event)
                    event = {}
                if len(heard) == count or line.startswith(":"):  # A comment follows a long quiet.
                    break
        return heard
