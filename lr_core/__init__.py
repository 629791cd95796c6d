"""The mathematics of logistic regression, in NumPy alone.

To read it, begin with graph.py (one sample) and batch.py (all of them, as a loop and vectorised). Go on to
methods.py (each method's step), loop.py (the loop that they run in) and formulas.py (the cost, written so
that it cannot overflow). The rest checks input, decides when to stop, and keeps `fit` right on hard tables.
"""

from lr_core.cost import LogisticCost, sigmoid
from lr_core.errors import InputError
from lr_core.features import polynomial_features
from lr_core.fit import Model, fit
from lr_core.graph import backprop
from lr_core.methods import LBFGS, SGD, Adam, GradientDescent, Method, Momentum, Newton
from lr_core.minimize import Status, Trace, minimize

__all__ = [
    "LBFGS",
    "SGD",
    "Adam",
    "GradientDescent",
    "InputError",
    "LogisticCost",
    "Method",
    "Model",
    "Momentum",
    "Newton",
    "Status",
    "Trace",
    "backprop",
    "fit",
    "minimize",
    "polynomial_features",
    "sigmoid",
]
