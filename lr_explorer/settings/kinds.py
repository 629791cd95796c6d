"""The kinds of value that a setting can hold, and how each is written in a URL. `read` raises ValueError."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from typing import Any, Protocol


class Kind(Protocol):
    def read(self, text: str) -> Any: ...
    def write(self, value: Any) -> str: ...


@dataclass(frozen=True)
class Choice:
    options: Collection[str]

    def read(self, text: str) -> str:
        if text not in self.options:
            raise ValueError(text)
        return text

    def write(self, value: str) -> str:
        return value


@dataclass(frozen=True)
class Word:
    pattern: str

    def read(self, text: str) -> str:
        if not re.fullmatch(self.pattern, text):
            raise ValueError(text)
        return text

    def write(self, value: str) -> str:
        return value


class Flag:
    def read(self, text: str) -> bool:
        return Choice(("0", "1", "false", "true")).read(text.lower()) in ("1", "true")

    def write(self, value: bool) -> str:
        return str(int(value))


@dataclass(frozen=True)
class Number:
    low: float
    high: float
    whole: bool = False

    def read(self, text: str) -> float:
        value = float(text.replace("−", "-"))
        if not self.low <= value <= self.high or (self.whole and not value.is_integer()):
            raise ValueError(text)
        return int(value) if self.whole else value

    def write(self, value: float) -> str:
        return repr(float(value) + 0.0).removesuffix(".0").replace("e+", "e")


@dataclass(frozen=True)
class Several:
    kind: Kind
    most: int
    separator: str = ","

    def read(self, text: str) -> tuple[Any, ...]:
        parts = text.split(self.separator, self.most) if text else []
        if len(parts) > self.most:
            raise ValueError(text)
        return tuple(map(self.kind.read, parts))

    def write(self, value: tuple[Any, ...]) -> str:
        return self.separator.join(map(self.kind.write, value))


ANY_NUMBER = Number(-1e100, 1e100)
COUNT = Number(0, 10**7, whole=True)
