"""Dataclasses of arrays, to and from the flat named arrays of a safetensors file."""

from collections.abc import Mapping
from dataclasses import fields, is_dataclass
from types import NoneType, UnionType
from typing import Any, Literal, get_args, get_origin, get_type_hints

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

Arrays = dict[str, NDArray[Any]]


def pack(value: object, name: str, arrays: Arrays) -> Any:
    """Put the value's arrays into `arrays`, and return the rest of it, ready for JSON."""
    if isinstance(value, np.ndarray):
        arrays[name] = _narrowed(value)
        return {"dtype": value.dtype.name}
    if isinstance(value, sparse.csr_array):
        parts = {part: getattr(value, part) for part in ("data", "indices", "indptr")}
        described = {part: pack(array, f"{name}.{part}", arrays) for part, array in parts.items()}
        return {"shape": [int(size) for size in value.shape], **described}
    if is_dataclass(value):
        return {
            part.name: pack(getattr(value, part.name), f"{name}.{part.name}", arrays)
            for part in fields(value)
        }
    if isinstance(value, tuple):
        return [pack(item, f"{name}.{position}", arrays) for position, item in enumerate(value)]
    return value


def unpack(kind: Any, described: Any, name: str, arrays: Mapping[str, NDArray[Any]]) -> Any:
    """Rebuild a value of the given type. The code decides which classes are made, never the file."""
    if get_origin(kind) is UnionType or NoneType in get_args(kind):
        present = next(option for option in get_args(kind) if option is not NoneType)
        return None if described is None else unpack(present, described, name, arrays)
    if kind is sparse.csr_array:
        parts = (
            unpack(np.ndarray, described[p], f"{name}.{p}", arrays) for p in ("data", "indices", "indptr")
        )
        matrix = sparse.csr_array(tuple(parts), shape=tuple(described["shape"]))
        matrix.check_format()  # SciPy's compiled loops trust their indices
        return matrix
    if is_dataclass(kind) and isinstance(kind, type):
        types = get_type_hints(kind)
        names = [part.name for part in fields(kind)]
        return kind(
            **{part: unpack(types[part], described[part], f"{name}.{part}", arrays) for part in names}
        )
    if get_origin(kind) is tuple:
        return tuple(
            unpack(get_args(kind)[0], item, f"{name}.{at}", arrays) for at, item in enumerate(described)
        )
    if kind in (bool, int, float, str) or get_origin(kind) in (Literal, dict):
        return described
    if np.dtype(described["dtype"]).kind not in "biuf":
        raise ValueError(f"{name} is not numeric")
    return arrays[name].astype(described["dtype"], copy=False)


def _narrowed(array: NDArray[Any]) -> NDArray[Any]:
    """The array in the smallest type that loses nothing."""
    for dtype in (np.uint8, np.uint16, np.float16, np.uint32):
        if np.dtype(dtype).itemsize < array.itemsize:
            with np.errstate(over="ignore", invalid="ignore"):
                narrow = array.astype(dtype, order="C")
            if np.array_equal(narrow, array):
                return narrow
    return np.ascontiguousarray(array)
