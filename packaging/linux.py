"""The .deb and the portable archive."""

import os
import platform
import shutil
from datetime import date
from pathlib import Path
from string import Template
from subprocess import PIPE

from product import DIST, HERE, IDENTIFIER, NAME, OWN_TYPES, ROOT, SUMMARY, VERSION, run

# No library is linked to a font, yet without one Qt draws boxes.
FONTS = "fonts-dejavu-core | fonts-liberation | fonts-noto-core"


def wrap(work: Path, *, quick: bool) -> list[Path]:
    bundle = work / "fcastudio"
    level = "1" if quick else "9"
    return [_debian_package(work, bundle, level), _archive(work, bundle, level)]


def _archive(work: Path, bundle: Path, level: str) -> Path:
    archive = DIST / f"fcastudio-{VERSION}-linux-{platform.machine()}.tar.xz"
    owner = ("--owner=0", "--group=0", "--mode=go=rX")
    run("tar", "-cf", archive, "-I", f"xz -T0 -{level}", *owner, "-C", work, bundle.name)
    return archive


def _debian_package(work: Path, bundle: Path, level: str) -> Path:
    root = work / "debian/fcastudio"
    shutil.copytree(bundle, root / "opt/fcastudio", symlinks=True)
    _add_desktop_files(root / "usr/share", work / "icons")
    (root / "usr/bin").mkdir()
    (root / "usr/bin/fcastudio").symlink_to("/opt/fcastudio/fcastudio")
    architecture = run("dpkg", "--print-architecture", stdout=PIPE).strip()
    size = run("du", "-sk", root, stdout=PIPE).split()[0]
    (root / "DEBIAN").mkdir()
    depends = f"{_library_packages(work, root / 'opt/fcastudio')}, {FONTS}"
    _fill("control", root / "DEBIAN/control", architecture=architecture, size=size, depends=depends)
    run("chmod", "-R", "u+w,go=rX", root)
    package = DIST / f"fcastudio_{VERSION}_{architecture}.deb"
    run("dpkg-deb", "--root-owner-group", "-Zxz", f"-z{level}", "--build", root, package, stdout=PIPE)
    return package


def _add_desktop_files(share: Path, icons: Path) -> None:
    mimes = [kind.mime for kind in OWN_TYPES]
    _fill("fcastudio.desktop", share / "applications/fcastudio.desktop", mimes=";".join(mimes))
    provided = "".join(f"<mediatype>{mime}</mediatype>" for mime in mimes)
    _fill("metainfo.xml", share / f"metainfo/{IDENTIFIER}.metainfo.xml", mimes=provided, date=date.today())
    types = "\n".join(
        f'  <mime-type type="{kind.mime}"><comment>{kind.title}</comment>'
        f'<glob pattern="*.{kind.suffix}"/><icon name="fcastudio"/></mime-type>'
        for kind in OWN_TYPES
    )
    _fill("mime.xml", share / "mime/packages/fcastudio.xml", types=types)
    _fill("copyright", share / "doc/fcastudio/copyright", licence=(ROOT / "LICENSE").read_text("utf-8"))
    pictures = {f"{path.stem}x{path.stem}": path for path in icons.glob("*.png")}
    for size, source in (pictures | {"scalable": ROOT / "resources/icons/fcastudio.svg"}).items():
        folder = share / "icons/hicolor" / size / "apps"
        folder.mkdir(parents=True)
        shutil.copy(source, folder / f"fcastudio{source.suffix}")


def _library_packages(work: Path, bundle: Path) -> str:
    """The packages, and their least versions, that the bundled binaries are linked to."""
    libraries = [path for path in bundle.rglob("*.so*") if not path.is_symlink()]
    folders = os.pathsep.join({str(path.parent) for path in libraries})
    # dpkg-shlibdeps wants to be in a source package.
    (work / "debian/control").touch()
    options = ("-O", "--warnings=0", f"-l{folders}")
    answer = run("dpkg-shlibdeps", *options, bundle / "fcastudio", *libraries, cwd=work, stdout=PIPE)
    return answer.strip().removeprefix("shlibs:Depends=")


def _fill(template: str, path: Path, **values: object) -> None:
    text = Template((HERE / "templates" / template).read_text("utf-8"))
    path.parent.mkdir(parents=True, exist_ok=True)
    filled = text.substitute(values, name=NAME, version=VERSION, summary=SUMMARY, identifier=IDENTIFIER)
    path.write_text(filled, "utf-8")
