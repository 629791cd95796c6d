"""Whether some columns of a table repeat others.

`find_rank` is the one test that decides it. `well_conditioned` only says when there is no need to ask.
"""

import math
from typing import NamedTuple

import numpy as np

from lr_core.solver.scaling import EPSILON, ScaledTable, triangle, unit
from lr_core.support.aliases import Array, Indices, Mask

LEAST_CURVATURE = 1e-7  # of a Hessian with a unit diagonal; below it, a solve keeps under nine digits
LEAST_VARIATION = 100 * EPSILON  # a feature must vary by this share of its centre
UNDERFLOW = 1e-200  # a smaller curvature leaves no room for products

CLEAR_SHARE = 1e-3  # a column with this share in a repeat takes part in it, whatever the rounding
BIAS_MARGIN = 10  # the bias gathers the rounding of every offset, so it must move by so many tolerances


def well_conditioned(hessian: Array, centre: Array) -> bool:
    """Whether no column is nearly a mix of the others, or varies about `centre` by little more than rounding."""
    needed = LEAST_CURVATURE * hessian.diagonal() + UNDERFLOW
    needed[: len(centre)] += np.square(LEAST_VARIATION * centre)
    try:
        # Cholesky's factors exist only if every curvature is positive, and cost a tenth of the eigenvalues.
        factors = np.linalg.cholesky(hessian - np.diag(needed))
    except np.linalg.LinAlgError:
        return False
    return math.isfinite(factors.trace())  # an overflowed Hessian gives NaN, and no error


class Rank(NamedTuple):
    independent: Indices  # a largest set of independent parameters
    null_space: Array  # a column for each other parameter: a change that moves no score
    undetermined: Mask  # which of the data's own parameters those changes move


def find_rank(table: ScaledTable) -> Rank:
    R = triangle((unit(piece) for _, piece in table.pieces()), table.size) / np.sqrt(len(table.rows))
    _, lengths, axes = np.linalg.svd(R, full_matrices=False)
    axes = axes[lengths > table.tolerance(axes.T)]
    if len(axes) == table.size:
        return Rank(np.arange(table.size), np.empty((table.size, 0)), np.zeros(table.size, dtype=bool))

    kept = _spanning_columns(axes)
    dropped = np.setdiff1d(np.arange(table.size), kept)
    inverse = np.linalg.pinv(R[:, kept], rcond=0.0)
    null_space = np.eye(table.size)[:, dropped]
    shares = null_space[kept] = -inverse @ R[:, dropped]
    rounding = np.outer(np.linalg.norm(inverse, axis=1), table.tolerance(null_space))
    null_space[kept] = np.where(np.abs(shares) > np.minimum(rounding, CLEAR_SHARE), shares, 0.0)
    return Rank(kept, null_space, _moved_by(table, null_space))


def _spanning_columns(axes: Array) -> Indices:
    """Gram-Schmidt, taking each time the column of which most is left."""
    kept = np.empty(len(axes), dtype=np.intp)
    for k in range(len(kept)):
        kept[k] = np.linalg.norm(axes, axis=0).argmax()
        chosen = unit(axes[:, kept[k], None])
        axes = axes - chosen @ (chosen.T @ axes)
    return np.sort(kept)


def _moved_by(table: ScaledTable, changes: Array) -> Mask:
    """The data's own bias also carries each feature's offset, so it can move where the scaled one does not."""
    takes_part = changes != 0
    moved = takes_part.any(axis=1)
    if table.bias:
        offsets = np.append(-table.centre, 1.0) / table.spread
        rounding = BIAS_MARGIN * table.tolerance(changes) * (np.abs(offsets) @ takes_part)
        constant = takes_part.sum(axis=0) == 1
        moved[-1] = (np.abs(offsets @ changes) > rounding).any() or (
            table.centre @ changes[:-1, constant]
        ).any()
    return moved
