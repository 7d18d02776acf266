"""Rounds weights to fewer bits. The gguf package cannot write K-quants, so llama.cpp's own routine does."""

import ctypes
import os
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numpy as np
from numpy.typing import NDArray


def quantize(values: NDArray[np.float32], kind: Any) -> NDArray[Any]:
    """`kind` is a `gguf.GGMLQuantizationType`."""
    import gguf

    if not kind.name.endswith("_K"):
        return gguf.quantize(values, kind)
    routine, (rows, columns) = _ggml_quantize_chunk(), values.shape
    source = np.ascontiguousarray(values, np.float32)
    target = np.empty(gguf.quant_shape_to_byte_shape(values.shape, kind), np.uint8)
    step = -(-rows // (os.cpu_count() or 1))

    def quantize_rows(first: int) -> None:
        routine(kind, source.ctypes.data, target.ctypes.data, first * columns, min(step, rows - first), columns, None)

    with ThreadPoolExecutor() as threads:
        list(threads.map(quantize_rows, range(0, rows, step)))
    return target


def _ggml_quantize_chunk() -> Any:
    """Declared in ggml.h."""
    from xllamacpp import xllamacpp

    try:
        routine = ctypes.CDLL(xllamacpp.__file__).ggml_quantize_chunk
    except AttributeError:
        raise ValueError("this build of xllamacpp cannot quantize") from None
    routine.argtypes = [ctypes.c_int, ctypes.c_void_p, ctypes.c_void_p, *[ctypes.c_int64] * 3, ctypes.c_void_p]
    routine.restype = ctypes.c_size_t
    return routine
