"""The tables and lists of a document, each with its title and the words that lead up to it."""

import re
from collections.abc import Iterator
from itertools import groupby, pairwise

from rollwright.spreadsheets.cells import LINES, FileSection, TextLine, lines_of, tidy
from rollwright.spreadsheets.lists import Shown
from rollwright.spreadsheets.parts import CAPTION, Cutter, Heading, Paragraph, Part, text_lines
from rollwright.spreadsheets.titles import DICE, is_title, split_title

_UNMARKED = CAPTION - 1  # The level of a line that is a heading only by its look and its place.
_SHORT, _FULL = 50, 60  # Characters in an entry that is no sentence, and in a line that is wrapped.
_SENTENCE_ENDS = (".", "!", "?", ":", '"', "”", ")")
_ROLL_DICE = re.compile(rf"\b{DICE}\b.*:$", re.IGNORECASE)


def document_sections(text: str, is_literal: bool) -> list[FileSection]:
    lines = text_lines(text)
    filled = [line for line in lines if line.text]
    fences = [line for line in filled if line.text.startswith("```")]
    if len(fences) == 2 and fences == [filled[0], filled[-1]]:  # As when it is copied from a chat.
        lines = [line._replace(text="") if line in fences else line for line in lines]
    cutter = Cutter(lines, is_literal)
    parts = list(_with_unmarked_titles(_closed_up(cutter.parts()), cutter.shown))
    return list(_titled(_captions_first(list(_with_lines(parts, cutter.shown)))))


def _is_line(part: Part | None) -> bool:
    return isinstance(part, Paragraph) and len(part.lines) == 1


def _closed_up(parts: list[Part]) -> list[Part]:
    """A list may have an empty line after each entry. So has prose, but that is in sentences."""
    closed: list[Part] = []
    for is_line, group in groupby(parts, _is_line):
        run = list(group)
        lines = [one.lines[0] for one in run if is_line and isinstance(one, Paragraph)]
        is_all = len(run) == len(parts) - isinstance(parts[0], Heading)
        is_prose = 2 * sum(line.text.endswith(".") for line in lines) > len(lines)
        above = closed[-1].text if closed and isinstance(closed[-1], Heading) else ""
        dice = split_title(above or lines[0].text)[1] if lines else ""
        is_counted = dice.lower().lstrip("1") == f"d{len(lines) - (not above)}"
        is_list = len(lines) > 1 and (is_counted or (is_all and not is_prose))
        closed += [Paragraph(lines)] if is_list else run
    return closed


def _with_unmarked_titles(parts: list[Part], shown: Shown) -> Iterator[Part]:
    """Where headings are marked, a line that isn't is a title only if it has dice."""
    is_plain = not any(isinstance(part, Heading) and part.level < CAPTION for part in parts)
    followers: list[Part | None] = [*parts[1:], None]
    for part, after in zip(parts, followers, strict=False):
        if not isinstance(part, Paragraph):
            yield part
            continue
        lines, is_lead = part.lines, isinstance(after, FileSection)
        stands_out = len(lines) == 1 or (is_lead and lines[-1].text.endswith((".", ":")))
        first = _title(lines[0], shown, is_plain, stands_out and after is not None)
        if first:
            yield first
            lines = lines[1:]
        last = None
        if lines and isinstance(after, FileSection) and after.lines:
            is_close = after.lines[0].number == lines[-1].number + 1
            last = _title(lines[-1], shown, is_plain, is_close) if is_close else None
        if lines := lines[: -1 if last else None]:
            yield Paragraph(lines)
        if last:
            yield last


def _title(line: TextLine, shown: Shown, is_plain: bool, stands_out: bool) -> Heading | None:
    if not is_title(line.text):
        return None
    text = tidy(shown(line.text))
    words, dice = split_title(text)
    # `2d4 wolves` is a list's first entry, and `d6 Rumours` its title.
    if dice and (stands_out or not words or not text[0].isdigit()):
        return Heading(_UNMARKED if is_plain and words else CAPTION, text)
    if is_plain and text.endswith(":"):
        return Heading(CAPTION, text) if len(words.split()) < 4 else None
    return Heading(_UNMARKED, text) if is_plain and stands_out and not text[:1].islower() else None


