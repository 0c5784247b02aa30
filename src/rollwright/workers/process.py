"""A worker's process. For each line of JSON, it writes a line about the answer, then the answer."""

import json
import os
import signal
from collections.abc import Callable, Iterator
from contextlib import suppress
from queue import SimpleQueue
from threading import Thread
from time import process_time

# These would else be imported on demand, out of the first question's budget.
import rollwright.rules.spreads
import rollwright.solver.doubts_on_values
import rollwright.solver.solver
import rollwright.workbench.answers  # noqa: F401
from rollwright.errors import RollwrightError


def serve(
    answer: Callable[..., tuple[int, bool, bytes]], prepare: Callable[[], object], niceness: int
) -> None:
    """`answer` takes a question's keys, and gives the parts of a `Reply`."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # It ends when the server closes its input.
    if hasattr(os, "nice"):
        os.nice(niceness)
    with suppress(BrokenPipeError), os.fdopen(os.dup(1), "wb") as answers:
        os.dup2(2, 1)  # An author's `print` must not land among the answers.
        questions = _questions()
        with suppress(RollwrightError):  # The answer to each question will give the cause.
            prepare()
        for line in questions:
            start = process_time()
            status, ran_short, body = answer(**json.loads(line))
            about = [status, ran_short, len(body), process_time() - start]
            answers.write(json.dumps(about).encode() + b"\n")
            answers.write(body)
            answers.flush()


def _questions() -> Iterator[bytes]:
    """If the server dies, this process ends at once, even in the middle of its work."""
    lines: SimpleQueue[bytes] = SimpleQueue()
    # The pipe must stop being standard input. On Windows, loading NumPy looks at that, and would
    # wait behind the thread's read for ever. Nor may an author's `input` take a question.
    pipe, nothing = os.dup(0), os.open(os.devnull, os.O_RDONLY)
    os.dup2(nothing, 0)
    os.close(nothing)

    def listen() -> None:
        with os.fdopen(pipe, "rb") as server:
            for line in server:
                lines.put(line)
        os._exit(0)

    Thread(target=listen, daemon=True).start()
    return iter(lines.get, None)
