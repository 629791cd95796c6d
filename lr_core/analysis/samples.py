"""Each sample's own part in a run."""

from collections.abc import Iterator

import numpy as np

from lr_core.logistic import residual
from lr_core.support.aliases import Array, Progress
from lr_core.support.blocks import blocks

BLOCK_SCORES = 2**17


def score_blocks(thetas: Array, design: Array, progress: Progress | None = None) -> Iterator[Array]:
    """The scores (θs × samples), a few θs at a time, so that a long run on a large table fits in memory."""
    for some in blocks(len(thetas), 1 + BLOCK_SCORES // len(design)):
        yield thetas[some] @ design.T
        if progress:
            progress(min(some.stop, len(thetas)), len(thetas))


def sample_gradients(thetas: Array, x: Array, y: Array, parameters: list[int]) -> Array:
    """x(a − y), the gradient of each sample's own loss, as (θs × samples × the chosen parameters)."""
    z = thetas @ x.T
    return x[..., parameters] * residual(z, y)[..., np.newaxis]
