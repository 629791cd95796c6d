"""Whether a plane separates the classes, decided by geometry and not by watching weights grow.

Write aᵢ = (2yᵢ − 1) xᵢ. A direction d separates if aᵢ·d ≥ 0 for all i, and > 0 for some. Either one
direction has every aᵢ·d > 0, or some rows balance: Σ λᵢ aᵢ = 0 with every λᵢ > 0. Rows that balance lie
on every separating plane, so the search goes on among the directions that leave them there.
"""

import math
from typing import NamedTuple

import numpy as np

from lr_core.solver.kernel import Kernel
from lr_core.solver.optimum import Tick
from lr_core.solver.scaling import PIECE_ROWS, TIE, ScaledTable, unit
from lr_core.support.aliases import Array, Indices, Mask
from lr_core.support.blocks import blocks
from lr_core.support.objective import Point

ONE_MISTAKE = 0.995 * math.log(2)  # a row on the wrong side costs ln 2 or more; the rest is room for rounding

PRUNING_WORK = 2e9  # about how many multiply-adds may go into shortening the list of features
EXCHANGE_WORK = 2e5  # the overhead of exchanging one row, in multiply-adds
ROUNDS_PER_DIMENSION = 200  # a search that goes on longer is circling in rounding error
POOL_ROWS = 500  # the worst rows, which are worked through before all are looked at again

MARGIN_SLACK, MOST_SLACK = 1e-6, 0.5  # a margin this near 1 has met it; rounding adds more, up to the second
BALANCE_SHARE = 1e-4  # a row with less than this share of the largest weight is not counted as balancing
CLEAR_MOVE = 1e-4  # a row that moves this far leaves the plane, however much rounding is magnified


def proves_separation(cost: Kernel, here: Point) -> bool:
    """Whether every row is on its own side, which is so if the losses add up to less than one mistake's."""
    return cost.penalty is None and here.value * cost.m < ONE_MISTAKE


class Separation(NamedTuple):
    rows: Mask  # the samples that end up strictly on their own side
    direction: Array  # in the scaled table's coordinates
    features: tuple[int, ...]


