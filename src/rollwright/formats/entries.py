"""The views of log entries as text, in full or in brief, and as Markdown and CSV."""

from collections.abc import Iterable, Iterator
from datetime import datetime

from rollwright.formats.csv import Datum, csv_table
from rollwright.formats.markdown import inline
from rollwright.values import worded
from rollwright.views.entry import EntryView
from rollwright.views.roll import extras
from rollwright.words import kebab, printable

_FIRST_COLUMNS = ("id", "time", "who", "kind", "refers", "visibility", "title", "request")
_LAST_COLUMNS = ("undone_by", "overridden_by", "set_aside_by", "explanation")
_MOST_CHANGES, _MOST_FACES = 6, 12


def entry_text(view: EntryView) -> str:
    number = f"#{view.data['id']} " if view.data["id"] else ""  # A receipt has none.
    heading = f"{number}{view.heading}{_marks(view)}".strip()
    return "\n".join([heading, *_explanation(view), *change_sentences(view)])


def summary(view: EntryView) -> str:
    """An entry in a line or two."""
    data, what = view.data, _with_request(view)
    if data["kind"] == "roll":
        others = (f"{name} {worded(value)}" for name, value in extras(data["result"]))
        what += f" -> {view.dealt or ', '.join([worded(data['outcome']), *others])}"
        if faces := _faces(view):
            thrown = " ".join(faces[:_MOST_FACES]) + " ..." * (len(faces) > _MOST_FACES)
            what += f" (faces {printable(thrown)})"
        if choices := data.get("choices"):
            what += f" (chose {worded(choices[:_MOST_FACES])})"
    elif data["explanation"]:
        what += f" ({printable(data['explanation'])})"
    start = f"#{data['id']}  {_local_time(view)}  {data['who']}  {what}{_marks(view)}"
    changes = change_sentences(view)
    if len(changes) > _MOST_CHANGES:
        changes[_MOST_CHANGES - 1 :] = [f"And {len(changes) - _MOST_CHANGES + 1:,} more changes."]
    return "\n      ".join([start, *changes])


def log_markdown(views: Iterable[EntryView]) -> Iterator[str]:
    yield "# Campaign log\n"
    for view in views:
        lines = ["", f"## {view.data['id']}. {inline(_with_request(view) + _marks(view))}", ""]
        lines.append(f"{_local_time(view)}, by {inline(view.data['who'])}.")
        if explanation := _explanation(view):  # Indented, it is code, and nothing in it ends that.
            lines += ["", *(f"    {line}" for line in explanation)]
        if changes := change_sentences(view):
            lines += ["", *(f"- {inline(change)}" for change in changes)]
        yield "\n".join(lines) + "\n"


def log_csv(views: Iterable[EntryView]) -> Iterator[str]:
    middle = ("outcome", "result", "faces", "dice", "changes")
    yield csv_table([[*_FIRST_COLUMNS, *middle, *map(kebab, _LAST_COLUMNS)]])
    yield from (csv_table([_cells(view)]).removeprefix("\ufeff") for view in views)


def _cells(view: EntryView) -> list[Datum]:
    data, outcome = view.data, view.data["outcome"]
    return [
        *(data[key] for key in _FIRST_COLUMNS),
        outcome if outcome is None or isinstance(outcome, int) else worded(outcome),
        data["result"] and worded(data["result"]),
        " ".join(_faces(view)),
        data["dice"],
        " ".join(change_sentences(view)),
        *(data[key] for key in _LAST_COLUMNS),
    ]


def _with_request(view: EntryView) -> str:
    if view.data["kind"] != "roll":
        return view.heading
    return printable(": ".join(filter(None, [view.data["title"], view.data["request"]])))


def _marks(view: EntryView) -> str:
    marks = [f"{name} by #{by}" if by else name for name, by in view.marks]
    return f" [{', '.join(marks)}]" if marks else ""


def _explanation(view: EntryView) -> list[str]:
    return list(map(printable, view.data["explanation"].splitlines()))


def change_sentences(view: EntryView) -> list[str]:
    sentences = []
    for text, moves in view.changes:
        moved = ", ".join(f"{key} {worded(old)} -> {worded(new)}" for key, old, new in moves)
        sentences.append(printable(f"{text}: {moved}." if moved else f"{text}."))
    return sentences


def _faces(view: EntryView) -> list[str]:
    return [str(one["face"]) if "face" in one else f"={one['total']}" for one in view.data["faces"]]


def _local_time(view: EntryView) -> str:
    return datetime.fromisoformat(view.data["time"]).astimezone().strftime("%Y-%m-%d %H:%M")
