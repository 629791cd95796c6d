"""Everything that the viewer can set: names, ranges and defaults, to and from the URL.

A link leaves out what is at its default, so a default is part of the link format: changing one needs a new VERSION
and a migration in `from_query`.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from typing import Any

from lr_core import InputError
from lr_explorer.data.builtin import CATALOGUE, UPLOAD
from lr_explorer.limits import Limits, limits
from lr_explorer.settings.edits import MAX_EDITS, Edit, EditKind
from lr_explorer.settings.kinds import ANY_NUMBER, COUNT, Choice, Flag, Kind, Number, Several, Word
from lr_explorer.settings.method_catalogue import METHODS
from lr_explorer.text.translation import LANGUAGES

VERSION = 1
RATE = Number(1e-15, 1e4)
COLUMN = Number(0, Limits.features, whole=True)
NAME = Word(r"[\w-]{0,40}")


def check_version(found: object, known: int | str) -> None:
    if found != known:
        raise InputError(
            "This has format version {version}, and this release reads version {known}. Use a newer LR Explorer.",
            version=str(found)[:20],
            known=known,
        )


def setting(default: Any, kind: Kind) -> Any:
    return field(default=default, metadata={"kind": kind})


def choice(*options: str) -> Any:
    return setting(options[0], Choice(options))


@dataclass(frozen=True)
class Settings:
    # How it is shown.
    lang: str = choice(*LANGUAGES)
    notation: str = choice("cost", "likelihood")
    present: bool = setting(False, Flag())
    conceal: bool = setting(False, Flag())
    step: int = setting(0, Number(0, Limits.steps, whole=True))

    # The data. `table` is the fingerprint of an upload, which itself never travels.
    data: str = choice(*CATALOGUE, UPLOAD)
    table: str = setting("", Word(r"[0-9a-f]{0,16}"))
    samples: int = setting(100, Number(4, 10_000, whole=True))
    seed: int = setting(0, Number(0, 2**32 - 1, whole=True))
    features: tuple[int, ...] = setting((), Several(COLUMN, Limits.features))
    edits: tuple[Edit, ...] = setting((), Several(EditKind(), MAX_EDITS, "_"))
    test: float = setting(0.0, Number(0, 0.8))

    # The model.
    standardize: bool = setting(True, Flag())
    bias: bool = setting(True, Flag())
    degree: int = setting(1, Number(1, 6, whole=True))
    repeat: bool = setting(False, Flag())
    l2: float = setting(0.0, Number(0, 1000))

    # The run. `rate` is always α, the step size for the mean cost, whatever the notation.
    method: str = choice(*METHODS)
    rate: float = setting(1.0, RATE)
    rival: str = setting("newton", Choice(METHODS))
    rival_rate: float | None = setting(None, RATE)
    line_search: bool = setting(True, Flag())
    batch: int = setting(8, Number(2, 256, whole=True))
    steps: int = setting(200, Number(1, Limits.steps, whole=True))
    start: tuple[float, ...] = setting((), Several(ANY_NUMBER, Limits.features + 1))

    # The pictures.
    view: str = choice("contour", "3d", "levels")
    axes: tuple[int, ...] = setting((), Several(COLUMN, 2))
    shown: tuple[int, ...] = setting((), Several(COLUMN, 2))
    threshold: float = setting(0.5, Number(0.001, 0.999))
    race: str = choice("paths", "work")
    likelihood: str = choice("hand", "squared")

    # The computation graph shows a sample of the run, unless `x` is typed.
    graph: str = choice("nodes", "expanded", "batch")
    sample: int = setting(1, Number(1, COUNT.high, whole=True))
    iteration: int = setting(0, Number(0, Limits.steps, whole=True))
    x: tuple[float, ...] = setting((), Several(ANY_NUMBER, 6))
    y: int = setting(1, Number(0, 1, whole=True))
    w: tuple[float, ...] = setting((0.5, -0.25), Several(ANY_NUMBER, 6))
    b: float = setting(0.0, ANY_NUMBER)

    # Newton's method on plain functions.
    stage: str = choice("1", "2", "3")
    curve: str = choice("converge", "maximum", "cycle", "runaway")
    coefficients: tuple[float, ...] = setting((), Several(Number(-1e6, 1e6), 7))
    terrain: str = choice("bowl", "rosenbrock", "saddle")
    point: tuple[float, ...] = setting((), Several(Number(-1e3, 1e3), 2))

    # Lessons.
    lesson: str = setting("", NAME)
    part: int = setting(0, Number(0, 100, whole=True))  # counted from 1; at 0 the lesson has yet to open
    puzzle: int = setting(0, COUNT)  # the seed of the drill's numbers
    progress: tuple[str, ...] = setting((), Several(Word(r"[\w.-]{1,60}"), 100))

    @classmethod
    def from_query(cls, query: Mapping[str, str]) -> tuple["Settings", dict[str, str]]:
        """The settings, and the values that were bad and have been replaced by their defaults."""
        check_version(query.get("v", str(VERSION)), str(VERSION))
        values: dict[str, Any] = {"steps": min(cls.steps, limits().steps)}
        rejected = {}
        for key in query.keys() & KINDS:
            try:
                values[key] = read(key, query[key])
            except InputError:
                rejected[key] = query[key]
        return cls(**values), dict(sorted(rejected.items()))

    def to_query(self) -> dict[str, str]:
        """The language is always written: a link without one follows the browser's."""
        changed = (key for key in KINDS if key == "lang" or getattr(self, key) != getattr(Settings, key))
        return {"v": str(VERSION)} | {key: KINDS[key].write(getattr(self, key)) for key in changed}

    def change(self, **changes: Any) -> "Settings":
        """These changes, and the default for whatever they make meaningless, such as a start in other units."""
        changed = {key for key, value in changes.items() if value != getattr(self, key)}
        resets = {key: getattr(Settings, key) for cause in changed for key in OUTDATES.get(cause, ())}
        return replace(self, **(resets | changes))

    def pick(self, keys: tuple[str, ...]) -> tuple[Any, ...]:
        return tuple(getattr(self, key) for key in keys)


KINDS: dict[str, Kind] = {each.name: each.metadata["kind"] for each in fields(Settings)}

_PARAMETERS = ("start", "axes")
_COLUMNS = (*_PARAMETERS, "shown", "edits")
OUTDATES = {
    "data": (*_COLUMNS, "features", "sample", "table"),
    "table": (*_COLUMNS, "features", "sample"),
    "features": _COLUMNS,
    "samples": ("edits", "sample"),
    "seed": ("edits",),
    "standardize": ("start",),
    "bias": _PARAMETERS,
    "degree": _PARAMETERS,
    "repeat": _PARAMETERS,
    "stage": ("point", "rival_rate"),
    "curve": ("point", "coefficients"),
    "terrain": ("point", "rival_rate"),
}


def read(key: str, text: str) -> Any:
    """One setting from its text, as in a URL."""
    kind = Number(1, limits().steps, whole=True) if key == "steps" else KINDS[key]
    try:
        return kind.read(text.strip())
    except ValueError:
        if isinstance(kind, Number):
            raise InputError(
                "{key} must be a number from {low:g} to {high:g}, not “{text}”.",
                key=key,
                low=kind.low,
                high=kind.high,
                text=text[:40],
            ) from None
        raise InputError("{key} cannot be “{text}”.", key=key, text=text[:40]) from None
