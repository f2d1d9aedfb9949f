"""A cross table as a LaTeX `tabular`, which needs no package."""

from typing import BinaryIO

from fcastudio.engine.context import Context
from fcastudio.engine.progress import Progress
from fcastudio.formats import incidence


def write(context: Context, file: BinaryIO, progress: Progress) -> list[str]:
    from fcastudio.figures.tikz import escape

    header = "".join(f" & {escape(name)}" for name in context.attributes)
    columns = "c|" * len(context.attributes)
    file.write(f"\\begin{{tabular}}{{|l||{columns}}}\n\\hline\n{header} \\\\\n\\hline\\hline\n".encode())
    for names, crosses in incidence.blocks(context, progress):
        for name, row in zip(names, crosses.tolist(), strict=True):
            cells = "".join(" & $\\times$" if cross else " &" for cross in row)
            file.write(f"{{{escape(name)}}}{cells} \\\\ \\hline\n".encode())
    file.write(b"\\end{tabular}\n")
    return ["A LaTeX table is for printing, and cannot be opened again."]
