"""The decorators for compiled code.

Importing numba takes longer than opening the window, so each decorator leaves a stand-in that loads numba
on first use. Kernel modules can therefore be imported anywhere, provided that they do not import numba.
"""

from collections.abc import Callable
from functools import cache, update_wrapper
from threading import RLock
from typing import Any, TypeVar, cast

Function = TypeVar("Function", bound=Callable[..., Any])

# With any other version, steps compile in numba's ordinary, slower way.
_KNOWN_NUMBAS = {(0, 68)}

_building = RLock()
_compiling: list[Any] = []


def is_compiling() -> bool:
    """Whether some thread is compiling a kernel, rather than loading or running one."""
    return bool(_compiling)


@cache
def _watch_compiles() -> None:
    from numba.core import event

    class Watcher(event.Listener):
        def on_start(self, started: Any) -> None:
            _compiling.append(started)

        def on_end(self, ended: Any) -> None:
            _compiling.pop()

    event.register("numba:compile", Watcher())


class _Deferred:
    """Passes for the numba object that `build` makes, to Python and to other kernels."""

    def __init__(self, function: Callable[..., Any], build: Callable[[], Any]) -> None:
        update_wrapper(self, function)
        self._build = build
        self._built: Any = None

    def _target(self) -> Any:
        if self._built is None:
            with _building:
                if self._built is None:
                    self._built = self._build()
        return self._built

    def __call__(self, *arguments: Any) -> Any:
        return self._target()(*arguments)

    @property
    def _numba_type_(self) -> Any:
        from numba.core.registry import cpu_target

        target = self._target()
        cpu_target.typing_context.refresh()
        return cpu_target.typing_context.resolve_value_type(target)


def _jit(function: Function, **options: Any) -> Function:
    options |= {"error_model": "numpy", "no_cfunc_wrapper": True}

    def build() -> Any:
        import numba

        _watch_compiles()
        if options.get("forceinline") and numba.version_info.short in _KNOWN_NUMBAS:
            from fcastudio.engine.inlining import as_part

            return as_part(function, **options)
        return numba.njit(**options)(function)

    return cast(Function, _Deferred(function, build))


def kernel(function: Function) -> Function:
    """Compile on first use, cache on disk, and run without the GIL."""
    return _jit(function, nogil=True, cache=True)


def bare_kernel(function: Function) -> Function:
    """A kernel that allocates nothing. Without reference counts it compiles and runs faster."""
    return _jit(function, nogil=True, cache=True, _nrt=False)


def step(function: Function) -> Function:
    """A part of a kernel, inlined into it. Python cannot call it."""
    return _jit(function, forceinline=True, no_cpython_wrapper=True)


def intrinsic(definition: Callable[..., Any]) -> Callable[..., Any]:
    """numba's `intrinsic`, deferred: the definition imports what it needs in its own body."""

    def build() -> Any:
        from numba import extending

        return extending.intrinsic(definition)

    return _Deferred(definition, build)
