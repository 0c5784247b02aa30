"""A real `rollwright serve` on loopback, and clients for it."""

import json
import signal
import subprocess
import sys
from contextlib import contextmanager

import httpx


class Served:
    """`referee` and `player` are HTTP clients with those tokens."""

    program = ("-m", "rollwright")

    def __init__(self, campaign, *arguments, port=0, env=None):
        self.campaign, self._arguments, self._env = campaign, arguments, env
        self.start(port)

    def start(self, port=None):
        """Again after `stop`, on the same port."""
        command = [sys.executable, *self.program, "serve", "--no-browser", "--json"]
        command += ["--port", self.port if port is None else port, *self._arguments]
        command += ["--campaign", self.campaign] if self.campaign else []
        self.process = subprocess.Popen(map(str, command), stdout=subprocess.PIPE, env=self._env)
        self.links = json.loads(self.process.stdout.readline())
        self.url = self.links["url"]
        self.port = int(self.url.rpartition(":")[2])
        self.referee = self.client(self.links["referee_token"])
        self.player = self.client(self.links["player_token"])

    def client(self, token=None):
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        return httpx.Client(base_url=self.url, headers=headers, timeout=60, trust_env=False)

    def stop(self, how=signal.SIGTERM):
        self.referee.close()
        self.player.close()
        self.process.send_signal(how)
        self.process.stdout.close()
        return self.process.wait(30)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()


def post(client, route, **body):
    """The JSON of a request that must succeed."""
    response = client.post(f"/api/{route}", json=body)
    assert response.status_code == 200, response.text
    return response.json()


@contextmanager
def listening(client, **options):
    """An iterator of (event, data). The first is the `state`."""

    def events(lines):
        for line in lines:
            if line.startswith("event: "):
                yield line.removeprefix("event: "), json.loads(next(lines).removeprefix("data: "))

    with client.stream("GET", "/api/events", **options) as response:
        assert response.status_code == 200
        yield events(response.iter_lines())


def next_entry(events):
    return next(data for event, data in events if event == "entry")
