"""Run one target of tests/fuzzing/ under atheris, and report the shortest input of each fault."""

import os
import re
import signal
import sys
import traceback
from pathlib import Path
from random import Random
from time import process_time

import atheris

ROOT = Path(__file__).parents[1]
SLOW = 3.0  # Seconds. Tracing makes the code several times slower.
PIECE = re.compile(rb"\w+")
# An attribute's value, an element's text, or a whole cell or row.
IN_XML = re.compile(rb'(?<==")[^"]*|(?<=>)[^<]+|(?=<[cv][ >]|<row|<pageMargins)|<c .*?</c>')

sys.path.insert(0, str(ROOT / "tests"))
# It stays in force, because much of the package is imported on first use.
atheris.instrument_imports(include=["rollwright"], enable_loader_override=False).__enter__()

from fuzzing.seeds import seeds, words  # noqa: E402
from fuzzing.targets import TARGETS  # noqa: E402


def main(name="", seconds="180"):
    if name not in TARGETS or not seconds.isdecimal():
        sys.exit(f"Usage: scripts/fuzz TARGET [SECONDS]. The targets are {', '.join(TARGETS)}.")
    folder = Path(os.environ.get("FUZZ_FOLDER", ROOT / ".fuzz"), name)
    (corpus := folder / "corpus").mkdir(parents=True, exist_ok=True)
    for number, seed in enumerate(valid := seeds(name)):
        TARGETS[name](seed)  # So that no import is timed later.
        (corpus / f"seed-{number}").write_bytes(seed)
    known, shortest, end = words(name), {}, process_time() + int(seconds)
    escaped = ("".join(f"\\x{byte:02x}" for byte in word) for word in known)
    (folder / "words").write_text("".join(f'"{word}"\n' for word in escaped))

    def report(fault, data, details):
        if fault not in shortest:
            print(f"FAULT {folder / fault}: {data[:300]!r}\n{details}", flush=True)
        if len(data) < shortest.get(fault, sys.maxsize):
            shortest[fault] = len(data)
            (folder / fault).write_bytes(data)

    def timed(data):
        """It goes on after a fault, so that one can't hide the others."""
        start = process_time()
        try:
            TARGETS[name](data)
        except Exception as error:
            last = traceback.extract_tb((error.__cause__ or error).__traceback__)[-1]
            fault = f"{type(error).__name__}-{Path(last.filename).stem}-{last.lineno}"
            report(fault, data, traceback.format_exc(limit=-4))
        return process_time() - start

    def run(data):
        if timed(data) > SLOW and (spent := timed(data)) > SLOW:  # The first may have imported.
            report(f"slow-{spent:.0f}", data, "")
        if process_time() > end:  # libFuzzer's own limit is by the clock, even on a busy machine.
            signal.raise_signal(signal.SIGUSR1)

    def mutate_xml(data, most, seed):
        """Changed anywhere, XML nearly always stops being XML."""
        random, sheet = Random(seed), data.split(b"\0")[0]
        spots = list(IN_XML.finditer(random.choice([sheet, sheet, sheet, data])))
        if not spots or random.random() < 0.05:
            return atheris.Mutate(data, most)
        spot = random.choice(spots)
        changed = atheris.Mutate(spot[0] or b"1", len(spot[0]) + 20).replace(b"\0", b"")
        new = random.choice([changed, changed, random.choice(known), random.choice(spots)[0]])
        return (data[: spot.start()] + new + data[spot.end() :])[:most]

    def graft(data, most, seed):
        """Changed bytes seldom make a longer input that is still valid, but whole pieces do."""
        random, spots = Random(seed), list(PIECE.finditer(data))
        if not spots or random.random() < 0.5:
            return atheris.Mutate(data, most)
        spot, other, word = random.choice(spots), random.choice(valid), random.choice(known)
        piece = random.choice(PIECE.findall(other) or [word])
        joined = b"(%s%c%s)" % (spot[0], random.choice(b"+-*/>,"), random.choice([other, piece]))
        new = random.choice([piece, word, spot[0] + word, spot[0] + word + piece, joined])
        return (data[: spot.start()] + new + data[spot.end() :])[:most]

    is_xml = name.endswith("xlsx")
    options = [f"-max_len={12_000 if is_xml else 1_000}", f"-dict={folder / 'words'}"]
    options += [f"-artifact_prefix={folder}/", "-timeout=120"]
    options += [str(corpus), "-print_final_stats=1"]
    atheris.Setup([name, *options], run, custom_mutator=mutate_xml if is_xml else graft)
    atheris.Fuzz()


if __name__ == "__main__":
    main(*sys.argv[1:3])
