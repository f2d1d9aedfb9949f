"""Tables that list attributes by name: one pair on each line, or an object and its whole basket."""

import re
from collections import Counter

import numpy as np
from msgspec.structs import replace

from fcastudio.engine.bits import Integers
from fcastudio.engine.errors import InputError
from fcastudio.engine.names import NumberedNames, abridge
from fcastudio.engine.progress import Progress
from fcastudio.engine.scaling import words
from fcastudio.engine.scaling.table import Codes
from fcastudio.formats import incidence
from fcastudio.formats.imported import AmbiguousError, Imported, quoted
from fcastudio.formats.tables.frame import Frame, skipped_note
from fcastudio.formats.tables.grid import Grid
from fcastudio.formats.tables.header import title_rows
from fcastudio.formats.tables.numbers import looks_numeric
from fcastudio.project.origin import ReadOptions

_SAMPLE = 500
_ATTRIBUTE_HEADING = re.compile(
    r"(attribute?|item|tag|feature|property|merkmal|keyword)s?([ _]?(id|name))?", re.I
)


def are_baskets(grid: Grid) -> bool:
    """Rows of many lengths, without gaps or repeats, whose words are not bound to a column."""
    rows = grid.first_rows(title_rows(grid))
    listed = [cell for row in rows for cell in row[1:]]
    lengths = Counter(map(len, rows))
    if "" in listed or not all(row[0] for row in rows) or 3 * max(lengths.values()) > 2 * len(rows):
        return False
    below_first = [cell for row in rows[1:] for cell in row[1:]]
    if 2 * sum(words.mark(cell) is not None for cell in below_first) >= len(below_first):
        return False
    if 10 * sum(len(set(row[1:])) < len(row) - 1 for row in rows) > len(rows):
        return False
    places = Counter(cell for cell, _ in {(cell, place) for row in rows for place, cell in enumerate(row)})
    wandering = sum(places[cell] > 1 for cell in listed)
    is_ragged = len(set(grid.lengths[:_SAMPLE].tolist())) > 1 and len(rows[0]) < max(lengths)
    if 2 * sum(map(looks_numeric, listed)) > len(listed):
        return is_ragged and len(lengths) > 2
    return 4 * wandering > len(listed) or (is_ragged and len(lengths) > 2)


def read_baskets(grid: Grid, options: ReadOptions, progress: Progress) -> Imported:
    start = int(np.searchsorted(grid.lines, options.header, "right")) if options.header else title_rows(grid)
    if options.header is None and start < len(grid) - 1 and words.is_naming(grid.row(start)[0]):
        options, start = replace(options, header=int(grid.lines[start])), start + 1
    notes = [skipped_note(grid, 0, start, "above")] if start else []
    body = grid.only(slice(start, None))
    rows = np.repeat(np.arange(len(body)), body.widths)
    places = np.arange(len(rows)) - (np.cumsum(body.widths) - body.widths)[rows]
    codes, firsts = body.codes[body.starts[rows] + places], body.column(0)
    if options.name_column is None:
        # Names are nearly all different. First items repeat, and turn up in other places too.
        items_first = len(firsts) and np.isin(firsts, codes[places > 0]).mean() > 0.5
        named = not items_first or len(np.unique(firsts)) > 0.9 * len(firsts)
    else:
        named = options.name_column != 0
    if named and len(alone := np.flatnonzero(body.filled == 1)):
        names = abridge(map(quoted, body.names(firsts[alone[:3]])), len(alone), 3)
        notes.append(f"A line with only a name is an object without attributes: {names}.")
    listed = (codes != 0) & (places >= named)
    attributes, columns = _numbered(body, codes[listed], notes)
    objects = body.names(firsts) if named else NumberedNames("row ", len(body))
    context = incidence.from_pairs(rows[listed], columns, objects, attributes, progress)
    used = replace(options, shape="baskets", header=options.header or 0, name_column=int(named))
    return Imported(context, used, notes, headings=["column 1"])


