"""The Windows installer."""

import shutil
from pathlib import Path
from typing import Any

from product import DIST, HERE, NAME, OWN_TYPES, TABLE_SUFFIXES, VERSION, run


def wrap(work: Path, *, quick: bool) -> list[Path]:
    installer = DIST / f"fcastudio-{VERSION}-windows-setup.exe"
    lines = [f'!insertmacro ${{ACTION}}Own "{kind.suffix}" "{kind.title}"' for kind in OWN_TYPES]
    lines += [f'!insertmacro ${{ACTION}}Offered "{suffix}" "Table"' for suffix in TABLE_SUFFIXES]
    (work / "types.nsh").write_text("\n".join(["!macro EachType ACTION", *lines, "!macroend", ""]))
    values = {"NAME": NAME, "VERSION": VERSION, "WORK": work, "OUTPUT": installer}
    values["COMPRESSOR"] = "zlib" if quick else "lzma"
    makensis = shutil.which("makensis") or r"C:\Program Files (x86)\NSIS\makensis.exe"
    defines = (f"-D{name}={value}" for name, value in values.items())
    run(makensis, "-V2", "-WX", *defines, HERE / "templates/installer.nsi")
    return [installer]


def version_resource() -> Any:
    """Explorer, the task manager and "Open with" take a program's name from this."""
    from PyInstaller.utils.win32 import versioninfo as info

    numbers = (*(int(part) for part in VERSION.split(".") if part.isdigit()), 0, 0, 0)[:4]
    facts = {"FileDescription": NAME, "ProductName": NAME, "FileVersion": VERSION, "ProductVersion": VERSION}
    english = info.StringTable("040904B0", [info.StringStruct(*fact) for fact in facts.items()])
    return info.VSVersionInfo(
        info.FixedFileInfo(filevers=numbers, prodvers=numbers),
        [info.StringFileInfo([english]), info.VarFileInfo([info.VarStruct("Translation", [0x409, 1200])])],
    )
