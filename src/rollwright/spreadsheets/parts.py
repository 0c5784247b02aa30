"""A document, in Markdown or plain text, cut into headings, paragraphs, tables and lists.

People's notes mix the two, and break Markdown's rules, so one reader takes both.
"""

import re
from collections.abc import Iterator
from itertools import dropwhile, islice
from typing import NamedTuple

from rollwright import limits
from rollwright.spreadsheets import lists
from rollwright.spreadsheets.cells import GRID, NUMBERED, FileLine, FileSection, TextLine, tidy
from rollwright.spreadsheets.markdown import grid_at, lone_row, shown, starts_grid
from rollwright.spreadsheets.titles import is_title, split_title

CAPTION = 7  # The level of a title that is for one table only.

_FRONT_MATTER = re.compile(
    r"\A(---|\+\+\+)[ \t]*\n[\w-]+ ?[:=].*?\n(?:\1|\.\.\.)[ \t]*$", re.S | re.M
)
# Homebrewery's breaks and boxes, and Obsidian's name for a block.
_LAYOUT = re.compile(r"(?m)^(?:\\page|\\column|\{\{[\w,]+|\}\}|\^[a-z\d-]+)[ \t]*$")
_QUOTATION = re.compile(r"(?:\s*>(?![=\d]) ?)+")
_FENCE = re.compile(r"`{3,}(?=[^`]*$)|~{3,}")
_HEADING = re.compile(r"(#{1,6})(?:\s+|(?=[A-Z])|(?<=##))(.*)")
_ANCHOR = re.compile(r"\{#[^{}]*\}$")
_UNDERLINE = re.compile(r"={2,}|-{2,}")
_RULE = re.compile(r"(?:[-*_=] *){3,}")
_BOLD = re.compile(r"(\*{2,3}|_{2,3})([^*_]+)\1( ?\([^()]*\))?:?")
_LABELLED = re.compile(r"[*_]{0,3}(?:table ?[-–.\d]* ?[:.–—-]|: |\[!\w+\][-+]? )", re.IGNORECASE)


class Heading(NamedTuple):
    level: int
    text: str
    may_follow: bool = False  # `Table: Weather` may stand under its table.


class Paragraph(NamedTuple):
    lines: list[TextLine]


Part = Heading | Paragraph | FileSection


def text_lines(text: str) -> list[TextLine]:
    """Front matter and marks of layout are blanked, so that each line keeps its number."""
    text = re.sub(r"\r\n?", "\n", text).rstrip()
    if text.count("\n") >= limits.DOCUMENT_LINES:
        raise limits.past(limits.DOCUMENT_LINES, "lines in a document")
    limits.check_cells(text.count("|") + text.count("\t"))
    text = _FRONT_MATTER.sub(lambda found: "\n" * found[0].count("\n"), _LAYOUT.sub("", text))
    lines = []
    for number, line in enumerate(text.replace("\xa0", " ").split("\n"), 1):
        if ">" in line and (quotation := _QUOTATION.match(line)):
            line = line[quotation.end() :]
        if "|" not in line:
            limits.check_cell_length(line, number)
        margin = line[: len(line) - len(line.lstrip())]
        lines.append(TextLine(number, len(margin.expandtabs(4)), line.strip()))
    return lines


