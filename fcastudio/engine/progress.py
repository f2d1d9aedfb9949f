"""How a long call reports to its caller, and is cancelled by it."""

from collections.abc import Callable

# progress(stage, fraction): the fraction of that stage is None where unknown. It is called on the
# caller's own thread, many times a second, and may raise to cancel.
Progress = Callable[[str, float | None], None]

# Shown in place of the stage while `kernel.is_compiling()`.
COMPILING = "Compiling for this computer, once only"


def silent(stage: str, fraction: float | None) -> None:
    """The default progress callback."""
