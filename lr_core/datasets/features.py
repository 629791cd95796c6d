"""From the columns of a table to the inputs of the model."""

from dataclasses import dataclass
from itertools import combinations_with_replacement
from math import comb

import numpy as np
from numpy.typing import ArrayLike

from lr_core.support import checks
from lr_core.support.aliases import Array, Indices
from lr_core.support.errors import InputError

MAX_FEATURES = 200


def count_terms(features: int, degree: int) -> int:
    return comb(features + degree, degree) - 1


def exponents(features: int, degree: int) -> Indices:
    """One row for each term, lowest degree first: x₁, x₂, x₁², x₁x₂, x₂², …"""
    terms = (t for n in range(1, degree + 1) for t in combinations_with_replacement(range(features), n))
    return np.array([np.bincount(term, minlength=features) for term in terms])


def polynomial_features(X: ArrayLike, degree: int) -> Array:
    """Every product of the columns up to `degree`, in the order of `exponents`. The bias supplies the constant.

    >>> polynomial_features([[2, 3]], 2)
    array([[2., 3., 4., 6., 9.]])
    """
    columns = checks.features(X)
    checks.whole(degree, "degree", least=1)
    if not columns.shape[1]:
        raise InputError(
            "X must be a table of rows and columns, but its shape is {shape}.", shape=columns.shape
        )
    check_terms(columns.shape[1], degree, MAX_FEATURES)
    powers = exponents(columns.shape[1], degree)
    terms = np.ones((len(columns), len(powers)))
    with np.errstate(over="ignore", invalid="ignore"):
        for term, column in zip(*np.nonzero(powers), strict=True):
            terms[:, term] *= columns[:, column] ** powers[term, column]
    if not np.isfinite(terms).all():
        raise InputError("X holds values whose powers are too large for float64.")
    return terms


def check_terms(features: int, degree: int, limit: int) -> None:
    if (count := count_terms(features, degree)) > limit:
        raise InputError(
            "Degree {degree} makes {count} features out of {features}; the limit is {limit}.",
            degree=degree,
            count=count,
            features=features,
            limit=limit,
        )


@dataclass(frozen=True, eq=False)
class Scaling:
    """x ↦ (x − mean) / scale."""

    mean: Array
    scale: Array

    @classmethod
    def standardizing(cls, X: Array) -> "Scaling":
        """To mean 0 and standard deviation 1. A constant column becomes zeros."""
        varies = X.max(axis=0) > X.min(axis=0)
        deviation = np.array([column.std() for column in X.T])  # no temporary the size of X
        return cls(np.where(varies, X.mean(axis=0), X[0]), np.where(varies & (deviation > 0), deviation, 1.0))

    @classmethod
    def identity(cls, features: int) -> "Scaling":
        return cls(np.zeros(features), np.ones(features))

    def __call__(self, X: Array) -> Array:
        scaled = X - self.mean
        scaled /= self.scale
        return scaled


def most_correlated(X: Array, y: Array) -> tuple[int, ...]:
    """The two columns most correlated with y, in their order. One with two values makes a poor axis, so comes last."""
    strength = np.abs(Scaling.standardizing(X)(X).T @ (y - y.mean()))
    spread_out = np.any((X.min(axis=0) < X) & (X.max(axis=0) > X), axis=0)
    return tuple(sorted(np.lexsort((-strength, ~spread_out))[:2].tolist()))


@dataclass(frozen=True, eq=False)
class FeatureMap:
    """Scale the columns, expand them to polynomial terms, and scale the terms. `repeat` adds the first term again."""

    before: Scaling
    degree: int
    after: Scaling
    repeat: bool = False

    @classmethod
    def learn(
        cls, X: Array, degree: int = 1, standardize: bool = False, repeat: bool = False
    ) -> "FeatureMap":
        before = Scaling.standardizing(X) if standardize else Scaling.identity(X.shape[1])
        after = Scaling.identity(count_terms(X.shape[1], degree))
        if standardize and degree > 1:
            after = Scaling.standardizing(polynomial_features(before(X), degree))
        return cls(before, degree, after, repeat)

    def __call__(self, X: Array) -> Array:
        terms = self.before(X)
        if self.degree > 1:
            terms = self.after(polynomial_features(terms, self.degree))
        return np.column_stack([terms, terms[:, 0]]) if self.repeat else terms

    def in_two_columns(
        self, w: Array, b: Array, columns: tuple[int, ...], held: Array
    ) -> tuple[Indices, Array]:
        """The score as a polynomial in one or two scaled columns, the others being `held` (in the data's units).

        For a stack of weights, returns each term's powers (terms × columns) and its coefficients (stack × terms).
        """
        powers = exponents(len(held), self.degree)
        others = np.delete(np.arange(len(held)), columns)
        factors = np.prod(self.before(held)[others] ** powers[:, others], axis=1)
        if self.repeat:
            w = np.column_stack([w[:, 0] + w[:, -1], w[:, 1:-1]])
        w = w / self.after.scale
        own = np.vstack([np.zeros(len(columns), int), powers[:, columns]])
        terms, merged = np.unique(own, axis=0, return_inverse=True)
        coefficients = np.column_stack([b - w @ self.after.mean, w * factors])
        return terms, coefficients @ np.eye(len(terms))[merged.ravel()]
