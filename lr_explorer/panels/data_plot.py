"""The points, in their own units, under the shading and the boundary of a run."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from lr_core.analysis import boundary
from lr_core.analysis.metrics import mistakes
from lr_core.analysis.samples import score_blocks
from lr_core.logistic import sigmoid
from lr_core.support.aliases import Array, Indices
from lr_explorer.data.fingerprint import fingerprint
from lr_explorer.drawing import figures, marks
from lr_explorer.drawing.scene import Spec
from lr_explorer.experiment import Experiment, Run
from lr_explorer.panels.view import point_budget, sample_rows, shown_features
from lr_explorer.panels.wording import class_name, feature_names, notation_of, sample_note, translator
from lr_explorer.text.formatting import brief, shorten

MOST_POINTS = 10_000
MOST_FLAGS = 20_000_000  # steps × points whose mistakes are marked
REACH = 10.0
RAMP = sigmoid(np.linspace(-REACH, REACH, 241))
SHAPES = ("circle", "triangle")


@dataclass(frozen=True, eq=False)
class DataBox:
    """The box that is drawn, over the features `columns`, and the rows in it."""

    columns: list[int]
    low: Array
    high: Array
    ratio: float | None  # set where the axes are to the model's scale, so that angles are true
    rows: Indices
    at: Array
    held: Array  # every feature's mean


def data_box(e: Experiment, aspect: float | None = None) -> DataBox:
    """With an `aspect`, both axes take the model's own scale, unless one would be squeezed to a sliver."""
    problem, columns = e.problem, list(shown_features(e))
    most = min(MOST_POINTS, MOST_FLAGS // e.settings.steps)

    def compute() -> DataBox:
        X, rows = problem.data.X, sample_rows(len(problem.ids), most)
        at = X[rows[:, None], columns]
        low, high = np.array([figures.rounded(column.min(), column.max()) for column in at.T]).T
        ratio = None
        if len(columns) == 1:
            at, low, high = (
                np.column_stack([at, problem.data.y[rows]]),
                np.append(low, -0.12),
                np.append(high, 1.12),
            )
        elif aspect:
            scale = problem.features.before.scale[columns]
            halves = (high - low) / 2 / scale / [aspect, 1]
            if halves.max() < 3 * halves.min():
                centre, half = (low + high) / 2, halves.max() * scale * [aspect, 1]
                low, high, ratio = centre - half, centre + half, scale[0] / scale[1]
        return DataBox(columns, low, high, ratio, rows, at, X.mean(axis=0))

    return e.problem_cache.get(("box", tuple(columns), most, aspect), compute)


def score_terms(e: Experiment, box: DataBox, thetas: Array) -> tuple[Indices, Array]:
    """The score over the drawn features, scaled as the model sees them: each term's powers, and its coefficients."""
    return e.problem.features.in_two_columns(*e.problem.split(thetas), tuple(box.columns), box.held)


def to_model(e: Experiment, box: DataBox, at: Array) -> Array:
    scaling, count = e.problem.features.before, len(box.columns)
    return (at[..., :count] - scaling.mean[box.columns]) / scaling.scale[box.columns]


def to_data(e: Experiment, box: DataBox, at: Array) -> Array:
    scaling = e.problem.features.before
    return at * scaling.scale[box.columns] + scaling.mean[box.columns]


def line_coefficients(e: Experiment, box: DataBox, thetas: Array) -> tuple[Array, Array]:
    """w over the drawn features and the bias with the rest held, for a model of degree 1."""
    _, coefficients = score_terms(e, box, thetas)
    return coefficients[:, :0:-1], coefficients[:, 0]


def _shading(e: Experiment, run: Run, box: DataBox, level: float) -> list[Spec]:
    powers, weights = score_terms(e, box, run.trace.thetas)
    flat = len(box.columns) == 1
    low, high = figures.stretched(box.low, box.high) if box.ratio else (box.low, box.high)
    lines = to_model(e, box, np.linspace(low, high, 240 if flat else 120 if box.ratio else 72))
    across = lines[:, 0] ** powers[:, :1]
    down = np.ones((len(powers), 2)) if flat else lines[::-1, 1] ** powers[:, 1:]
    extent = {
        "x": [low[0], high[0]],
        "y": [low[1], high[1]],
        "reach": REACH,
        "color": run.name,
    }
    look = {"level": level, "colors": ["class0", "class1"]} | ({"width": 1.5} if flat else {})
    drawn = [marks.weighted_sum("field", across, down, weights, RAMP, **extent, **look)]
    if flat:
        drawn.append(marks.weighted_sum("curve", across, down[:, :1], weights, RAMP, **extent))
    return drawn


def _dot_size(box: DataBox, small: bool) -> float:
    return float(np.clip(42 / np.sqrt(len(box.rows)), 1.2, 3.2 if small else 4.5))


def _dots(e: Experiment, box: DataBox, size: float) -> list[Spec]:
    """Test points are hollow."""
    y, train = e.problem.data.y[box.rows], e.problem.train[box.rows]
    drawn = []
    for label, shape in enumerate(SHAPES):
        own, color = y == label, f"class{label}"
        drawn.append(marks.points(box.at[own & train], color, shape, size, opacity=0.9))
        if (own & ~train).any():
            drawn.append(marks.points(box.at[own & ~train], color, shape, size, hollow=True, width=1.3))
    return drawn


def _ties(box: DataBox) -> list[Spec]:
    """On a small set, where each point is counted, points that hide each other say how many they are."""
    if len(box.rows) > 40:
        return []
    places, counts = np.unique(box.at, axis=0, return_counts=True)
    return [
        marks.text([at], f"×{count}", "muted") for at, count in zip(places, counts, strict=True) if count > 1
    ]


def class_legend(e: Experiment) -> list[Spec]:
    return [
        {"sign": sign, "color": f"class{y}", "text": shorten(class_name(e, y), 16)}
        for y, sign in enumerate("●▲")
    ]


def _batch(e: Experiment, run: Run, box: DataBox, size: float) -> list[Spec]:
    """Lights up the samples from which the next step is computed."""
    if run.trace.batches is None or not run.last:
        return []
    data = e.problem.data
    rows = np.flatnonzero(e.problem.train)[run.trace.batches[:, : point_budget(run, 256)]]
    up = data.X[rows, box.columns[1]] if len(box.columns) == 2 else data.y[rows]
    at = marks.then_nothing(marks.pairs(data.X[rows, box.columns[0]], up))
    return [marks.points(at, run.name, "square", size + 4, hollow=True, width=2.5, jumps=True)]


def weight_arrow(e: Experiment, run: Run, box: DataBox, level: float) -> list[Spec]:
    """w, standing on the middle of the boundary. Its length is to scale within the run."""
    if len(box.columns) == 1 or e.settings.degree > 1:
        return []
    w, b = line_coefficients(e, box, run.trace.thetas)
    low, high = to_model(e, box, box.low), to_model(e, box, box.high)
    foot = boundary.segment(w, b, low, high, level).mean(axis=-2)
    tip = foot + w * 0.22 / ((np.abs(w) / (high - low)).max() or 1.0)
    foot, tip = (to_data(e, box, end)[:, None] for end in (foot, tip))
    return [marks.segments(foot, tip, "ink", arrow=True, label=notation_of(e).weight)]


def mistake_rings(e: Experiment, run: Run, box: DataBox, level: float) -> Spec:
    y = e.problem.data.y[box.rows]
    blocks = score_blocks(run.trace.thetas, e.problem.design(box.rows), e.progress)
    return marks.highlight(
        box.at, np.vstack([mistakes(z, y, level) for z in blocks]), _dot_size(box, False) + 3.5
    )


def _note(e: Experiment, box: DataBox) -> str:
    t, data = translator(e), e.problem.data
    others = [j for j in range(len(box.held)) if j not in box.columns]
    notes = []
    if len(others) == 1:
        name = shorten(feature_names(e)[others[0]], 32)
        notes.append(t("{name} is held at its mean, {mean}.", name=name, mean=brief(box.held[others[0]])))
    elif others:
        notes.append(t("The other {count} features are held at their means.", count=len(others)))
    notes.append(sample_note(e, len(box.rows), len(data.y)))
    if not e.problem.train.all():
        notes.append(t("Hollow points are for testing."))
    return t.join(*notes)


def data_plot(
    e: Experiment,
    run: Run,
    box: DataBox,
    name: str = "data",
    title: str = "",
    level: float = 0.0,
    small: bool = True,
    extra: Sequence[Spec] = (),
    note: str = "",
) -> Spec:
    t = translator(e)
    names, size = feature_names(e), _dot_size(box, small)
    x = figures.axis(names[box.columns[0]], (box.low[0], box.high[0]), showgrid=False)
    y = figures.axis("P(y = 1)", (box.low[1], box.high[1]), tickvals=[0, 0.5, 1])
    if len(box.columns) == 2:
        y = figures.axis(shorten(names[box.columns[1]], 20 if small else 40), y["range"], showgrid=False)
    return figures.plot(
        name,
        title or t("The boundary"),
        figures.plane(x, y, box.ratio),
        [
            *_shading(e, run, box, level),
            *_dots(e, box, size),
            *([] if small else _ties(box)),
            *extra,
            *_batch(e, run, box, size),
        ],
        t.join(note, _note(e, box)),
        fingerprint(box.columns, e.settings.pick(("data", "table", "features"))),
        legend=class_legend(e),
        targets=marks.targets(box.at, e.problem.ids[box.rows]),
    )
