"""Install the package as users do, into a clean environment each time, and use it there.

It goes every way, with each extra and with none, unless some are named. `git` installs what is
committed.
"""

import argparse
import asyncio
import json
import os
import runpy
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from subprocess import PIPE
from tempfile import TemporaryDirectory
from urllib.request import ProxyHandler, Request, build_opener

ROOT = Path(__file__).resolve().parents[1]
WAYS = ("wheel", "sdist", "git")
NEEDS = {"plot": ("odds", "2d6", "--output=odds.png"), "discord": ("discord",), "mcp": ("mcp",)}
# The bot as it is installed, but talking to the tests' stand-in for Discord.
POINTED = """
import sys, yarl, discord.gateway, discord.http
discord.http.Route.BASE = sys.argv.pop(1)
discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(sys.argv.pop(1))
from rollwright.cli import main
main()
"""


def run(*command: object, cwd: Path, status: int = 0) -> subprocess.CompletedProcess[str]:
    words = list(map(str, command))
    ran = subprocess.run(words, cwd=cwd, input="", capture_output=True, encoding="utf-8")
    if ran.returncode != status:
        sys.exit(f"{' '.join(words)} ended with {ran.returncode}:\n{ran.stdout}{ran.stderr}")
    return ran


def expect(what: str, found: object, wanted: object) -> None:
    if found != wanted:
        sys.exit(f"{what}: expected {wanted!r}, but found {found!r}.")


def source(way: str, folder: Path) -> str:
    """As a URL."""
    if way == "git":  # After a package's name, an older pip refuses a URL with no host.
        return ROOT.as_uri().replace("file:///", "git+file://localhost/")
    # With no flag, `build` makes the sdist and then the wheel from that, so both are checked.
    run(sys.executable, "-m", "build", "--outdir", folder, ROOT, cwd=folder)
    return next(folder.glob("*.whl" if way == "wheel" else "*.tar.gz")).as_uri()


class Installation:
    def __init__(self, url: str, extra: str, folder: Path) -> None:
        run(sys.executable, "-m", "venv", "clean", cwd=folder)
        programs = folder / "clean" / ("Scripts" if os.name == "nt" else "bin")
        self.folder = folder
        self.python, self.rollwright = programs / "python", programs / "rollwright"
        name = "rollwright" if extra == "none" else f"rollwright[{extra}]"
        run(self.python, "-m", "pip", "install", f"{name} @ {url}", cwd=folder)

    def run(self, *arguments: str, status: int = 0) -> subprocess.CompletedProcess[str]:
        return run(self.rollwright, *arguments, cwd=self.folder, status=status)

    def answer(self, *arguments: str) -> dict:
        return json.loads(self.run(*arguments, "--json").stdout)


def use_alone(installed: Installation) -> str:
    answer, folder = installed.answer, installed.folder
    version = run(installed.python, "-m", "rollwright", "--version", cwd=folder).stdout
    expect("--version", version[:11], "rollwright ")
    expect("roll", answer("roll", "olde.check stat=9 hard", "--faces=4,5")["success"], True)
    expect("odds", answer("odds", "olde.check stat=9 hard")["odds"][0]["probability"], "18/25")
    expect("simulate", answer("simulate", "2d6", "-n1000")["n"], 1000)
    installed.run("new", "mine.py")
    installed.run("check", "mine.toml", "--load=mine.py")
    installed.run("campaign", "new", "ours", "--game=exp-classic")
    serve = [installed.rollwright, "serve", "--campaign=ours", "--port=0", "--no-browser", "--json"]
    with subprocess.Popen(serve, cwd=folder, stdout=PIPE) as server:
        try:
            visit(json.loads(server.stdout.readline()))
        finally:
            server.terminate()
    for extra, arguments in NEEDS.items():
        said = installed.run(*arguments, status=2).stderr
        advice = (str(installed.python), " -m pip install ", f'".[{extra}]"')
        expect(f"What `{said}` leaves out", [part for part in advice if part not in said], [])
    return "it rolls, gives odds, serves the page, and says how to add each extra"


