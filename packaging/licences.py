"""The licences that no bundled wheel brings along. The About box shows these beside the wheels' own."""

import sys
import sysconfig
from importlib.metadata import distribution
from pathlib import Path
from subprocess import PIPE

from contents import Entry, is_from_system
from product import HERE, run


def of_native_parts(binaries: list[Entry], folder: Path) -> list[Entry]:
    """Writes them into `folder`."""
    texts = {path.stem: path.read_text("utf-8") for path in (HERE / "licences").glob("*.txt")}
    texts["Python"] = _python_licence()
    texts["PyInstaller launcher"] = distribution("pyinstaller").read_text("licenses/COPYING.txt") or ""
    if sys.platform == "linux":
        for place, source, kind in binaries:
            if kind == "BINARY" and is_from_system(source) and not place.startswith("libpython"):
                package = _debian_package(Path(source))
                texts[package] = Path("/usr/share/doc", package, "copyright").read_text("utf-8")
    entries = []
    for name, text in texts.items():
        if not text:
            raise SystemExit(f"The licence of {name} was not found.")
        (folder / f"{name}.txt").write_text(text, "utf-8")
        entries.append((f"fcastudio/resources/licences/{name}.txt", str(folder / f"{name}.txt"), "DATA"))
    return entries


def _python_licence() -> str:
    places = (Path(folder, "LICENSE.txt") for folder in (sys.base_prefix, sysconfig.get_path("stdlib")))
    return next((path.read_text("utf-8") for path in places if path.exists()), "")


def _debian_package(library: Path) -> str:
    # dpkg may know the file under /lib or under /usr/lib.
    owners = run("dpkg-query", "--search", f"*/{library.parent.name}/{library.name}", stdout=PIPE)
    return owners.partition(":")[0]