class _Search:
    def __init__(self, table: ScaledTable, signs: Array, tick: Tick) -> None:
        self.table, self.tick, self.budget = table, tick, np.inf
        self.a = np.empty((table.size, len(signs)))
        for some, piece in table.pieces():
            self.a[:, some] = unit(piece) * signs[some]

    def widest_margin(self, basis: Array, rows: Mask) -> tuple[Array | None, Indices]:
        """The shortest d in the span of `basis` with aᵢ·d ≥ 1 on `rows`; or None, and rows that balance.

        This is Goldfarb and Idnani's dual method: take in a row that is short of 1, and let go of
        rows that no longer hold d back.
        """
        d, held, weights = np.zeros(basis.shape[1]), np.empty(0, dtype=np.intp), np.empty(0)
        pool, pooled = held, np.empty((len(d), 0))
        for _ in range(ROUNDS_PER_DIMENSION * (len(d) + 5)):
            if self.budget < 0:
                return None, held
            enough = 1 - min(MOST_SLACK, MARGIN_SLACK + float(self.table.tolerance(basis @ d)))
            if not (d @ pooled < enough).any():  # look at all the rows only when the worst few are met
                self.tick()
                self.budget -= self.a.size
                margins = np.where(rows, basis @ d @ self.a, np.inf)
                if margins.min() >= enough:
                    break
                pool = np.argpartition(margins, min(len(margins) - 1, POOL_ROWS))[:POOL_ROWS]
                pool = pool[rows[pool]]
                pooled = basis.T @ self.a[:, pool]
            new, weight = pool[(d @ pooled).argmin()], 0.0
            row = basis.T @ self.a[:, new]
            while True:
                self.budget -= EXCHANGE_WORK + 4 * basis.size * len(held)
                Q, R = np.linalg.qr(basis.T @ self.a[:, held])
                shares = np.linalg.solve(R, row @ Q)
                rest = row - Q @ (row @ Q)
                rest -= Q @ (rest @ Q)  # a second time, for what rounding left
                size = 1 + np.abs(shares).sum()
                free = len(held) < len(d) and rest @ rest > size * self.table.tolerance(basis @ rest)
                full = (1 - row @ d) / (rest @ rest) if free else np.inf
                limits = np.append(np.where(shares > TIE * size, weights / shares, np.inf), full)
                first = int(limits.argmin())
                if limits[first] == np.inf:
                    balance = np.append(-shares, 1.0)
                    return None, np.append(held, new)[balance > BALANCE_SHARE * balance.max()]
                if free:
                    d = d + limits[first] * rest
                weights, weight = weights - limits[first] * shares, weight + limits[first]
                if first == len(held):
                    held, weights = np.append(held, new), np.append(weights, weight)
                    break
                held, weights = np.delete(held, first), np.delete(weights, first)
        else:
            return None, held  # rounding keeps these rows in a circle: they are as good as balanced
        return basis @ d, held

    def keeping_ties(self, basis: Array, tied: Mask) -> tuple[Array, float]:
        """The directions within `basis` that leave the tied rows at 0, and how much they magnify rounding."""
        if not tied.any():
            return basis, 1.0
        _, lengths, axes = np.linalg.svd(self.a[:, tied].T @ basis)
        lengths = np.pad(lengths, (0, len(axes) - len(lengths)))
        directions = basis @ axes.T
        moving = lengths > np.sqrt(tied.sum()) * self.table.tolerance(directions)
        return directions[:, ~moving], 1 + 1 / lengths[moving].min(initial=np.inf)

    def movable(self, basis: Array, magnified: float) -> Mask:
        """The rows that some direction in `basis` takes off the plane."""
        tolerance = self.table.tolerance(basis)
        least = np.maximum(tolerance, np.minimum(magnified * tolerance, CLEAR_MOVE))[:, None]
        pieces = (self.a[:, some] for some in blocks(self.a.shape[1], PIECE_ROWS))
        return np.concatenate([(np.abs(basis.T @ piece) > least).any(axis=0) for piece in pieces])

    def within(self, features: list[int], tied: Mask, rows: Mask) -> Array | None:
        """A direction that separates all of `rows` with only these features and the bias, if there is one."""
        parameters = [*features, self.table.d] if self.table.bias else features
        basis = np.eye(self.table.size)[:, parameters]
        basis, _ = self.keeping_ties(basis, tied)
        return self.widest_margin(basis, rows)[0] if basis.size else None

    def prune(self, direction: Array, tied: Mask, rows: Mask) -> tuple[Array, list[int]]:
        """Look for fewer features that separate the same rows, until none can go or the budget is spent."""
        self.budget = PRUNING_WORK
        use = np.abs(direction[: self.table.d])
        features = [int(j) for j in np.argsort(use) if use[j] > 0]
        count = 1
        while count < len(features):  # the 1, 2, 4, … most used
            if (found := self.within(features[-count:], tied, rows)) is not None:
                direction, features = found, features[-count:]
            count *= 2
        needed = 0
        while needed < len(features) and len(features) > 1 and self.budget > 0:  # drop the least used
            count = max(1, min(count, (len(features) - needed) // 2))
            fewer = features[:needed] + features[needed + count :]
            if (found := self.within(fewer, tied, rows)) is not None:
                direction, features = found, fewer
            elif count == 1:
                needed += 1
            else:
                count //= 2
        return direction, features


def find_separation(table: ScaledTable, signs: Array, tick: Tick, known: Array | None) -> Separation | None:
    """Every row that a plane can separate, and such a plane; None if the classes overlap.

    `known` is a direction that separates every row, if one has been met.
    """
    search = _Search(table, signs, tick)
    basis, tied = np.eye(table.size), np.zeros(len(signs), dtype=bool)
    rows = np.count_nonzero(search.a, axis=0) > 0
    while rows.any():
        direction, balanced = (
            search.widest_margin(basis, rows) if known is None else (known, np.flatnonzero(tied))
        )
        if direction is not None:
            direction, features = search.prune(direction, tied, rows)
            return Separation(rows, direction, tuple(sorted(features)))
        tied[balanced] = True
        basis, magnified = search.keeping_ties(np.eye(table.size), tied)
        rows &= ~tied & search.movable(basis, magnified)
    return None
