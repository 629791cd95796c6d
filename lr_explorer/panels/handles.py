"""The handles by which a boundary, or a sigmoid, is placed by hand."""

import numpy as np

from lr_core.analysis import boundary
from lr_core.support.aliases import Array
from lr_explorer.drawing import marks
from lr_explorer.drawing.scene import Spec
from lr_explorer.experiment import Experiment, Run
from lr_explorer.panels.data_plot import DataBox, line_coefficients, to_data, to_model
from lr_explorer.panels.wording import translator

ASPECT = 1.0
HEIGHTS = (0.5, 0.88)  # where a sigmoid is held


def handle_places(e: Experiment, box: DataBox, thetas: Array) -> Array:
    """Two places for each θ by which to drag its boundary or sigmoid, in the model's units; NaN for none."""
    w, b = line_coefficients(e, box, thetas)
    if len(box.columns) == 1:
        with np.errstate(all="ignore"):
            return ((np.array([boundary.logit(p) for p in HEIGHTS]) - b[:, None]) / w)[..., None]
    ends = boundary.segment(w, b, to_model(e, box, box.low), to_model(e, box, box.high))
    return np.array([[0.8, 0.2], [0.2, 0.8]]) @ ends


def boundary_handles(e: Experiment, run: Run, box: DataBox) -> list[Spec]:
    if e.settings.degree > 1:
        return []
    at, t = to_data(e, box, handle_places(e, box, run.trace.thetas)), translator(e)
    labels = [t("Drag this end of the boundary"), t("Drag the other end of the boundary")]
    if len(box.columns) == 1:
        at, labels = (
            marks.pairs(at[..., 0], HEIGHTS),
            [t("Drag to move the sigmoid"), t("Drag to steepen the sigmoid")],
        )
    gesture = {"name": "handle", "rewinds": True}
    return [marks.handle(at[:, i : i + 1], label, gesture | {"handle": i}) for i, label in enumerate(labels)]
