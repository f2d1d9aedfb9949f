"""Say what is missing before Qt starts, since Qt itself would abort."""

import ctypes
import os
import sys

from fcastudio.engine.errors import InputError

# Each library, with its package on Debian and Ubuntu, and on Fedora.
FOR_QT = {
    "libEGL.so.1": ("libegl1", "libglvnd-egl"),
    "libGL.so.1": ("libgl1", "libglvnd-glx"),
    "libglib-2.0.so.0": ("libglib2.0-0", "glib2"),
    "libdbus-1.so.3": ("libdbus-1-3", "dbus-libs"),
    "libxkbcommon.so.0": ("libxkbcommon0", "libxkbcommon"),
    "libfontconfig.so.1": ("libfontconfig1 fonts-dejavu-core", "fontconfig dejavu-sans-fonts"),
}
FOR_X11 = {
    "libxcb-cursor.so.0": ("libxcb-cursor0", "xcb-util-cursor"),
    "libxcb-icccm.so.4": ("libxcb-icccm4", "xcb-util-wm"),
    "libxcb-keysyms.so.1": ("libxcb-keysyms1", "xcb-util-keysyms"),
    "libxcb-shape.so.0": ("libxcb-shape0", "libxcb"),
    "libxkbcommon-x11.so.0": ("libxkbcommon-x11-0", "libxkbcommon-x11"),
}
NO_DISPLAY = (
    "There is no display to open the window on. Start FCA Studio from a desktop session, or connect with "
    "“ssh -X”. Without a display, use the commands that “fcastudio --help” lists."
)


def require_qt(*, window: bool) -> None:
    """Raise InputError unless Qt can start. Without `window`, it is set to paint off screen."""
    if not window and sys.platform == "linux":
        os.environ["QT_QPA_PLATFORM"] = "offscreen"
    if sys.platform != "linux":
        return
    platform = os.environ.get("QT_QPA_PLATFORM") or (
        "wayland" if os.environ.get("WAYLAND_DISPLAY") else "xcb"
    )
    uses_x11 = platform == "xcb"
    if uses_x11 and not os.environ.get("DISPLAY"):
        raise InputError(NO_DISPLAY)
    missing = [
        packages for name, packages in (FOR_QT | (FOR_X11 if uses_x11 else {})).items() if not _loads(name)
    ]
    if missing:
        debian, fedora = (" ".join(packages) for packages in zip(*missing, strict=True))
        raise InputError(
            "Qt needs system libraries that are not installed. Install them, then try again.\n"
            f"  Debian, Ubuntu:  sudo apt-get install {debian}\n  Fedora:          sudo dnf install {fedora}"
        )
    if uses_x11 and not _x_server_answers():
        raise InputError(
            f"The display {os.environ['DISPLAY']} does not answer. {NO_DISPLAY.partition('. ')[2]}"
        )


def _loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


def _x_server_answers() -> bool:
    xcb = ctypes.CDLL("libxcb.so.1")
    xcb.xcb_connect.restype = ctypes.c_void_p
    connection = ctypes.c_void_p(xcb.xcb_connect(None, None))
    # Left open: an X server may reset when its last client leaves, just as Qt connects.
    return not xcb.xcb_connection_has_error(connection)
