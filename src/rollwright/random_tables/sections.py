"""One section of a file as a table, with the dice that its title or the words above it give."""

import re

from rollwright.errors import InvalidRequest
from rollwright.random_tables.forms import NotATable
from rollwright.random_tables.forms.draft import starts_the_rows
from rollwright.random_tables.forms.faces import faces, follows
from rollwright.random_tables.forms.headings import DICE_IN_WORDS, is_over_rolls
from rollwright.random_tables.reading import read_table
from rollwright.random_tables.table import RandomTable
from rollwright.rules.tables import within_reach
from rollwright.spreadsheets.cells import BULLETS, LINES, LONE_ROW, NUMBERED, FileLine, FileSection
from rollwright.spreadsheets.titles import dice_to_roll, split_title
from rollwright.words import quoted

_ROLL = re.compile(r"roll|dice|die|0?1 ?[-–] ?\d+", re.IGNORECASE)
_PRICED = re.compile(r"\d ?(?:[cspge]p|gold|silver|copper|coins?|credits?)\W*$|[$£€]\d")
_PRICES = re.compile(r"\b(?:prices?|costs?|for sale)\b", re.IGNORECASE)
_CONTINUED = re.compile(r"\W*\b(?:continued|cont'?d?)\W*$", re.IGNORECASE)


def is_list(section: FileSection) -> bool:
    return section.form in (BULLETS, NUMBERED, LINES)


def is_for_dice(section: FileSection) -> bool:
    """Whether it says that it is rolled, so that a fault in it is no reason to pass it over."""
    return bool(
        _names_dice(section)
        or split_title(section.title)[1]
        or (dice_to_roll(section.lead) and is_list(section))
        or any(_ROLL.fullmatch(line.cells[0]) for line in section.lines[:1])
    )


def rejoined(sections: list[FileSection]) -> list[FileSection]:
    """A table may go on after a note or a page's end. Its first part alone is a smaller die."""
    whole: list[FileSection] = []
    for section in sections:
        if whole and (rows := _going_on(whole[-1], section)):
            whole[-1] = whole[-1]._replace(
                lines=whole[-1].lines + rows,
                doubt=whole[-1].doubt or section.doubt,
                remark=f"{whole[-1].remark} It goes on at row {rows[0].number}.".strip(),
            )
        else:
            whole.append(section)
    return whole


def _going_on(above: FileSection, section: FileSection) -> list[FileLine]:
    is_same = _CONTINUED.sub("", section.title) in (above.title, "")
    is_aside = above.aside or section.aside not in ("", LONE_ROW)
    if not is_same or is_aside or not (above.lines and section.lines):
        return []
    rows = section.lines[not starts_the_rows(section.lines[0]) :]
    has_header = len(rows) < len(section.lines)
    if not rows or (has_header and section.lines[0].cells != above.lines[0].cells):
        return []
    last, first = faces(above.lines[-1].cells[0]), faces(rows[0].cells[0])
    return rows if last and first and follows(last[-1][1], first[0][0]) else []


def table_of(section: FileSection, dialect: str, among_others: bool) -> RandomTable:
    """`among_others`, a chart or a list that only could be rolled is `NotATable`."""
    if among_others and is_list(section) and not is_for_dice(section):
        _check_list(section)
    table = _with_its_dice(section, dialect, among_others)
    if section.doubt:
        raise InvalidRequest(section.doubt)
    return table.saying(section.remark)


def _check_list(section: FileSection) -> None:
    texts = [line.cells[-1] for line in section.lines]
    if len(texts) < 2:
        raise NotATable("It is a list of one entry.")
    if _PRICES.search(section.title) and all(map(_PRICED.search, texts)):
        raise NotATable("It is a list of prices. To roll on it, put its dice in its heading.")


def _with_its_dice(section: FileSection, dialect: str, among_others: bool) -> RandomTable:
    """Those in its own header come first, then its title's, then those that it is led up to by."""
    in_title = split_title(section.title)[1]
    dice = in_title or dice_to_roll(section.lead)

    def read(heading: str = "") -> RandomTable:
        table = read_table(_lines(section, heading), dialect, among_others)
        if _has_list_header(section) and not _names_dice(section):
            table.saying(f"{quoted(section.lines[0].cells[0])} is its header.")
        return table

    if not dice:
        return read()
    other = f"The words above it have {quoted(dice)}, which is not what is thrown."
    if _names_dice(section):
        table = read()
        is_same = str(table.dice).lstrip("1d") == dice.lower().lstrip("1d") or table.modifier
        return table if is_same else table.saying(other)
    try:
        told = read(dice)
    except InvalidRequest:
        if in_title and (among_others or is_list(section)):
            raise
        return read().saying(other)
    if told.modifier or len(list(within_reach(told.lines, 0))) == len(told.lines.rows):
        return told
    try:
        own = read()
    except InvalidRequest:  # Its rows can't be a die by themselves, so some are for modified rolls.
        return told
    if in_title and (among_others or is_list(section)):
        raise InvalidRequest(
            f"Its title has {quoted(dice)}, but its rows are those of a {own.dice}. Change the "
            f"title, or if the last rows are for modified rolls, write {quoted(dice + '+bonus')}."
        )
    return own.saying(other)


def _names_dice(section: FileSection) -> bool:
    """Whether its own header does. In `2d4 wolves` they are the text of a first entry."""
    if is_list(section):
        return False
    for place, line in enumerate(section.lines[:3]):
        if starts_the_rows(line) or (place and _has_list_header(section)):
            break
        if DICE_IN_WORDS.search(line.cells[0]) or any(map(DICE_IN_WORDS.fullmatch, line.cells)):
            return True
    return False


def _has_list_header(section: FileSection) -> bool:
    """Markdown's table of one column."""
    return section.is_headed and all(len(line.cells) == 1 for line in section.lines)


def _lines(section: FileSection, dice: str) -> list[FileLine]:
    """Under a header with these dice, and with one over a list whose first line is an entry."""
    lines = section.lines
    if not lines or _names_dice(section):
        return lines
    first = lines[0]
    if _has_list_header(section):
        return [first._replace(cells=[dice or "Result"]), *lines[1:]]
    if dice and len(first.cells) > 1 and is_over_rolls(first.cells[0]):
        return [first._replace(cells=[dice, *first.cells[1:]]), *lines[1:]]
    is_marked = section.form == BULLETS or (section.form == LINES and section.title)
    heading = dice or ("Result" if is_marked else "")
    return [FileLine(first.number - 1, [heading]), *lines] if heading else lines
