"""The largest inputs accepted. A host lowers one through the environment: LR_EXPLORER_MAX_ROWS=50000."""

import os
from dataclasses import dataclass, fields

from lr_core import InputError

MEGABYTE = 1 << 20


@dataclass(frozen=True)
class Limits:
    megabytes: int = 200
    rows: int = 1_000_000
    columns: int = 1_000
    features: int = 200
    steps: int = 10_000


def limits() -> Limits:
    lowered = {}
    for field in fields(Limits):
        name = f"LR_EXPLORER_MAX_{field.name.upper()}"
        if text := os.environ.get(name):
            if not text.isdecimal() or int(text) < 1:
                raise ValueError(f"{name} must be a whole number above 0, not {text!r}.")
            lowered[field.name] = min(int(text), getattr(Limits, field.name))
    return Limits(**lowered)


def check_bytes(size: int) -> None:
    if size > limits().megabytes * MEGABYTE:
        raise InputError("The file is larger than the limit of {limit} MB.", limit=limits().megabytes)


def check_shape(rows: int, features: int = 0) -> None:
    if rows > limits().rows or features > limits().features:
        raise InputError(
            "This data is past the limit of {rows} rows and {features} features.",
            rows=limits().rows,
            features=limits().features,
        )
