"""Whatever a release answered, this code answers too. Only keys may be added."""

import json

import pytest

from .asking import HERE, answers, script, scripts
from .keeping import differences, from_line

SHOWN = 20
# Requests that the release refused, and that now do something. A refusal changed nothing, so the
# answers after it are the same if it is left out. `SCRIPT: REQUEST` is for one script alone.
LIFTED = set((HERE / "lifted.txt").read_text(encoding="utf-8").splitlines())


@pytest.mark.parametrize("name", scripts())
def test_the_answers_of_the_release(name):
    with (HERE / "answers" / f"{name}.jsonl").open(encoding="utf-8") as file:
        requests, recorded = zip(*map(from_line, file), strict=True)
    assert list(requests) == script(name), "A recorded script must not change. Add another."
    lifted = {line.removeprefix(f"{name}: ") for line in LIFTED}
    for request, answer in zip(requests, recorded, strict=True):
        assert request not in lifted or '"code"' in json.dumps(answer), f"{request} was no refusal"
    recorded = [None if r in lifted else a for r, a in zip(requests, recorded, strict=True)]
    requests = ["None" if request in lifted else request for request in requests]
    faults = []
    for index, now in enumerate(answers(requests)):
        if found := list(differences(recorded[index], now)):
            faults.append(
                "\n    ".join([f"{name}.jsonl:{index + 1}: {requests[index]}", *found[:5]])
            )
    if faults:
        heading = f"{len(faults)} of {len(requests)} answers differ. One may cause those after it."
        pytest.fail("\n".join([heading, *faults[:SHOWN]]), pytrace=False)


@pytest.mark.parametrize(
    ("then", "now", "count"),
    [
        ({"a": [{"b": 1}]}, {"a": [{"b": 1, "c": 2}], "d": 3}, 0),
        ({"a": None}, {}, 1),
        ({"a": 1}, {"a": True}, 1),
        ({"a": 0.5}, {"a": 0.5001}, 1),
        ([1], [1, 2], 1),
        ({"fields": {}}, {"fields": {"state": "dead"}}, 1),
    ],
)
def test_what_counts_as_a_difference(then, now, count):
    assert len(list(differences(then, now))) == count
