"""Carry hand edits over to new scales or to a newer file."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from fcastudio.engine import bits
from fcastudio.engine.bits import Bits, Booleans, Integers
from fcastudio.engine.names import abridge, counted
from fcastudio.engine.progress import Progress
from fcastudio.project.sheet.axis import ID_STEP, Axis
from fcastudio.project.sheet.cells import Cells
from fcastudio.project.sheet.sharing import SharedList, SharedMap
from fcastudio.project.sheet.source import NEW, STAGE, Source, context_of, match_attributes, match_objects

EXAMPLES = 100


@dataclass(frozen=True)
class Carryover:
    """The hand edits that found no place. False where there are none."""

    lost_cell_count: int = 0
    lost_cells: tuple[tuple[str, str], ...] = ()  # (object, attribute) for the first hundred
    lost_lines: tuple[str, ...] = ()  # renamed or left out by hand, and now gone

    def __bool__(self) -> bool:
        return bool(self.lost_cell_count or self.lost_lines)

    @property
    def message(self) -> str:
        sentences = []
        if self.lost_cell_count:
            cells = abridge((" / ".join(cell) for cell in self.lost_cells), self.lost_cell_count, 5)
            sentences.append(f"No cell is left for {counted(self.lost_cell_count, 'hand edit')}: {cells}.")
        if self.lost_lines:
            lines = abridge(self.lost_lines, len(self.lost_lines), 5)
            sentences.append(f"Renamed or left out by hand, and no longer in the data: {lines}.")
        return " ".join(sentences)


def carry_over(
    old: Source, axes: tuple[Axis, Axis], cells: Cells, new: Source, progress: Progress
) -> tuple[tuple[Axis, Axis], Cells, Carryover]:
    progress(STAGE, None)
    context = context_of(new)
    rows = _Passage(axes[0], match_objects(old, new, progress))
    columns = _Passage(axes[1], match_attributes(old, new, progress))
    progress(STAGE, None)
    edits = cells.edits(axes[0].slot_count, axes[1].slot_count)
    carried = Cells(context.rows, complemented=cells.complemented)
    shown_columns = bits.from_indices(axes[1].slots(), axes[1].slot_count)
    edited_rows = np.flatnonzero(rows.shown & (edits & shown_columns).any(axis=1))
    lost_count, lost_cells = 0, list[tuple[str, str]]()
    height = max(1, (1 << 20) // max(1, axes[1].slot_count))
    for start in range(0, len(edited_rows), height):
        progress(STAGE, start / len(edited_rows))
        slots = edited_rows[start : start + height]
        carried, lost = _carry_rows(slots, edits[slots] & shown_columns, cells, carried, rows, columns)
        lost_count += int(np.count_nonzero(lost))
        places = np.argwhere(lost)[: EXAMPLES - len(lost_cells)]
        lost_cells += zip(axes[0].names_of(slots[places[:, 0]]), axes[1].names_of(places[:, 1]), strict=True)
    report = Carryover(lost_count, tuple(lost_cells), rows.lost_lines() + columns.lost_lines())
    return (rows.axis(context.objects), columns.axis(context.attributes)), carried, report


class _Passage:
    """Where the lines of one axis go. Those added by hand take the slots after the new source's."""

    def __init__(self, old: Axis, matches: Integers) -> None:
        self.old, self.matches = old, matches
        self.shown = np.zeros(old.slot_count, np.bool_)
        self.shown[old.slots()] = True
        added = len(old.source_names) + np.flatnonzero(self.shown[len(old.source_names) :])
        self.old_slots = np.concatenate([matches, added])  # by new slot
        self.new_slots = np.full(old.slot_count, NEW)  # by old slot; NEW where the line is gone
        self.new_slots[self.old_slots[self.old_slots != NEW]] = np.flatnonzero(self.old_slots != NEW)

    def axis(self, source_names: Sequence[str]) -> Axis:
        fresh = self.old_slots == NEW
        ids = self.old.next_id + ID_STEP * (np.cumsum(fresh) - 1)
        ids[~fresh] = self.old.ids_of(self.old_slots[~fresh])
        moved = ((int(self.new_slots[slot]), name) for slot, name in self.old.typed_names.items())
        return Axis(
            source_names,
            SharedList([self._entries()]),
            slot_count=len(ids),
            first_counted_id=self.old.next_id + ID_STEP * int(fresh.sum()),
            listed_ids=ids,
            typed_names=SharedMap[int, str]().updated(item for item in moved if item[0] != NEW),
        )

    def lost_lines(self) -> tuple[str, ...]:
        marked = np.zeros(self.old.slot_count, np.bool_)
        marked[self.old.slots()[self.old.left_out()]] = True
        marked[[slot for slot, _ in self.old.typed_names.items()]] = True
        return tuple(self.old.names_of(np.flatnonzero(marked & self.shown & (self.new_slots == NEW))))

    def _entries(self) -> Integers:
        """The source's order, unless the user made their own. Other lines stay behind their neighbour."""
        kept = self.new_slots[self.old.slots()]
        kept, left_out = kept[kept != NEW], self.old.left_out()[kept != NEW]
        fresh = np.flatnonzero(self.matches == NEW)
        from_source = kept < len(self.matches)
        if (np.diff(self.old_slots[kept[from_source]]) > 0).all():
            ranks = np.concatenate([_filled_forward(np.where(from_source, kept, NEW)), fresh])
        else:
            positions = np.full(len(self.old_slots), NEW)
            positions[kept] = np.arange(len(kept))
            ranks = np.concatenate([np.arange(len(kept)), _filled_forward(positions)[fresh]])
        entries = np.concatenate([np.where(left_out, ~kept, kept), fresh])
        return entries[np.argsort(ranks, kind="stable")]


def _filled_forward(values: Integers) -> Integers:
    """Each NEW replaced by the nearest other value before it."""
    return values[np.maximum.accumulate(np.where(values != NEW, np.arange(len(values)), 0))]


def _carry_rows(
    slots: Integers, edits: Bits, old: Cells, new: Cells, rows: _Passage, columns: _Passage
) -> tuple[Cells, Booleans]:
    """Write the edited cells of these rows into `new`, and flag those that have no place there."""
    edited = bits.unpack(edits, columns.old.slot_count)
    row_stays, column_stays = rows.new_slots[slots] != NEW, columns.new_slots != NEW
    staying = slots[row_stays], np.flatnonzero(column_stays)
    target = rows.new_slots[staying[0]], columns.new_slots[staying[1]]
    values = np.where(edited[row_stays][:, column_stays], old.read(*staying), new.read(*target))
    return new.written(*target, values), edited & ~np.outer(row_stays, column_stays)
