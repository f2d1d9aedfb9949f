"""A cross table as a LaTeX `tabular`, which needs no package."""

from typing import BinaryIO

from fcastudio.engine.context import Context
from fcastudio.engine.progress import Progress
from fcastudio.figures.latex_text import escape, script_warning
from fcastudio.formats import incidence


def write(context: Context, file: BinaryIO, progress: Progress) -> list[str]:
    header = "".join(f" & {escape(name)}" for name in context.attributes)
    columns = "c|" * len(context.attributes)
    file.write(f"\\begin{{tabular}}{{|l||{columns}}}\n\\hline\n{header} \\\\\n\\hline\\hline\n".encode())
    warning = script_warning(header)
    for names, crosses in incidence.blocks(context, progress):
        warning = warning or script_warning(escape("".join(names)))
        for name, row in zip(names, crosses.tolist(), strict=True):
            cells = "".join(" & $\\times$" if cross else " &" for cross in row)
            file.write(f"{{{escape(name)}}}{cells} \\\\ \\hline\n".encode())
    file.write(b"\\end{tabular}\n")
    return ["A LaTeX table is for printing, and cannot be opened again.", *filter(None, [warning])]