def _with_lines(parts: list[Part], shown: Shown) -> Iterator[Part]:
    """With a section in the place of each paragraph that is an entry to a line."""
    others = [part for part in parts if not isinstance(part, Heading)]
    has_sections = any(isinstance(part, FileSection) for part in others)
    before: Part | None = None
    for place, part in enumerate(parts):
        if isinstance(part, Paragraph):
            lead = part.lines[:1] if _ROLL_DICE.search(part.lines[0].text[-200:]) else []
            lines = part.lines[len(lead) :]
            texts = [line.text.rstrip("\\") for line in lines]
            after = parts[place + 1 : place + 2]
            is_lead = any(isinstance(one, FileSection) for one in after)
            has_dice = lead or (not is_lead and _names_dice(before))
            is_short = all(len(t) < _SHORT and t[-1:] not in ".:" and ": " not in t for t in texts)
            is_likely = has_dice or len(others) == 1 or (is_short and len(texts) > 1 + has_sections)
            if len(texts) > 1 and is_likely and not _is_wrapped(texts):
                cells = ((n.number, [tidy(shown(t))]) for n, t in zip(lines, texts, strict=True))
                section = FileSection("", lines_of(cells, typed=False), LINES)
                if not has_sections and any(isinstance(one, Paragraph) for one in after):
                    section = _parted(section, after[0])
                if isinstance(before, FileSection) and before.form == LINES and before.doubt:
                    section = section._replace(doubt=before.doubt)  # It may be that one's rest.
                yield from [Paragraph(lead)] if lead else []
                yield (before := section)
                continue
        yield (before := part)


def _names_dice(part: Part | None) -> bool:
    if isinstance(part, Heading):
        return bool(split_title(part.text)[1])
    return isinstance(part, Paragraph) and bool(_ROLL_DICE.search(part.lines[-1].text[-200:]))


def _is_wrapped(texts: list[str]) -> bool:
    """Prose, in which most lines are full and break off in mid-sentence."""
    broken = [
        len(above) > _FULL and not above.endswith(_SENTENCE_ENDS) and below[:1].islower()
        for above, below in pairwise(texts)
    ]
    return 2 * sum(broken) >= len(broken) and texts[-1].endswith(_SENTENCE_ENDS)


def _parted(section: FileSection, rest: Part) -> FileSection:
    if not isinstance(rest, Paragraph) or rest.lines[-1].text.endswith("."):
        return section
    return section._replace(
        doubt=f"There is an empty line above line {rest.lines[0].number}, so this could be one "
        "list or several. Take that out, or put a title that ends in a colon over each."
    )


def _captions_first(parts: list[Part]) -> list[Part]:
    """`Table: Weather` is for the table above, if that has no caption and no other comes next."""
    for place in range(1, len(parts)):
        part, above = parts[place], parts[place - 2] if place > 1 else None
        if (
            isinstance(part, Heading)
            and part.may_follow
            and isinstance(parts[place - 1], FileSection)
        ):
            has_own = isinstance(above, Heading) and above.level == CAPTION
            later = (
                one for one in parts[place + 1 : place + 200] if not isinstance(one, Paragraph)
            )
            has_next = isinstance(next(later, None), FileSection)
            if not has_own and not (has_next and not _ends_in_caption(parts, place)):
                parts[place - 1 : place + 1] = [part, parts[place - 1]]
    return parts


def _ends_in_caption(parts: list[Part], place: int) -> bool:
    """Whether the tables that go on from here have their captions under them, to the last."""
    last = parts[place]
    for part in parts[place + 1 : place + 200]:
        if isinstance(part, Heading) and not part.may_follow:
            break
        last = last if isinstance(part, Paragraph) else part
    return isinstance(last, Heading)


def _titled(parts: list[Part]) -> Iterator[FileSection]:
    headings: list[Heading] = []
    caption = ""
    for place, part in enumerate(parts):
        if isinstance(part, Heading) and part.level == CAPTION:
            caption = part.text
        elif isinstance(part, Heading):
            headings, caption = [*(one for one in headings if one.level < part.level), part], ""
        elif isinstance(part, FileSection):
            before = parts[place - 1] if place else None
            lead = before.lines if isinstance(before, Paragraph) else []
            yield part._replace(
                title=caption or "".join(one.text for one in headings[-1:]),
                headings=tuple(one.text for one in headings),
                lead=" ".join(line.text for line in lead),
            )
            caption = ""
