"""fcastudio convert"""

import argparse
from pathlib import Path

from fcastudio.cli.output import print_note
from fcastudio.cli.reading import add_file_arguments, load_project
from fcastudio.engine.progress import Progress
from fcastudio.formats.catalog import WRITABLE, format_for
from fcastudio.formats.project_file import SUFFIX, write_project
from fcastudio.formats.reading import is_project
from fcastudio.formats.writing import export_context


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_file_arguments(parser, "IN")
    suffixes = ", ".join(entry.suffixes[0] for entry in WRITABLE.values())
    parser.add_argument("out", metavar="OUT", type=Path, help=f"a file that ends in {suffixes} or {SUFFIX}")
    parser.add_argument("--to", choices=list(WRITABLE), help="the format of OUT, whatever its extension")


def run(arguments: argparse.Namespace, progress: Progress) -> None:
    out = arguments.out
    if is_project(out) and arguments.to is None:
        write_project(load_project(arguments, progress), out, progress=progress)
        return
    entry = format_for(out, arguments.to)
    for note in export_context(load_project(arguments, progress), out, format=entry.key, progress=progress):
        print_note(note)
