"""The points, in their own units, under the shading and the boundary of a run."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from lr_core.analysis import boundary
from lr_core.analysis.metrics import mistakes
from lr_core.logistic import sigmoid
from lr_core.support.aliases import Array, Indices
from lr_explorer.drawing import figures, marks
from lr_explorer.drawing.scene import Spec
from lr_explorer.experiment import Experiment, Run, fingerprint, sample_rows
from lr_explorer.notation import brief, shorten
from lr_explorer.scenes.staging import room_for, showing

MOST_POINTS = 10_000
MOST_FLAGS = 20_000_000  # steps × points whose mistakes are marked
REACH = 10.0
RAMP = sigmoid(np.linspace(-REACH, REACH, 241))
SHAPES = ("circle", "triangle")


@dataclass(frozen=True, eq=False)
class Board:
    """The box that is drawn, over the features `columns`, and the rows in it."""

    columns: list[int]
    low: Array
    high: Array
    ratio: float | None  # set where the axes are to the model's scale, so that angles are true
    rows: Indices
    at: Array
    held: Array  # every feature's mean


def board_of(e: Experiment, aspect: float | None = None) -> Board:
    """With an `aspect`, both axes take the model's own scale, unless one would be squeezed to a sliver."""
    problem, columns = e.problem, list(e.shown)
    most = min(MOST_POINTS, MOST_FLAGS // e.settings.steps)

    def compute() -> Board:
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
        return Board(columns, low, high, ratio, rows, at, X.mean(axis=0))

    return e.remember(("board", tuple(columns), most, aspect), compute)


def score_terms(e: Experiment, board: Board, thetas: Array) -> tuple[Indices, Array]:
    """The score over the drawn features, scaled as the model sees them: each term's powers, and its coefficients."""
    return e.problem.features.in_two_columns(*e.problem.split(thetas), tuple(board.columns), board.held)


def to_model(e: Experiment, board: Board, at: Array) -> Array:
    scaling, count = e.problem.features.before, len(board.columns)
    return (at[..., :count] - scaling.mean[board.columns]) / scaling.scale[board.columns]


def to_data(e: Experiment, board: Board, at: Array) -> Array:
    scaling = e.problem.features.before
    return at * scaling.scale[board.columns] + scaling.mean[board.columns]


def straight(e: Experiment, board: Board, thetas: Array) -> tuple[Array, Array]:
    """w over the drawn features and the bias with the rest held, for a model of degree 1."""
    _, coefficients = score_terms(e, board, thetas)
    return coefficients[:, :0:-1], coefficients[:, 0]


def _shading(e: Experiment, run: Run, board: Board, level: float) -> list[Spec]:
    powers, weights = score_terms(e, board, run.trace.thetas)
    flat = len(board.columns) == 1
    low, high = figures.stretched(board.low, board.high) if board.ratio else (board.low, board.high)
    lines = to_model(e, board, np.linspace(low, high, 240 if flat else 120 if board.ratio else 72))
    across = lines[:, 0] ** powers[:, :1]
    down = np.ones((len(powers), 2)) if flat else lines[::-1, 1] ** powers[:, 1:]
    box = {
        "x": [low[0], high[0]],
        "y": [low[1], high[1]],
        "reach": REACH,
        "color": run.name,
    }
    look = {"level": level, "colors": ["class0", "class1"]} | ({"width": 1.5} if flat else {})
    drawn = [marks.weighted_sum("field", across, down, weights, RAMP, **box, **look)]
    if flat:
        drawn.append(marks.weighted_sum("curve", across, down[:, :1], weights, RAMP, **box))
    return drawn


def _dot_size(board: Board, small: bool) -> float:
    return float(np.clip(42 / np.sqrt(len(board.rows)), 1.2, 3.2 if small else 4.5))


def _dots(e: Experiment, board: Board, size: float) -> list[Spec]:
    """Test points are hollow."""
    y, train = e.problem.data.y[board.rows], e.problem.train[board.rows]
    drawn = []
    for label, shape in enumerate(SHAPES):
        own, color = y == label, f"class{label}"
        drawn.append(marks.points(board.at[own & train], color, shape, size, opacity=0.9))
        if (own & ~train).any():
            drawn.append(marks.points(board.at[own & ~train], color, shape, size, hollow=True, width=1.3))
    return drawn


def _ties(board: Board) -> list[Spec]:
    """On a small set, where each point is counted, points that hide each other say how many they are."""
    if len(board.rows) > 40:
        return []
    places, counts = np.unique(board.at, axis=0, return_counts=True)
    return [
        marks.text([at], f"×{count}", "muted") for at, count in zip(places, counts, strict=True) if count > 1
    ]


def class_legend(e: Experiment) -> list[Spec]:
    return [
        {"sign": sign, "color": f"class{y}", "text": shorten(e.class_name(y), 16)}
        for y, sign in enumerate("●▲")
    ]


def _batch(e: Experiment, run: Run, board: Board, size: float) -> list[Spec]:
    """Lights up the samples from which the next step is computed."""
    if run.trace.batches is None or not run.last:
        return []
    data = e.problem.data
    rows = np.flatnonzero(e.problem.train)[run.trace.batches[:, : room_for(run, 256)]]
    at = marks.pairs(*(data.X[rows, j] for j in board.columns), *[data.y[rows]] * (len(board.columns) == 1))
    at = marks.then_nothing(at)
    return [marks.points(at, run.name, "square", size + 4, hollow=True, width=2.5, jumps=True)]


def weight_arrow(e: Experiment, run: Run, board: Board, level: float) -> list[Spec]:
    """w, standing on the middle of the boundary. Its length is to scale within the run."""
    if len(board.columns) == 1 or e.settings.degree > 1:
        return []
    w, b = straight(e, board, run.trace.thetas)
    low, high = to_model(e, board, board.low), to_model(e, board, board.high)
    foot = boundary.segment(w, b, low, high, level).mean(axis=-2)
    tip = foot + w * 0.22 / ((np.abs(w) / (high - low)).max() or 1.0)
    foot, tip = (to_data(e, board, end)[:, None] for end in (foot, tip))
    return [marks.segments(foot, tip, "ink", arrow=True, label=e.notation.weight)]


def mistake_rings(e: Experiment, run: Run, board: Board, level: float) -> Spec:
    y, blocks = e.problem.data.y[board.rows], e.scores(run.trace.thetas, e.problem.design(board.rows))
    return marks.highlight(
        board.at, np.vstack([mistakes(z, y, level) for z in blocks]), _dot_size(board, False) + 3.5
    )


def _note(e: Experiment, board: Board) -> str:
    t, data = e.t, e.problem.data
    others = [j for j in range(len(board.held)) if j not in board.columns]
    notes = []
    if len(others) == 1:
        name = shorten(e.feature_names[others[0]], 32)
        notes.append(t("{name} is held at its mean, {mean}.", name=name, mean=brief(board.held[others[0]])))
    elif others:
        notes.append(t("The other {count} features are held at their means.", count=len(others)))
    notes.append(showing(e, len(board.rows), len(data.y)))
    if not e.problem.train.all():
        notes.append(t("Hollow points are for testing."))
    return t.join(*notes)


def data_plot(
    e: Experiment,
    run: Run,
    board: Board,
    name: str = "data",
    title: str = "",
    level: float = 0.0,
    small: bool = True,
    extra: Sequence[Spec] = (),
    note: str = "",
) -> Spec:
    names, size = e.feature_names, _dot_size(board, small)
    x = figures.axis(names[board.columns[0]], (board.low[0], board.high[0]), showgrid=False)
    y = figures.axis("P(y = 1)", (board.low[1], board.high[1]), tickvals=[0, 0.5, 1])
    if len(board.columns) == 2:
        y = figures.axis(shorten(names[board.columns[1]], 20 if small else 40), y["range"], showgrid=False)
    return figures.plot(
        name,
        title or e.t("The boundary"),
        figures.plane(x, y, board.ratio),
        [
            *_shading(e, run, board, level),
            *_dots(e, board, size),
            *([] if small else _ties(board)),
            *extra,
            *_batch(e, run, board, size),
        ],
        e.t.join(note, _note(e, board)),
        fingerprint(board.columns, e.settings.pick(("data", "table", "features"))),
        legend=class_legend(e),
        targets=marks.targets(board.at, e.problem.ids[board.rows]),
    )
