"""Each sample's own part in a run."""

from collections.abc import Iterator

import numpy as np

from lr_core.logistic import residual
from lr_core.support.aliases import Array
from lr_core.support.blocks import blocks

BLOCK_SCORES = 2**17


def score_blocks(thetas: Array, design: Array) -> Iterator[Array]:
    """The scores (θs × samples), a few θs at a time, so that a long run on a large table fits in memory."""
    return (thetas[some] @ design.T for some in blocks(len(thetas), 1 + BLOCK_SCORES // len(design)))


def sample_gradients(thetas: Array, x: Array, y: Array, parameters: list[int]) -> Array:
    """x(a − y), the gradient of each sample's own loss, as (θs × samples × the chosen parameters)."""
    z = thetas @ x.T
    return x[..., parameters] * residual(z, y)[..., np.newaxis]
