"""What the public functions accept, and the sentence that says why not. Every check of input is here."""

import math
import sys
from numbers import Integral, Number
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lr_core.support.aliases import Array, Mask
from lr_core.support.errors import InputError
from lr_core.support.objective import all_finite, is_cost_of_samples

LARGEST = sys.float_info.max


def _array(values: Any, name: str) -> NDArray[Any]:
    if isinstance(values, np.ndarray) and hasattr(values, "mask") and values.mask.any():
        return np.where(values.mask, np.array(None), values.data)
    try:
        return np.asarray(values)
    except ValueError:
        raise InputError("The rows of {name} differ in length.", name=name) from None


def _missing(cell: Any) -> bool:
    try:
        return cell is None or bool(cell != cell)
    except (TypeError, ValueError):  # pandas.NA is neither true nor false
        return True


def _first(bad: Mask) -> dict[str, int]:
    """The place of the first bad cell of a table, counted from 1."""
    row, column = np.argwhere(bad)[0]
    return {"row": int(row) + 1, "column": int(column) + 1}


def _numbers(table: NDArray[Any]) -> Array:
    """A table of Python objects or text as numbers, with NaN for a missing cell."""
    try:
        return table.astype(float)
    except (TypeError, ValueError, OverflowError):
        pass
    numbers = np.empty(table.shape)
    for (row, column), cell in np.ndenumerate(table):
        try:
            numbers[row, column] = math.nan if _missing(cell) else float(cell)
        except (TypeError, ValueError, OverflowError):
            raise InputError(
                "X must hold numbers, but row {row}, column {column} holds “{cell}”.",
                row=row + 1,
                column=column + 1,
                cell=str(cell)[:40],
            ) from None
    return numbers


def features(X: Any) -> Array:
    """X as a finite m×d table, without a copy where it is one already. A flat X is one feature.

    >>> features([1, 2]).shape
    (2, 1)
    """
    table = _array(X, "X")
    if table.ndim == 1:
        table = table[:, None]
    if table.ndim != 2:
        raise InputError(
            "X must be a table of rows and columns, but its shape is {shape}.", shape=table.shape
        )
    if table.dtype.kind in "cmMV":
        raise InputError("X must hold real numbers, not values of type {type}.", type=str(table.dtype))
    table = table.astype(float, copy=False) if table.dtype.kind in "fiub" else _numbers(table)
    if not np.isfinite(table).all():
        if (missing := np.isnan(table)).any():
            raise InputError("X has a missing value (NaN) in row {row}, column {column}.", **_first(missing))
        raise InputError("X has an infinite value in row {row}, column {column}.", **_first(np.isinf(table)))
    return table


def labels(y: Any, rows: int) -> tuple[Mask, NDArray[Any]]:
    """Which rows are of class 1, and the two labels in sort order.

    >>> labels(["yes", "no"], 2)[0].tolist()
    [True, False]
    """
    given = _array(y, "y")
    if given.dtype.kind in "US" and not isinstance(y, np.ndarray):
        given = np.asarray(y, dtype=object)  # or a NaN among words would become the word "nan"
    if given.ndim != 1 and given.shape[1:] != (1,):
        raise InputError("y must hold one label for each row, but its shape is {shape}.", shape=given.shape)
    given = given.ravel()
    if len(given) != rows:
        raise InputError("X has {rows} rows, but y has {labels} labels.", rows=rows, labels=len(given))
    if rows == 0:
        raise InputError("The data is empty: it has no rows.")

    missing = np.fromiter(map(_missing, given), bool) if given.dtype == object else given != given
    if missing.any():
        raise InputError("y has a missing label (NaN) in row {row}.", row=int(missing.argmax()) + 1)
    other = given != given[0]
    second = other.argmax()
    if second == 0:
        raise InputError("y has only one class, “{label}”, and two are needed.", label=str(given[0])[:40])
    if given.dtype.kind == "f" and (infinite := np.isinf(given)).any():
        raise InputError("y has an infinite label in row {row}.", row=int(infinite.argmax()) + 1)
    if (other & (given != given[second])).any():
        raise InputError("y has {count} classes, and exactly two are needed.", count=len(set(given.tolist())))
    try:
        ascending = given[0] < given[second]
    except TypeError:
        raise InputError(
            "The labels {first} and {second} are of different types, so they have no order.",
            first=repr(given[0])[:40],
            second=repr(given[second])[:40],
        ) from None
    return (other, given[[0, second]]) if ascending else (~other, given[[second, 0]])


def samples(X: Any, y: Any, bias: bool) -> tuple[Array, Array, NDArray[Any]]:
    """The checked table, its labels as a read-only array of 0.0 and 1.0, and the two classes."""
    table = features(X)
    positive, classes = labels(y, len(table))
    if table.shape[1] == 0 and not bias:
        raise InputError("With no features and no bias there is nothing to fit.")
    zeros_and_ones = positive.astype(float)
    zeros_and_ones.flags.writeable = False
    return table, zeros_and_ones, classes


