"""Tables and the ranker as safetensors files: a dataclass's arrays by dotted name, the rest in the header."""

import json
import zlib
from dataclasses import fields, is_dataclass
from pathlib import Path
from typing import Any

import numpy as np
from safetensors import SafetensorError, safe_open
from safetensors.numpy import save

from nextlib.base.errors import NextlibError
from nextlib.base.files import write_atomically
from nextlib.ranking.starter.network import Network
from nextlib.ranking.starter.tables import Tables

HEADER_KEY, PACKED_KEY = "starter", "packed"
LEAST_SHRINKAGE = 5
"""An array that shrinks less is not worth the time that unpacking it takes."""


def write(path: Path, content: Tables | Network) -> None:
    values = _flat(content)
    arrays = {
        name: np.ascontiguousarray(each) for name, each in values.items() if isinstance(each, np.ndarray)
    }
    header = {name: each for name, each in values.items() if name not in arrays}
    packed = {}
    for name, each in arrays.items():
        if len(small := zlib.compress(each.tobytes(), 9)) * LEAST_SHRINKAGE < each.nbytes:
            arrays[name], packed[name] = np.frombuffer(small, np.uint8), (each.dtype.str, each.shape)
    write_atomically(path, save(arrays, {HEADER_KEY: json.dumps(header), PACKED_KEY: json.dumps(packed)}))


def read_tables(path: Path) -> Tables:
    tables: Tables = _read(path, Tables)
    return tables


def read_network(path: Path) -> Network:
    network: Network = _read(path, Network)
    return network


def _flat(value: Any, name: str = "") -> dict[str, Any]:
    if is_dataclass(value):
        parts = (_flat(getattr(value, field.name), f"{name}.{field.name}") for field in fields(value))
        return {key: each for part in parts for key, each in part.items()}
    if isinstance(value, list) and isinstance(value[0], str):
        return {name: np.frombuffer(zlib.compress("\n".join(value).encode(), 9), np.uint8)}
    return {name: value}


def _nested(kind: Any, values: dict[str, Any], name: str = "") -> Any:
    if isinstance(kind, type) and is_dataclass(kind):
        return kind(*(_nested(field.type, values, f"{name}.{field.name}") for field in fields(kind)))
    return zlib.decompress(values[name]).decode().split("\n") if kind == list[str] else values[name]


def _read(path: Path, kind: type) -> Any:
    try:
        with safe_open(path, framework="numpy") as file:
            arrays = {name: file.get_tensor(name) for name in file.keys()}  # noqa: SIM118 (not a dict)
            for name, (dtype, shape) in json.loads(file.metadata()[PACKED_KEY]).items():
                arrays[name] = np.frombuffer(zlib.decompress(arrays[name]), dtype).reshape(shape)
            return _nested(kind, arrays | json.loads(file.metadata()[HEADER_KEY]))
    except (SafetensorError, OSError, KeyError, TypeError, ValueError, zlib.error) as error:
        raise NextlibError(f"{path}: this starter is missing or damaged; install nextlib again") from error
