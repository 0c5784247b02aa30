"""Every `console` and `pycon` block of the README and the docs runs, and prints what it shows.

A page's blocks run in order, in a folder that has a copy of examples/. In a `console` block:

- a command is `rollwright ...`, `scripts/run ...`, `echo TEXT | rollwright ...`, `cat FILE`,
  `export NAME=VALUE` or `echo $?`. Put any other command in an `sh` block, which is not run
- `...` stands for any lines, or for any text within a line
- with `--ask`, what follows each prompt's `> ` is typed in
- a command that shows no output only has to succeed

A block that opens like ```` ```python file=game.py ```` is written to that file.
"""

import doctest
import os
import re
import shlex
import shutil
import textwrap
from pathlib import Path
from unittest.mock import patch

import pytest
from command import command

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
BLOCK = re.compile(
    r"^( *)```(console|pycon|\w+ file=[\w.-]+)\n(.*?)^\1```", re.MULTILINE | re.DOTALL
)
PROMPT = re.compile(r"^(.*\b[Tt]hrow .*?>) (.*)$", re.MULTILINE)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_page(page, tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    with patch.dict(os.environ):
        check_page(page.read_text(encoding="utf-8"), page.name)


@pytest.mark.parametrize(
    "block",
    [
        "console\n$ rollwright roll d6 --faces 3\nd6   4",
        "console\n$ rollwright roll d6 --faces 3\n...\nand more",
        "console\n$ rollwright roll d6 --faces 7",
        "console\n$ make",
        "pycon\n>>> 1 + 1\n3",
    ],
)
def test_a_wrong_example_fails(block):
    with pytest.raises(AssertionError):
        check_page(f"```{block}\n```\n", "wrong.md")


def anchors(page):
    headings = re.findall(r"^#+ (.*)$", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_every_link_leads_somewhere():
    broken = []
    for page in (*PAGES, ROOT / "CONTRIBUTING.md"):
        prose = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text("utf-8"), flags=re.DOTALL)
        for link in re.findall(r"\]\((?!https?:)([^)\s]+)\)", prose):
            file, _, anchor = link.partition("#")
            target = page.parent / file if file else page
            if not target.exists() or (anchor and anchor not in anchors(target)):
                broken.append(f"{page.name}: {link}")
    assert not broken


def test_a_block_writes_its_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    check_page("```toml file=a.toml\nn = 1\n```\n", "page.md")
    assert Path("a.toml").read_text(encoding="utf-8") == "n = 1\n"


def check_page(text, name):
    names = {"__name__": "__main__"}
    for block in BLOCK.finditer(text):
        body = textwrap.dedent(block[3])
        if block[2] == "console":
            check_console(body)
        elif file := block[2].partition(" file=")[2]:
            Path(file).write_text(body, encoding="utf-8")
        else:
            names = check_python(body, names, name, text.count("\n", 0, block.start(3)))


def check_python(body, names, name, line):
    test = doctest.DocTestParser().get_doctest(body, names, name, name, line)
    report = []
    runner = doctest.DocTestRunner(verbose=False, optionflags=doctest.ELLIPSIS)
    assert not runner.run(test, out=report.append, clear_globs=False).failed, "".join(report)
    return test.globs


def check_console(body):
    before, *examples = re.split(r"^\$ ", body.replace("\\\n", ""), flags=re.MULTILINE)
    assert not before.strip(), f"a console block starts with `$ `, not: {before}"
    status = 0
    for example in examples:
        line, _, shown = example.partition("\n")
        typed = ""
        if "--ask" in line:
            typed = "".join(f"{answer}\n" for _, answer in PROMPT.findall(shown))
            shown = PROMPT.sub(r"\1", shown)
        match shlex.split(line, comments=True):
            case ["rollwright" | "scripts/run", *arguments]:
                status, printed, _ = command(*arguments, stdin=typed, merged=True)
            case ["echo", text, "|", "rollwright", *arguments]:
                status, printed, _ = command(*arguments, stdin=text, merged=True)
            case ["export", assignment]:
                name, _, os.environ[name] = assignment.partition("=")
                status, printed = 0, ""
            case ["echo", "$?"]:
                status, printed = 0, str(status)
            case ["cat", file]:
                status, printed = 0, Path(file).read_text(encoding="utf-8")
            case _:
                raise AssertionError(f"can't run `{line}`: put it in an `sh` block")
        fits = matches(shown, printed) if shown.strip() else status == 0
        assert fits, f"$ {line}\n{printed}"


def matches(shown, printed):
    pattern = "".join(
        r"(?:.*\n)*?" if line.strip() == "..." else ".*".join(map(re.escape, line.split("...")))
        for line in lines(shown)
    )
    return re.fullmatch(pattern, "".join(lines(printed))) is not None


def lines(text):
    return [f"{line.rstrip()}\n" for line in text.rstrip().splitlines()]
