"""The mathematics of logistic regression, in NumPy alone. The files beside this one are a short book:

1. logistic.py   one sample: the sigmoid, the likelihood and the loss
2. cost.py       all the samples: the cost, its gradient and its Hessian
3. graph.py      where the gradient comes from: the chain rule on a computation graph
4. methods.py    gradient descent and its relatives
5. newton.py     Newton's method
6. loop.py       the loop in which every method runs
7. training.py   `minimize`: a whole run, and how it ended
8. model.py      `fit`: the best weights, and how sure we can be of them

The first five hold the lesson. The folders are appendices, which can stay closed, and a docstring says where
else a first reading can skip. docs/reading.md lists where each formula is.
"""

from lr_core.cost import LogisticCost
from lr_core.datasets.features import polynomial_features
from lr_core.graph import backprop
from lr_core.logistic import sigmoid
from lr_core.loop import Status
from lr_core.methods import SGD, Adam, GradientDescent, Method, Momentum
from lr_core.model import Model, fit
from lr_core.newton import LBFGS, Newton
from lr_core.solver.stopping import confirmed_optimum
from lr_core.support.errors import InputError
from lr_core.training import Trace, minimize

# `cost.optimum` asks the solver for a cost's minimum. The two are joined here, so that cost.py needs no solver.
LogisticCost.optimum = property(confirmed_optimum)  # type: ignore[attr-defined]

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
