"""The mistakes that can be recognised."""

from enum import StrEnum, auto


class Slip(StrEnum):
    UNKNOWN = auto()
    SIGN = auto()
    NO_BIAS = auto()
    EXPONENT_SIGN = auto()
    LOG10 = auto()
    OTHER_LABEL = auto()
    LOCAL_ONLY = auto()
    NO_LOCAL = auto()
    SLOPE_TWICE = auto()
    OWN_VALUE = auto()
    SKIPPED_SIGMOID = auto()
    NO_MEAN = auto()
    EXTRA_MEAN = auto()
    ASCENT = auto()
    NO_RATE = auto()
    STEP_ONLY = auto()
    # Only code can make these.
    NO_RETURN = auto()
    SHAPE = auto()
    UNCHANGED = auto()
    NO_SIGMOID = auto()
    FIXED_BIAS = auto()
    STALE = auto()
    ONE_PASS = auto()
    PASS_SHORT = auto()
    LATE_BIAS = auto()
    OTHER_METHOD = auto()
