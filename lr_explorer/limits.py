"""The largest inputs accepted. A host lowers one through the environment: LR_EXPLORER_MAX_ROWS=50000."""

import os
from dataclasses import dataclass, fields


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
