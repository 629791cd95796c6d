"""A cache bounded in bytes, in which viewers who ask for the same thing at once compute it once."""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from dataclasses import dataclass, is_dataclass
from threading import Lock
from typing import Any, TypeVar
from weakref import WeakValueDictionary

import numpy as np

from lr_core import LogisticCost

T = TypeVar("T")
OVERHEAD = 2000  # bytes for an entry's key and Python objects


def weigh(value: Any) -> int:
    """The bytes in the arrays and strings that a value holds. Views of one array count once."""
    sizes, waiting = {}, [value]
    for item in waiting:
        if isinstance(item, np.ndarray):
            owner = item.base if isinstance(item.base, np.ndarray) else item
            sizes[id(owner)] = owner.nbytes
        elif isinstance(item, bytes | str):
            sizes[id(item)] = len(item)
        elif isinstance(item, dict | list | tuple):
            waiting += item.values() if isinstance(item, dict) else item
        elif is_dataclass(item) or isinstance(item, LogisticCost):
            waiting += list(vars(item).values())
    return sum(sizes.values())


class Cache:
    """Drops what was used longest ago, but never the newest entry."""

    def __init__(self, capacity: int) -> None:
        self.capacity = capacity
        self.size = 0
        self._entries: OrderedDict[Hashable, tuple[Any, int]] = OrderedDict()
        self._computing: WeakValueDictionary[Hashable, Any] = WeakValueDictionary()
        self._lock = Lock()

    def get(self, key: Hashable, compute: Callable[[], T]) -> T:
        if found := self._entries.get(key):
            # A hit never waits: under load, threads that queue for a lock go on queueing long after the cause.
            if self._lock.acquire(blocking=False):
                if key in self._entries:
                    self._entries.move_to_end(key)
                self._lock.release()
            return found[0]
        with self._lock:
            lock = self._computing.setdefault(key, Lock())
        with lock:
            if found := self._entries.get(key):
                return found[0]
            value = compute()
            size = weigh(value) + OVERHEAD
            with self._lock:
                self._entries[key] = value, size
                self.size += size
                while self.size > self.capacity and len(self._entries) > 1:
                    self.size -= self._entries.popitem(last=False)[1][1]
            return value


@dataclass(frozen=True)
class Scope:
    """The part of a cache for results that all depend on one thing, which `key` names."""

    cache: Cache
    key: Hashable

    def get(self, what: Hashable, compute: Callable[[], T]) -> T:
        return self.cache.get((what, self.key), compute)
