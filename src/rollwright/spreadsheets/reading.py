"""A file's lines of cells. Its content tells which kind of file it is, whatever it is called."""

import re
from pathlib import Path

from rollwright import limits
from rollwright.errors import InvalidFile
from rollwright.spreadsheets.cells import BULLETS, GRID, Doubtful, FileLine, FileSection, Fit
from rollwright.spreadsheets.decoding import decoded
from rollwright.spreadsheets.separated import is_separated, separated_lines, with_quotations_kept
from rollwright.words import listed, quoted

_ZIP = b"PK\x03\x04"
_OLD_OR_LOCKED = b"\xd0\xcf\x11\xe0"
_MARKDOWN_RULE = re.compile(r"- *:? *\||\| *:?-")  # Without it, the parser needn't be imported.
_ANOTHERS_EXPORT = re.compile(r'\s*+(?:(?:\[\s*+)?\{\s*+"[^"\n]*+"\s*+:|!import-table)')
_WORD = re.compile(r"[^\W\d]+")
SAMPLE = 200  # Lines that are enough to tell what a section holds.


def file_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(limits.SHEET_BYTES + 1)
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or error
        refusal = InvalidFile.missing if isinstance(error, FileNotFoundError) else InvalidFile
        raise refusal(f"Can't read {quoted(path, 300)}: {reason}.") from None
    return _within_limit(data)


def read_sections(
    data: bytes, name: str, fit: Fit, encoding: str | None = None
) -> tuple[list[FileSection], str]:
    """Every worksheet, table and list, and the name of any encoding but UTF-8.

    `name` is the file's, for messages.
    """
    if (sheets := _worksheets(data, name)) is not None:
        return [part for sheet in sheets for part in _lists_in(sheet)], ""
    text, used = decoded(data, name, encoding)
    if _ANOTHERS_EXPORT.match(text):
        raise InvalidFile(
            f"{name} is JSON or a script of Roll20's, which isn't read. Copy the table's rows, "
            "and paste them or save them as CSV."
        )
    sections = _with_grids(text, name, fit)
    if not sections and is_separated(text, name):
        lines = separated_lines(with_quotations_kept(text), name, fit)
        return _lists_in(FileSection("", lines)), used
    return sections or _document(text, name), used


def read_lines(
    data: bytes, name: str, fit: Fit, wanted: str, encoding: str | None = None
) -> tuple[list[FileLine], list[str], str]:
    """The lines of one worksheet or table, the titles of the others, and any encoding but UTF-8.

    Of several that fit, the one titled `wanted` is read.
    """
    sections, used = _worksheets(data, name), ""
    if sections is None:
        text, used = decoded(data, name, encoding)
        sections = [one for one in _with_grids(text, name, fit) if one.form == GRID]
        sections = sections or [FileSection("", separated_lines(text, name, fit))]
    chosen = _chosen(sections, name, fit, wanted)
    others = [one.label for one in sections if one is not chosen and (one.lines or one.aside)]
    return chosen.lines, others, used


def _worksheets(data: bytes, name: str) -> list[FileSection] | None:
    if _within_limit(data).startswith(_ZIP):
        from rollwright.spreadsheets.workbooks import workbook_sections

        return workbook_sections(data, name)
    if data.startswith(_OLD_OR_LOCKED):
        raise InvalidFile(
            f"{name} is an old .xls workbook, or has a password. Save it as plain .xlsx or CSV."
        )
    return None


def _with_grids(text: str, name: str, fit: Fit) -> list[FileSection]:
    """Its sections, if it has Markdown's tables and they aren't just the text of a CSV's cell."""
    if "|" not in text or not _MARKDOWN_RULE.search(text):
        return []
    sections = _document(text, name)
    grids = (section.lines[:SAMPLE] for section in sections if section.form == GRID)
    return sections if any(name.endswith(".md") or fit(lines) for lines in grids) else []


def _document(text: str, name: str, is_literal: bool = False) -> list[FileSection]:
    from rollwright.spreadsheets.documents import document_sections

    return document_sections(text, is_literal or name.lower().endswith((".csv", ".tsv")))


def _lists_in(sheet: FileSection) -> list[FileSection]:
    """A single column is read as lines of text are, with their titles and numbers."""
    cells = [cell for line in sheet.lines for cell in line.cells]
    is_column = len(cells) == len(sheet.lines) > 1
    if not is_column or any(isinstance(cell, Doubtful) for cell in cells):
        return [sheet] if sheet.lines or sheet.aside else []
    texts = {line.number: line.cells[0] for line in sheet.lines}
    text = "\n".join(texts.get(number, "") for number in range(1, max(texts) + 1))
    sections = _document(text, "", is_literal=True)
    if len(sections) < 2 and all(one.form != BULLETS for one in sections):
        return [sheet]
    above = (sheet.title,) if sheet.title else ()
    sections = [
        one._replace(title=one.title or sheet.title, headings=(*above, *one.headings))
        for one in sections
    ]
    kept = (
        text
        for one in sections
        for text in (one.title, *one.headings, *(cell for row in one.lines for cell in row.cells))
    )
    words = set(_WORD.findall(" ".join(kept)))
    notes = (line for line in sheet.lines if not words.issuperset(_WORD.findall(line.cells[0])))
    return sections + [FileSection(one.cells[0], [one], aside="It is in no list.") for one in notes]


def _within_limit(data: bytes) -> bytes:
    if len(data) > limits.SHEET_BYTES:
        raise limits.past(limits.SHEET_BYTES, "bytes in a file")
    return data


def _chosen(sections: list[FileSection], name: str, fit: Fit, wanted: str) -> FileSection:
    fitting = [section for section in sections if fit(section.lines[:SAMPLE])]
    fitting = [section for section in fitting if not section.aside] or fitting
    named = [
        one for one in fitting if _letters(wanted) in map(_letters, (one.title, *one.headings[-1:]))
    ]
    if len(fitting) > 1 and len(named) != 1:
        titles = listed((quoted(section.label) for section in fitting[:8]), "and")
        raise InvalidFile(
            f"{name} has several worksheets or tables that could be meant: {titles}. Give the one "
            f"to read the title {quoted(wanted)}, or save it by itself."
        )
    # If none fits, the caller says what the first one lacks.
    return next((one for one in (*named, *fitting, *sections) if one.lines), FileSection("", []))


def _letters(title: str) -> str:
    return "".join(filter(str.isalnum, title.casefold()))
