"""A cache bounded in bytes, in which viewers who ask for the same thing at once compute it once."""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from threading import Lock
from typing import Any, TypeVar
from weakref import WeakValueDictionary

import numpy as np

T = TypeVar("T")
OVERHEAD = 2000  # bytes for an entry's key and Python objects


def weigh(value: Any) -> int:
    """The bytes in the arrays and strings that a value holds."""
    if isinstance(value, np.ndarray):
        return value.nbytes
    if isinstance(value, bytes | str):
        return len(value)
    if isinstance(value, dict):
        return sum(map(weigh, value.values()))
    if isinstance(value, list | tuple):
        return sum(map(weigh, value))
    return (
        weigh(dict(vars(value))) if hasattr(value, "__dataclass_fields__") or hasattr(value, "design") else 8
    )


class Memo:
    """Drops what was used longest ago, but never the newest entry."""

    def __init__(self, capacity: int) -> None:
        self.capacity = capacity
        self.size = 0
        self._entries: OrderedDict[Hashable, tuple[Any, int]] = OrderedDict()
        self._turns: WeakValueDictionary[Hashable, Any] = WeakValueDictionary()
        self._lock = Lock()

    def get(self, key: Hashable, compute: Callable[[], T]) -> T:
        with self._lock:
            turn = self._turns.setdefault(key, Lock())
        with turn:
            with self._lock:
                if key in self._entries:
                    self._entries.move_to_end(key)
                    return self._entries[key][0]
            value = compute()
            size = weigh(value) + OVERHEAD
            with self._lock:
                self._entries[key] = value, size
                self.size += size
                while self.size > self.capacity and len(self._entries) > 1:
                    self.size -= self._entries.popitem(last=False)[1][1]
            return value
