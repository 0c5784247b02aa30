"""Markdown's tables, and its text as a reader would see it.

markdown-it reads the cells, but not the rows. It would cut or pad each to the header's width, which
hides a mistake, and would pass over a table whose line of dashes is a column short.
"""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from rollwright import limits
from rollwright.spreadsheets.cells import GRID, LONE_ROW, FileSection, TextLine, lines_of, tidy

_PIPE = re.compile(r"(?<!\\)\|")
_MARKUP = re.compile(r"[\\`*_&<\[]")
_DICE_SIGNS = re.compile(r"\[\[|(?<=[\w)])\*+(?=\w)")


def _dice_signs(state: StateInline, silent: bool) -> bool:
    """In `[[d4*10]] and [[d6*10]](gold)`, nothing is emphasis or a link."""
    if signs := _DICE_SIGNS.match(state.src, state.pos, state.posMax):
        state.pending += "" if silent else signs[0]
        state.pos = signs.end()
    return bool(signs)


_MARKDOWN = MarkdownIt("zero", {"html": True})
_MARKDOWN.enable(["escape", "backticks", "emphasis", "link", "entity", "html_inline"])
_MARKDOWN.inline.ruler.after("text", "dice_signs", _dice_signs)


def starts_grid(lines: list[TextLine], place: int) -> bool:
    """People leave out the line of dashes too."""
    if "|" not in (text := lines[place].text) or place + 1 == len(lines):
        return False
    under = lines[place + 1].text
    return _is_dashes(under) or (text.startswith("|") and under.startswith("|"))


def grid_at(lines: list[TextLine], start: int) -> tuple[FileSection, int]:
    """With the place after it. An empty line doesn't end it, if more of its rows follow."""
    rows, end = [lines[start]], start + 1
    for place in range(start + 1, len(lines)):
        text, is_apart = lines[place].text, place > end
        if not text:
            continue
        if "|" not in text or text.startswith("##"):
            break
        is_header = place + 1 < len(lines) and _is_dashes(lines[place + 1].text)
        if is_apart and (is_header or not text.startswith("|")):
            break
        if not _is_dashes(text):
            rows.append(lines[place])
        end = place + 1
    limits.check_rows(len(rows))
    cells = ((row.number, _cells(row.text, row.number)) for row in rows)
    found = lines_of(cells, typed=True)
    is_headed = _is_dashes(lines[start + 1].text) and any(
        one.number == rows[0].number for one in found[:1]
    )
    return FileSection("", found, GRID, is_headed=is_headed), end


def lone_row(line: TextLine) -> FileSection:
    """One that a note or a comment has cut off from its table."""
    cells = lines_of([(line.number, _cells(line.text, line.number))], typed=True)
    return FileSection("", cells, GRID, aside=LONE_ROW)


def _is_dashes(line: str) -> bool:
    return {"|", "-"} <= set(line) <= set("|-: \t")


def _cells(line: str, number: int) -> list[str]:
    cells = _PIPE.split(line.removeprefix("|"))
    limits.check_cell_length(max(cells, key=len), number, slack=2)  # Each may have an escape.
    if not cells[-1]:  # The line ends with a pipe.
        cells.pop()
    return [tidy(shown(cell.replace(r"\|", "|"))) for cell in cells]


def shown(cell: str) -> str:
    if not _MARKUP.search(cell):  # As in most, and the parser is slow.
        return cell
    limits.check_text(cell, 2 * limits.CELL_CHARACTERS, "a cell, with its markup")
    tokens = _MARKDOWN.parseInline(cell)[0].children or []
    return "".join(" " if _is_break(token) else token.content for token in tokens)


def _is_break(token: Token) -> bool:
    return token.type == "html_inline" and token.content.strip("</ >").lower() == "br"
