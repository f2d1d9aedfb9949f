"""Processor instructions for kernels that numba has no name for."""

from typing import Any

from fcastudio.engine.kernel import intrinsic


@intrinsic
def popcount(typing: Any, word: Any) -> Any:
    """The number of set bits in a word."""
    from numba import types

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.ctpop(arguments[0])

    return types.int64(types.uint64), emit


@intrinsic
def lowest_bit(typing: Any, word: Any) -> Any:
    """The position of the lowest set bit; 64 where there is none."""
    from numba import types

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.cttz(arguments[0], context.get_constant(types.boolean, False))

    return types.int64(types.uint64), emit


@intrinsic
def atomic_load(typing: Any, array: Any, index: Any) -> Any:
    """array[index] of an int64 array, read afresh: LLVM would hoist a plain read out of its loop."""
    from numba import types

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.load_atomic(_address(context, builder, signature, arguments), "monotonic", 8)

    return types.int64(array, types.int64), emit


@intrinsic
def atomic_add(typing: Any, array: Any, index: Any, amount: Any) -> Any:
    """Add to array[index] of an int64 array that threads share, and return what it held before."""
    from numba import types

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        address = _address(context, builder, signature, arguments)
        return builder.atomic_rmw("add", address, arguments[2], "monotonic")

    return types.int64(array, types.int64, types.int64), emit


def _address(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    array = context.make_array(signature.args[0])(context, builder, arguments[0])
    return builder.gep(array.data, [arguments[1]])