def visit(links: dict) -> None:
    def fetch(path: str, body: bytes | None = None) -> bytes:
        token = {"Authorization": f"Bearer {links['referee_token']}"}
        with build_opener(ProxyHandler({})).open(
            Request(links["url"] + path, body, token)
        ) as reply:
            return reply.read()

    page = ROOT / "src" / "rollwright" / "web" / "page"
    expect("the page", fetch("/"), (page / "index.html").read_bytes())
    for file in (file for file in page.rglob("*") if file.is_file()):
        expect(file.name, fetch(f"/page/{file.relative_to(page).as_posix()}"), file.read_bytes())
    expect("OpenAPI", "roll" in json.loads(fetch("/openapi.json"))["components"]["schemas"], True)
    fetch("/api/party/example", b"")
    rolled = json.loads(fetch("/api/roll", b'{"request": "attribute myra dex", "faces": [1]}'))
    expect("a roll over HTTP", rolled["outcome"], "critical-success")
    expect("odds over HTTP", json.loads(fetch("/api/odds", b'{"request": "2d6"}'))["mean"], 7)


def use_plot(installed: Installation) -> str:
    installed.run(*NEEDS["plot"])
    expect("the chart", (installed.folder / "odds.png").read_bytes()[:4], b"\x89PNG")
    return "it draws a chart"


def use_mcp(installed: Installation) -> str:
    from mcp import Client, StdioServerParameters, stdio_client

    async def ask() -> None:
        server = StdioServerParameters(command=str(installed.rollwright), args=["mcp"])
        async with asyncio.timeout(120), Client(stdio_client(server)) as client:
            rolled = await client.call_tool("roll", {"request": "2d6+3", "faces": [4, 5]})
            expect("a roll over MCP", rolled.structured_content["outcome"], 12)
            odds = await client.call_tool("odds", {"request": "2d6"})
            expect("odds over MCP", odds.structured_content["mean"], 7)

    asyncio.run(ask())
    return "it rolls and gives odds to an MCP client"


def use_discord(installed: Installation) -> str:
    stand_in = runpy.run_path(str(ROOT / "tests" / "discord_bot" / "stand_in.py"))

    async def ask() -> None:
        await (discord := stand_in["StandIn"]()).open()
        bot = await asyncio.create_subprocess_exec(
            *(installed.python, "-c", POINTED, discord.api, discord.gateway, "discord", "--data=."),
            cwd=installed.folder,
            env={**os.environ, "DISCORD_TOKEN": stand_in["TOKEN"]},
            stdout=PIPE,
        )
        try:
            await asyncio.wait_for(bot.stdout.readuntil(b"stops the bot."), 120)
            kit = stand_in["Person"](101, "Kit")
            for name, request, shown in (("roll", "d1+6", "**7**"), ("odds", "2d6", "16.67%")):
                asked = await discord.command(kit, name, request=request)
                with suppress(TimeoutError):
                    await stand_in["until"](lambda a=asked, text=shown: text in a.text, 120)
                expect(f"`{asked.text}` has {shown}", shown in asked.text, True)
        finally:
            bot.terminate()
            await bot.wait()
            await discord.close()

    asyncio.run(ask())
    return "it rolls and gives odds in a stand-in for Discord"


USES = {"none": use_alone, "plot": use_plot, "discord": use_discord, "mcp": use_mcp}


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/installs", description=__doc__)
    parser.add_argument("ways", nargs="*", metavar="WAY", help=", ".join(WAYS))
    parser.add_argument("--extra", action="append", choices=USES)
    asked = parser.parse_args()
    if unknown := set(asked.ways) - set(WAYS):
        parser.error(f"{unknown.pop()} is not one of {', '.join(WAYS)}")
    for way in asked.ways or WAYS:
        with TemporaryDirectory() as built:
            url = source(way, Path(built))
            for extra in asked.extra or USES:
                with TemporaryDirectory() as folder:
                    done = USES[extra](Installation(url, extra, Path(folder).resolve()))
                print(f"From the {way}, extra {extra}: {done}.", flush=True)


if __name__ == "__main__":
    main()