def are_pairs(frame: Frame) -> bool:
    """Two columns are pairs where an object comes back with other attributes."""
    if len(frame.columns) != 2 or frame.has_corner or not len(frame.body):
        return False
    firsts, seconds = (frame.body.column(column)[:100_000] for column in frame.columns)
    values = [text for text in frame.body.names(np.unique(seconds)) if text not in words.MISSING]
    if all(words.mark(text) is not None for text in values):
        return False
    if _ATTRIBUTE_HEADING.fullmatch(frame.names[1]):
        return True
    distinct = len(np.unique(firsts.astype(np.int64) << 32 | seconds))
    repeats, numeric = len(np.unique(firsts)) < distinct, all(map(looks_numeric, values[:_SAMPLE]))
    if distinct < 0.9 * len(firsts) or (numeric and not (repeats and all(map(str.isdigit, values)))):
        return False
    if not numeric and (repeats or not frame.header):
        return True
    if not repeats and words.is_naming(frame.names[0]):
        return False
    raise AmbiguousError(
        "The two columns may be pairs of an object and an attribute, or a table of values under a header. "
        "Choose the shape.",
        "shape",
    )


def read_pairs(grid: Grid, frame: Frame, options: ReadOptions, progress: Progress) -> Imported:
    if len(frame.columns) != 2:
        raise InputError(f"Pairs need two columns, but the table has {len(frame.columns):,}.")
    body, header, notes = frame.body, frame.header, list(frame.notes)
    if header and options.header is None and not _heads_pairs(frame):
        raise AmbiguousError(
            f"{grid.unit} {header}, {quoted(', '.join(frame.names))}, may be a header or the first pair. "
            "Say which line is the header, if any.",
            "header",
        )
    firsts, seconds = (body.column(column) for column in frame.columns)
    if not firsts.all():
        raise InputError(f"{body.place(int(firsts.argmin()))} has an attribute but no object.")
    objects, rows = _numbered(body, firsts, notes)
    attributes, columns = _numbered(body, seconds[seconds != 0], notes)
    context = incidence.from_pairs(rows[seconds != 0], columns, objects, attributes, progress)
    return Imported(context, replace(options, shape="pairs", header=header, name_column=1), notes)


def _heads_pairs(frame: Frame) -> bool:
    if words.is_naming(frame.names[0]) or _ATTRIBUTE_HEADING.fullmatch(frame.names[1]):
        return True
    sample = frame.body.block(slice(_SAMPLE), frame.columns).T
    return any(all(map(looks_numeric, frame.body.names(codes))) for codes in sample)


def _numbered(grid: Grid, codes: Codes, notes: list[str]) -> tuple[tuple[str, ...], Integers]:
    """The distinct texts in the order of their first use, and the position of each cell among them."""
    first_use = np.full(len(grid.texts), len(codes))
    first_use[codes[::-1]] = np.arange(len(codes))[::-1]
    distinct = codes[np.sort(first_use[first_use < len(codes)])]
    position = np.zeros(len(grid.texts), np.int64)
    names, position[distinct] = _merge_spellings(grid.names(distinct), notes)
    return names, position[codes]


def _merge_spellings(texts: tuple[str, ...], notes: list[str]) -> tuple[tuple[str, ...], list[int]]:
    """Case is taken to matter only in single letters, and in codes such as "aB3x"."""
    known: dict[str, int] = {}
    names, positions, merged = list[str](), [], []
    for text in texts:
        is_word = len(text) > 1 and text in (text.lower(), text.upper(), text.title(), text.capitalize())
        positions.append(known.setdefault(words.fold(text) if is_word else text, len(known)))
        if len(known) > len(names):
            names.append(text)
        else:
            merged.append(f"{quoted(text)} as {quoted(names[positions[-1]])}")
    if merged:
        notes.append(f"Other spellings count as the same name: {abridge(merged, len(merged), 3)}.")
    return tuple(names), positions