def new_rows(X: Any, d: int, columns: tuple[Any, ...]) -> Array:
    """Rows for a model of d features, whose names are `columns` if they are known."""
    table = features(X)
    if d > 1 and table.shape == (d, 1) and np.ndim(X) == 1:
        table = table.T
    if table.shape[1] != d:
        raise InputError(
            "The model has {d} features, but X has {columns} columns.", d=d, columns=table.shape[1]
        )
    if columns and (given := tuple(getattr(X, "columns", columns))) != columns:
        raise InputError("The model's columns are {fitted}, but X has {given}.", fitted=columns, given=given)
    return table


def one_sample(x: Any, y: Any, w: Any, b: Any) -> tuple[Array, int, Array, float]:
    """A sample and the parameters for it, whose score does not overflow."""
    inputs = parameters(x, None, "x")
    weights, bias = parameters(w, len(inputs), "w"), parameters(b, 1, "b").item()
    if np.ndim(y) or _missing(y) or y not in (0, 1):
        raise InputError("The label y must be 0 or 1, not {y}.", y=y)
    if not math.isfinite(weights @ inputs + bias):
        raise InputError("These numbers are too large: the score z overflows.")
    return inputs, int(y), weights, bias


def parameters(theta: Any, size: int | None, name: str = "theta", stack: bool = False) -> Array:
    """A finite vector of `size` numbers or, where `stack` allows it, any array of such vectors."""
    if type(theta) is np.ndarray and theta.shape == (size,) and theta.dtype == float and all_finite(theta):
        return theta  # as at every step of a run
    given = _array(theta, name)
    if given.dtype.kind == "O" and all(isinstance(cell, Number) for cell in given.flat):
        given = np.array([_real_or_nan(cell) for cell in given.flat]).reshape(given.shape)
    if given.dtype.kind not in "fiub":
        raise InputError("{name} must hold real numbers and nothing else.", name=name)
    vector = np.atleast_1d(given.astype(float, copy=False))
    wanted = size or vector.size or 1
    if (vector.ndim > 1 and not stack) or vector.shape[-1] != wanted:
        raise InputError(
            "{name} must hold one number for each of the {size} parameters, but its shape is {shape}.",
            name=name,
            size=wanted,
            shape=vector.shape,
        )
    if not np.isfinite(vector).all():
        raise InputError("{name} holds a missing (NaN) or infinite value.", name=name)
    return vector


def _real_or_nan(number: Any) -> float:
    """A number that NumPy keeps as an object: a Fraction, or a cell in a row of a mixed data frame."""
    try:
        return float(number)
    except (TypeError, OverflowError):
        return math.nan


def start(objective: Any, given: Any) -> Array:
    """Where a run on this objective starts: at zero, unless a start is given."""
    if not all(hasattr(objective, name) for name in ("value", "gradient", "hessian")):
        raise InputError("The objective must have the methods value, gradient and hessian.")
    size = getattr(objective, "size", None)
    if given is not None:
        return parameters(given, size, "start")
    if size is None:
        raise InputError("This objective does not say how many parameters it has, so it needs a start.")
    return np.zeros(size)


def optimiser(method: Any, kind: type) -> None:
    if not isinstance(method, kind):
        raise InputError(
            "method must be an optimiser such as Newton(), not {value}.", value=repr(method)[:60]
        )


def made_of_samples(objective: Any) -> None:
    if not (is_cost_of_samples(objective) and hasattr(objective, "batch")):
        raise InputError("SGD needs a cost that is made of samples.")


def not_empty(batch_size: int) -> None:
    if batch_size == 0:
        raise InputError("A batch needs at least one row.")


def mean_or_sum(reduction: Any) -> None:
    if reduction not in ("mean", "sum"):
        raise InputError("reduction must be “mean” or “sum”, not “{value}”.", value=reduction)


def _real(value: Any) -> bool:
    return (
        isinstance(value, float | int | np.floating | np.integer)
        and not isinstance(value, bool)
        and -LARGEST <= np.asarray(value).item() <= LARGEST
    )


def above_zero(value: Any, name: str) -> None:
    if not (_real(value) and value > 0):
        raise InputError("{name} must be a finite number above 0, not {value}.", name=name, value=value)


def not_negative(value: Any, name: str) -> None:
    if not (_real(value) and value >= 0):
        raise InputError("{name} must be a finite number, 0 or more, not {value}.", name=name, value=value)


def fraction(value: Any, name: str) -> None:
    if not (_real(value) and 0 <= value < 1):
        raise InputError("{name} must be at least 0 and below 1, not {value}.", name=name, value=value)


def whole(value: Any, name: str, least: int, most: int = 2**32 - 1) -> None:
    if not (isinstance(value, Integral) and not isinstance(value, bool) and least <= int(value) <= most):
        raise InputError(
            "{name} must be a whole number from {least} to {most}, not {value}.",
            name=name,
            least=least,
            most=most,
            value=value,
        )
