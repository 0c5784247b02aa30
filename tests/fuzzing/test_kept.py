"""The fuzzing targets, on inputs that once broke them and on some of their seeds."""

import pytest
from fuzzing.seeds import seeds, words
from fuzzing.targets import TARGETS

import rollwright

KEPT = {
    "a comment that reads as repeats once it is printed": ("rollwright", "++81#1022d1!"),
    "a footnote under ranges for each level": (
        "document",
        "|Low|Deep|Beast|\n|-|-|-|\n|1-7|1-30|Owl|\n|8-9|—|Elk|\n|**",
    ),
    "spaces in a run": ("workbench", f"olde.check hard{' ' * 9_000}\nstat=1,2"),
    "unknown words in a run": ("spoken", "0attribute " + "a " * 4_000),
    "known words in a run": ("spoken", "0attribute myra " + "dex " * 2_000),
    "a heading whose key is too long to export": ("party", f"2Name,{'½' * 12_000}\nAl,1"),
    "a heading that folds to a letter and an accent": ("party", "2Name,ß\u0301,a'\u0300\nAl,1,2"),
}


@pytest.mark.parametrize("case", KEPT)
def test_kept_input(case):
    target, text = KEPT[case]
    TARGETS[target](text.encode("utf-8", "surrogateescape"))


@pytest.mark.parametrize("target", TARGETS)
def test_seeds(target):
    some = seeds(target)
    assert some and words(target)
    for seed in some[:: len(some) // 8 + 1]:
        TARGETS[target](seed)


def test_a_workbook_with_damaged_styles_prints_nothing(capsys):
    damaged = seeds("party-xlsx")[0].replace(b'xfId="0"', b'xfId="8"')
    TARGETS["party-xlsx"](damaged)
    assert capsys.readouterr() == ("", "")


def test_several_spaces_after_a_comma():
    roll = rollwright.roll("olde.check stat=9,   challenge=hard")
    assert roll.request == "olde.check stat=9 challenge=hard"
