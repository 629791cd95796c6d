"""The two courses' symbols. Runs always minimise the mean; the likelihood notation shows m times it."""

from collections.abc import Iterable
from dataclasses import dataclass

_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def sub(number: int) -> str:
    return str(number).translate(_SUBSCRIPTS)


def sup(number: int) -> str:
    return str(number).translate(_SUPERSCRIPTS)


def brief(value: float, digits: int = 3) -> str:
    """A number for a sentence."""
    if 10**digits <= abs(value) < 1e7:
        return f"{value:,.0f}".replace("-", "−")
    return f"{value:.{digits}g}".replace("e+0", "e").replace("e+", "e").replace("e-0", "e-").replace("-", "−")


def tidy(values: Iterable[float], digits: int = 5) -> tuple[float, ...]:
    """Numbers for a link: a pointer is only so precise, and short numbers make short links."""
    return tuple(float(f"{value:.{digits}g}") for value in values)


@dataclass(frozen=True)
class Notation:
    summed: bool
    weight: str
    bias: str
    prediction: str
    loss: str
    cost: str
    rate: str
    count: str

    def parameters(self, features: int, bias: bool) -> list[str]:
        """In theta's order."""
        return [self.weight + sub(j + 1) for j in range(features)] + [self.bias] * bias

    def derivative(self, name: str, of: str = "") -> str:
        return f"∂{of or self.cost}/∂{name}" if self.summed else f"d{name}"


NOTATIONS = {
    "cost": Notation(False, "w", "b", "a", "L", "J", "α", "m"),
    "likelihood": Notation(True, "θ", "θ₀", "π", "ℓ", "L", "η", "n"),
}


def shorten(value: object, most: int = 60) -> str:
    """A user's text, cut in the middle, because a coded column's name ends with its level."""
    text, end = str(value), most // 3
    return text if len(text) <= most else f"{text[: most - end - 1]}…{text[-end:]}"
