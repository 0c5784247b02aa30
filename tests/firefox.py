"""A fresh Firefox, driven through Marionette, which is built into it."""

import json
import shutil
import socket
import subprocess
import time
from contextlib import contextmanager

PROGRAM = shutil.which("firefox") or shutil.which("firefox-esr")
_PREFERENCES = {"marionette.port": 0, "network.dns.disabled": True}  # It has no one to call.
_PATIENCE = 90


def until(find):
    deadline = time.monotonic() + _PATIENCE
    while not (found := find()):
        assert time.monotonic() < deadline, "Firefox never showed it."
        time.sleep(0.1)
    return found


class Firefox:
    def __init__(self, stream):
        self._stream = stream
        self._read()
        self.do("NewSession")

    def _read(self):
        length = b"".join(iter(lambda: self._stream.read(1) or b":", b":"))
        return json.loads(self._stream.read(int(length)))

    def do(self, command, **options):
        message = json.dumps([0, 1, f"WebDriver:{command}", options]).encode()
        self._stream.write(b"%d:%s" % (len(message), message))
        self._stream.flush()
        _, _, error, result = self._read()
        assert error is None, error
        return result.get("value")

    def text(self, selector):
        script = "return document.querySelector(arguments[0])?.textContent"
        return self.do("ExecuteScript", script=script, args=[selector]) or ""  # Also mid-reload.

    def expect(self, selector, words):
        until(lambda: words in self.text(selector))

    def element(self, using, value):
        (found,) = self.do("FindElement", using=using, value=value).values()
        return found

    def type(self, selector, keys):
        self.do("ElementSendKeys", id=self.element("css selector", selector), text=keys)

    def tap(self, name):
        self.do("ElementClick", id=self.element("xpath", f"//button[.='{name}']"))


@contextmanager
def firefox(profile):
    profile.mkdir()
    lines = (f"user_pref({json.dumps(k)}, {json.dumps(v)});\n" for k, v in _PREFERENCES.items())
    (profile / "user.js").write_text("".join(lines), encoding="utf-8")
    command = [PROGRAM, "--headless", "--marionette", "--no-remote", "--profile", profile]
    port_file = profile / "MarionetteActivePort"
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        try:
            port = int(until(lambda: port_file.exists() and port_file.read_bytes()))
            with (
                socket.create_connection(("127.0.0.1", port), _PATIENCE) as connection,
                connection.makefile("rwb") as stream,
            ):
                yield Firefox(stream)
        finally:
            process.terminate()
