"""Galicia's format (.slf)."""

from fcastudio.engine.context import Context
from fcastudio.engine.errors import InputError
from fcastudio.engine.limits import check_size
from fcastudio.engine.progress import Progress
from fcastudio.formats import incidence
from fcastudio.formats.burmeister import read_count
from fcastudio.formats.imported import Imported
from fcastudio.formats.raw import Raw
from fcastudio.project.origin import ReadOptions


def recognise(raw: Raw) -> bool:
    return raw.text[:100].lstrip().lower().startswith("[lattice]")


def read(raw: Raw, options: ReadOptions, progress: Progress) -> Imported:
    lines = raw.stripped_lines(progress)
    filled = [index for index, line in enumerate(lines) if line]
    positions = [*filled[1:3], len(lines), len(lines)]
    objects, attributes = (
        read_count(lines, positions[0], "objects"),
        read_count(lines, positions[1], "attributes"),
    )
    check_size(objects, attributes)
    sections, start = [], 3
    for heading, count in (("[Objects]", objects), ("[Attributes]", attributes), ("[relation]", None)):
        if start >= len(filled):
            raise InputError(f"The file ends before {heading}. It may be cut off, or a count may be wrong.")
        if lines[filled[start]].lower() != heading.lower():
            raise InputError(
                f"Line {filled[start] + 1:,} should be {heading}, going by the counts at the top."
            )
        end = len(filled) if count is None else start + 1 + count
        sections.append(tuple(lines[index] for index in filled[start + 1 : end]))
        first_line, start = filled[start] + 2, end
    marks = sections[2] or [""] * (0 if attributes else objects)
    if len(marks) != objects:
        raise InputError(f"The relation from line {first_line:,} has {len(marks):,} rows, not {objects:,}.")
    rows = incidence.from_marks(marks, first_line, attributes, "1", "0", progress)
    return Imported(Context.from_rows(rows, sections[0], sections[1]))
