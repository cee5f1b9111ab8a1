"""Feature vectors as database bytes: little-endian half floats, ample for a kernel."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

Packed = bytes | memoryview


def pack(vector: NDArray[np.floating]) -> bytes:
    return vector.astype("<f2").tobytes()


def unpack(rows: Sequence[Packed | None]) -> NDArray[np.float32]:
    """One matrix, with a row of zeros for each missing vector."""
    size = next((len(row) for row in rows if row), 0)
    joined = b"".join(row or bytes(size) for row in rows)
    return np.frombuffer(joined, "<f2").reshape(len(rows), size // 2).astype(np.float32)
