"""The `fcastudio` command."""

import argparse
import io
import os
import sys
from importlib import import_module
from pathlib import Path

from fcastudio.engine.errors import InputError
from fcastudio.version import __version__

# Each is a module of this package with `add_arguments(parser)` and `run(arguments, progress)`. It is imported
# only when called, so that one command does not pay for all.
COMMANDS = {
    "info": "the size of a context, and of its lattice",
    "concepts": "list or count concepts, most stable first",
    "convert": "write a context in another format",
    "draw": "draw the line diagram into a figure file",
    "validate": "test which concepts are found again in a second sample",
    "reduce": "make the lattice smaller, and measure what that costs",
    "sweep": "try JBOS at every ε, or compare all reductions",
    "rules": "list implications, association rules or near misses, or check a rule",
    "prepare": "compile all kernels now, rather than on first use",
    "check": "run a sample through the kernels and the window, and print versions",
}


def main(words: list[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A Windows pipe cannot hold every name, nor even ε.
        sys.stdout.reconfigure(errors="replace")
    words = sys.argv[1:] if words is None else words
    try:
        if words and words[0] in COMMANDS:
            _run_command(words[0], words[1:])
            return 0
        return _open_window(words)
    except InputError as error:
        print(f"fcastudio: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        # The reader, such as `head`, has had enough. Python would complain again when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0


def _run_command(name: str, words: list[str]) -> None:
    from fcastudio.cli.output import progress_bar

    command = import_module(f"fcastudio.cli.{name}")
    parser = argparse.ArgumentParser(f"fcastudio {name}", description=COMMANDS[name])
    command.add_arguments(parser)
    with progress_bar() as progress:
        command.run(parser.parse_args(words), progress)
    sys.stdout.flush()


def _open_window(words: list[str]) -> int:
    listing = "\n".join(f"  {name:10}{purpose}" for name, purpose in COMMANDS.items())
    parser = argparse.ArgumentParser(
        "fcastudio",
        usage="fcastudio [FILE]\n       fcastudio COMMAND ...",
        description="Formal Concept Analysis. Without a command, the window opens.",
        epilog=f"commands (each has its own --help):\n{listing}",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument(
        "file", nargs="?", type=Path, metavar="FILE", help="a context, a table or a project to open"
    )
    parser.add_argument("--version", action="version", version=f"FCA Studio {__version__}")
    if len(words) > 1 and not words[0].startswith("-") and not Path(words[0]).exists():
        parser.error(f"“{words[0]}” is no command. The commands are {', '.join(COMMANDS)}.")
    path = parser.parse_args(words).file

    from fcastudio.ui.requirements import require_qt

    require_qt(window=True)
    from fcastudio.ui.launch import run

    return run(path)
