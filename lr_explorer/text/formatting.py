"""Numbers and users' names, written for the screen."""

from collections.abc import Iterable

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


def significant(values: Iterable[float], digits: int = 5) -> tuple[float, ...]:
    """Numbers for a link: a pointer is only so precise, and short numbers make short links."""
    return tuple(float(f"{value:.{digits}g}") for value in values)


def shorten(value: object, most: int = 60) -> str:
    """A user's text, cut in the middle, because a coded column's name ends with its level."""
    text, end = str(value), most // 3
    return text if len(text) <= most else f"{text[: most - end - 1]}…{text[-end:]}"
