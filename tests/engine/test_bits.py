import numpy as np
import pytest

from fcastudio.engine import bits

SIZES = [0, 1, 63, 64, 65, 129]


@pytest.mark.parametrize("shape", [(g, m) for g in SIZES for m in SIZES] + [(70_000, 3), (1100, 9000)])
def test_transpose_matches_numpy(shape):
    flags = np.random.default_rng(0).random(shape) < 0.5
    assert np.array_equal(bits.transpose(bits.pack(flags), shape[1]), bits.pack(flags.T))


@pytest.mark.parametrize("size", SIZES)
def test_packing_keeps_the_members_and_leaves_other_bits_zero(size):
    flags = np.random.default_rng(size).random(size) < 0.5
    packed = bits.pack(flags)
    assert np.array_equal(bits.unpack(packed, size), flags)
    assert np.array_equal(bits.to_indices(packed), np.flatnonzero(flags))
    assert np.array_equal(bits.from_indices(np.flatnonzero(flags), size), packed)
    assert bits.count(bits.full(size)) == size