class Cutter:
    """With `is_literal` the text is a spreadsheet's, where `*` and `_` are not markup."""

    def __init__(self, lines: list[TextLine], is_literal: bool) -> None:
        self._lines, self._is_literal = lines, is_literal
        self.shown: lists.Shown = str if is_literal else shown
        self._last_face = ""  # Of the latest numbered list, which may go on after a note.
        self._has_grid = False

    def parts(self) -> list[Part]:
        parts: list[Part] = []
        place, paragraph = 0, None
        while place < len(self._lines):
            line = self._lines[place]
            if not line.text:
                place, paragraph = place + 1, None
            elif found := self._at(place, in_paragraph=paragraph is not None):
                parts += found[0]
                place, paragraph = found[1], None
            else:
                if paragraph is None:
                    parts.append(paragraph := Paragraph([]))
                paragraph.lines.append(line)
                place += 1
        return parts

    def _at(self, place: int, in_paragraph: bool) -> tuple[list[Part], int] | None:
        """What starts at a line, unless that is prose, and the place after it."""
        lines, text = self._lines, self._lines[place].text
        if _FENCE.match(text) or text.startswith(("<!--", "<table")):
            return self._set_apart(place)
        if starts_grid(lines, place):
            section, end = grid_at(lines, place)
            self._has_grid = True
            return [section], end
        if self._has_grid and len(text) > 2 and text[0] == text[-1] == "|":
            return [lone_row(lines[place])], place + 1
        if found := self._heading(place):
            return [found[0]], found[1]
        if _RULE.fullmatch(text):
            return [], place + 1
        if bullet := lists.BULLET.match(text):
            return self._bullets(place, text[bullet.end() :])
        if not self._is_mid_sentence(place, in_paragraph) and (numbered := self._numbered(place)):
            return numbered
        if caption := self._caption(text):
            return [caption], place + 1
        if columns := lists.columns_at(lines, place, self.shown):
            return [columns[0]], columns[1]
        return None

    def _is_mid_sentence(self, place: int, in_paragraph: bool) -> bool:
        """Numbers that weren't a list's from the line above are none from this one."""
        return (
            in_paragraph
            and all(map(lists.is_numbered, self._lines[place - 1 : place + 1]))
            and not self._lines[place].text.startswith(("1.", "1)"))
        )

    def _stops(self, place: int) -> bool:
        text = self._lines[place].text
        if text[0] in "#`~<-*_=" and (
            _HEADING.match(text)
            or _FENCE.match(text)
            or _RULE.fullmatch(text)
            or text[:4] == "<!--"
        ):
            return True
        is_apart = not self._lines[place - 1].text
        if is_apart and self._heading(place):
            return True
        return starts_grid(self._lines, place) or (
            not self._lines[place].indent
            and not lists.is_numbered(self._lines[place])
            and self._caption(text) is not None
        )

    def _heading(self, place: int) -> tuple[Heading, int] | None:
        text = self._lines[place].text
        if (marked := _HEADING.match(text)) and not self._is_literal:
            return Heading(len(marked[1]), self._title(marked[2].rstrip("# "))), place + 1
        under = self._lines[place + 1].text if place + 1 < len(self._lines) else ""
        is_other = lists.BULLET.match(text) or lists.has_columns(text) or _RULE.fullmatch(text)
        if _UNDERLINE.fullmatch(under) and not is_other and not text.endswith("."):
            return Heading(1 if under[0] == "=" else 2, self._title(text)), place + 2
        return None

    def _title(self, text: str) -> str:
        return tidy(self.shown(_ANCHOR.sub("", text)))

    def _caption(self, text: str) -> Heading | None:
        if _LABELLED.match(text):
            title = self._title(re.sub(r"^(: |\[!\w+\][-+]? )", "", text)).rstrip(".")
            return Heading(CAPTION, title, may_follow=text.startswith(("Table:", ": ")))
        if _BOLD.fullmatch(text) and is_title(title := self._title(text)):
            return Heading(CAPTION, title)
        return None

    def _bullets(self, place: int, text: str) -> tuple[list[Part], int]:
        """A first item that holds a table or a numbered list is that one's caption."""
        lines, title = self._lines, self._title(text)
        under = next((p for p in range(place + 1, len(lines))[:2] if lines[p].text), place)
        if lines[under].indent > lines[place].indent + 1:
            says_so = title.endswith(":") or split_title(title)[1]
            names_it = says_so or _BOLD.fullmatch(text)
            holds_bullets = lists.BULLET.match(lines[under].text) and names_it
            holds_list = holds_bullets or lines[under].text[:2] in ("1.", "1)")
            if starts_grid(lines, under) or (holds_list and (says_so or not self._goes_on(place))):
                prose = Paragraph([lines[place]._replace(text=text)])
                return [Heading(CAPTION, title) if is_title(title) else prose], under
        section, end = lists.bullets_at(lines, place, self._stops, self.shown)
        return [section], end

    def _goes_on(self, place: int) -> bool:
        """Whether two plain bullets come next beside this one, so that it is an entry too."""
        indent = self._lines[place].indent
        later = (self._lines[p] for p in range(place + 1, len(self._lines)) if self._lines[p].text)
        after = list(islice(dropwhile(lambda line: line.indent > indent, later), 3))
        are_bullets = len(after) > 1 and all(lists.BULLET.match(line.text) for line in after[:2])
        return are_bullets and all(line.indent <= indent for line in after)

    def _numbered(self, place: int) -> tuple[list[Part], int] | None:
        if (found := lists.numbered_at(self._lines, place, self._stops, self.shown)) is None:
            return None
        section, end = found
        face = section.lines[-1].cells[0]
        goes_on = face.isdecimal() and str(int(face) - 1) == self._last_face
        above = "".join(line.text for line in self._lines[max(place - 2, 0) : place])
        goes_on |= bool(self._last_face) and above.endswith("-->")  # One was commented out.
        is_whole = place == 0 and end == len(self._lines)
        if section.form == NUMBERED and len(section.lines) == 1 and not (goes_on or is_whole):
            return None  # `3. The Cellar` is a title.
        self._last_face = face
        return [section], end

    def _set_apart(self, start: int) -> tuple[list[Part], int]:
        """Code, a comment or HTML. What looks like a table in it is named, and left alone."""
        lines, text = self._lines, self._lines[start].text
        if fence := _FENCE.match(text):
            ends = (p for p in range(start + 1, len(lines)) if lines[p].text.startswith(fence[0]))
            why = "It is in a block of code."
        else:
            close = "-->" if text.startswith("<!--") else "</table"
            ends = (p for p in range(start, len(lines)) if close in lines[p].text)
            why = "It is in a comment."
        end = next(ends, len(lines))
        if text.startswith("<table"):
            why = "It is in HTML, which isn't read. Write it as a Markdown table."
            return [FileSection("", [FileLine(lines[start].number, [text])], aside=why)], end + 1
        return list(self._within(lines[start + 1 : end], why)), end + 1

    def _within(self, lines: list[TextLine], why: str) -> Iterator[FileSection]:
        openings = ("```", "~~~", "<")  # Nothing is set apart twice over.
        blanked = [one._replace(text="") if one.text.startswith(openings) else one for one in lines]
        for part in Cutter(blanked, self._is_literal).parts():
            if isinstance(part, FileSection) and part.form in (GRID, NUMBERED):
                yield part._replace(aside=why)
