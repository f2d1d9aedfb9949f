"""A sheet's hand edits in a project file. The records are the file's layout, apart from that in memory."""

from collections.abc import Sequence
from typing import Annotated

import numpy as np
from msgspec import Meta, Struct

from fcastudio.engine import bits
from fcastudio.formats.project_file.archive import Reader, Writer, check_size, require
from fcastudio.formats.project_file.source_parts import (
    Count,
    SourceRecord,
    read_bits,
    read_source,
    write_source,
)
from fcastudio.project.sheet import Sheet
from fcastudio.project.sheet.axis import FIRST_ATTRIBUTE_ID, FIRST_OBJECT_ID, ID_STEP, Axis
from fcastudio.project.sheet.cells import Cells
from fcastudio.project.sheet.sharing import SharedList, SharedMap
from fcastudio.project.sheet.source import context_of


class AxisRecord(Struct):
    slots: Count
    shown: Count
    in_source_order: bool
    typed_names: Count
    listed_ids: Count
    first_counted_id: Annotated[int, Meta(ge=0, le=1 << 60)]


class SheetRecord(Struct):
    source: SourceRecord
    objects: AxisRecord
    attributes: AxisRecord
    edited: bool
    complemented: bool
    transposed: bool


def write_sheet(sheet: Sheet, writer: Writer) -> SheetRecord:
    objects, attributes = sheet.axes
    _check_area(objects.slot_count, attributes.slot_count)
    if sheet.cells.tiles:
        writer.array("edits/cells.bits", sheet.cells.edits(objects.slot_count, attributes.slot_count), "<u8")
    return SheetRecord(
        write_source(sheet.source, writer),
        _write_axis(objects, "edits/objects", writer),
        _write_axis(attributes, "edits/attributes", writer),
        bool(sheet.cells.tiles),
        sheet.cells.complemented,
        sheet.is_transposed,
    )


def read_sheet(record: SheetRecord, reader: Reader) -> Sheet:
    _check_area(record.objects.slots, record.attributes.slots)
    source = read_source(record.source, reader)
    context = context_of(source)
    axes = (
        _read_axis(record.objects, "edits/objects", context.objects, FIRST_OBJECT_ID, reader),
        _read_axis(record.attributes, "edits/attributes", context.attributes, FIRST_ATTRIBUTE_ID, reader),
    )
    cells = Cells(context.rows, complemented=record.complemented)
    if record.edited:
        edits = read_bits("edits/cells.bits", record.objects.slots, record.attributes.slots, reader)
        cells = Cells.with_edits(context.rows, edits, record.complemented)
    return Sheet(source, axes, cells, record.transposed)


def _check_area(height: int, width: int) -> None:
    check_size(8 * height * bits.word_count(width))


def _write_axis(axis: Axis, folder: str, writer: Writer) -> AxisRecord:
    entries = axis.entries.array()
    in_source_order = np.array_equal(entries, np.arange(len(entries)))
    if not in_source_order:
        writer.array(f"{folder}/order.i32", entries, "<i4")
    if len(axis.listed_ids):
        writer.array(f"{folder}/ids.i64", axis.listed_ids, "<i8")
    named = np.sort(np.array([slot for slot, _ in axis.typed_names.items()], np.int64))
    if len(named):
        writer.array(f"{folder}/named.i32", named, "<i4")
        writer.texts(f"{folder}/names.jsonl", axis.names_of(named))
    return AxisRecord(
        axis.slot_count, len(axis), in_source_order, len(named), len(axis.listed_ids), axis.first_counted_id
    )


def _read_axis(record: AxisRecord, folder: str, names: Sequence[str], first_id: int, reader: Reader) -> Axis:
    ids = np.zeros(0, np.int64)
    if record.listed_ids:
        ids = reader.array(f"{folder}/ids.i64", "<i8", record.listed_ids)
    typed_names = SharedMap[int, str]()
    if record.typed_names:
        named = reader.array(f"{folder}/named.i32", "<i4", record.typed_names).tolist()
        texts = reader.texts(f"{folder}/names.jsonl", record.typed_names)
        typed_names = typed_names.updated(zip(named, texts, strict=True))
    require(record.shown <= record.slots <= len(names) + record.typed_names, f"{folder} lacks names")
    if record.in_source_order:
        entries = np.arange(record.shown)
    else:
        entries = reader.array(f"{folder}/order.i32", "<i4", record.shown).astype(np.int64)
    axis = Axis(names, SharedList([entries]), record.slots, record.first_counted_id, ids, typed_names)
    require(_is_sound(axis, first_id), f"the parts of {folder} do not fit together")
    return axis


def _is_sound(axis: Axis, first_id: int) -> bool:
    slots, ids, known = np.sort(axis.slots()), np.sort(axis.listed_ids), len(axis.source_names)
    return bool(
        max(known, len(ids), slots.max(initial=-1) + 1) <= axis.slot_count
        and np.diff(slots).all()
        and np.diff(ids).all()
        and ids.max(initial=-1) < axis.first_counted_id
        and (np.append(ids, axis.first_counted_id) % ID_STEP == first_id).all()
        and all(0 <= slot < axis.slot_count for slot, _ in axis.typed_names.items())
        and all(axis.typed_names.get(slot) is not None for slot in range(known, axis.slot_count))
    )
