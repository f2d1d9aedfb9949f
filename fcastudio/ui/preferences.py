"""What is remembered between runs, outside any project."""

import os
from pathlib import Path

import platformdirs
from PySide6.QtCore import QSettings

RECENT_FILES = 8


def user_folder() -> Path:
    """For preferences, recovery files and the log. FCASTUDIO_HOME moves it."""
    folder = Path(
        os.environ.get("FCASTUDIO_HOME") or platformdirs.user_data_dir("FCA Studio", appauthor=False)
    )
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def preferences() -> QSettings:
    return QSettings(str(user_folder() / "preferences.ini"), QSettings.Format.IniFormat)


def recent_files() -> list[Path]:
    """The newest first."""
    names = preferences().value("recent", [], list)
    return [Path(name) for name in names] if isinstance(names, list) else []


def remember_file(path: Path) -> None:
    paths = dict.fromkeys([path.resolve(), *recent_files()])
    preferences().setValue("recent", [str(each) for each in paths][:RECENT_FILES])
    remember_output_folder(path.resolve().parent)


def remember_output_folder(folder: Path) -> None:
    preferences().setValue("output folder", str(folder))


def last_folder() -> Path:
    """Where a dialog for opening starts."""
    recent = recent_files()
    folder = recent[0].parent if recent else Path(platformdirs.user_documents_dir())
    return folder if folder.is_dir() else Path.home()


def output_folder() -> Path:
    """That of the last export, or of the file that was opened since."""
    stored = str(preferences().value("output folder", ""))
    return Path(stored) if stored and Path(stored).is_dir() else last_folder()
