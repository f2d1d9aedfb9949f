"""Qt for the commands that paint a file. They call this before importing anything else of `ui`."""

from fcastudio.ui.requirements import require_qt


def start_qt() -> None:
    require_qt(window=False)
    from fcastudio.ui.app import application

    application()
