"""Set up FCA Studio in .venv, where that has not been done, and run it.

python3 run.py [ARGUMENTS]         as the `fcastudio` command
python3 run.py test [ARGUMENTS]    the tests
"""

import hashlib
import os
import subprocess
import sys
from pathlib import Path

HOME = Path(__file__).resolve().parent
ENVIRONMENT = HOME / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
LOCK = HOME / "requirements.lock"


def set_up() -> None:
    stamp = ENVIRONMENT / "installed"
    wanted = hashlib.sha256(
        bytes(HOME) + LOCK.read_bytes() + (HOME / "pyproject.toml").read_bytes()
    ).hexdigest()
    if stamp.exists() and stamp.read_text() == wanted:
        return
    print("Setting up in .venv. This takes a minute or two, once.", file=sys.stderr)
    if subprocess.call([sys.executable, "-m", "venv", ENVIRONMENT], stdout=sys.stderr):
        sys.exit(
            "Python could not make an environment. On Debian or Ubuntu: sudo apt-get install python3-venv"
        )
    install = [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    if subprocess.call([*install, "-r", LOCK, "-e", HOME], stdout=sys.stderr):
        sys.exit("The libraries could not be installed; the cause is above.")
    stamp.write_text(wanted)


def main(words: "list[str]") -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit(f"FCA Studio needs Python 3.11 or newer, and this is {sys.version.split()[0]}.")
    set_up()
    if words[:1] != ["test"]:
        return subprocess.call([PYTHON, "-P", "-m", "fcastudio", *words])
    # Fails with the remedy where Qt's system libraries are missing.
    ready = subprocess.call([PYTHON, "-P", "-m", "fcastudio", "check"])
    return ready or subprocess.call([PYTHON, "-m", "pytest", *words[1:]], cwd=HOME)


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
