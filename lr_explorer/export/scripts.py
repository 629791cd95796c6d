"""Short programs that repeat a fit from the downloaded data.csv, outside the app."""

from collections.abc import Sequence

from lr_explorer.experiment import Experiment
from lr_explorer.experiment.fitted import standardized

_LOAD = """\
names = {names!r}
l2 = {l2!r}

table = np.loadtxt("data.csv", delimiter=",", skiprows=1, ndmin=2, encoding="utf-8-sig")
X, y = table[:, :-1], table[:, -1]
"""

_STANDARDIZE = """\
# Standardise the columns. A constant one is left at scale 1.
varies = np.ptp(X, axis=0) > 0
centre = np.where(varies, X.mean(axis=0), X[0])
scale = np.where(varies, X.std(axis=0), 1.0)
"""

_CENTRE = "centre = np.where(np.ptp(X, axis=0) > 0, X.mean(axis=0), X[0])"

_CONDITION = f"""\
# Bring the columns to a common size. This helps the arithmetic and leaves the answer as it is.
{_CENTRE}
scale = np.sqrt(np.mean((X - centre) ** 2, axis=0) + l2)
scale[scale == 0] = 1.0
"""

_UNSCALED = f"""\
# The penalty acts on the weights in the data's own units, so nothing is rescaled.
{_CENTRE}
scale = 1.0
"""

_NEWTON = """\
A = np.column_stack([(X - centre) / scale, np.ones(len(y))])
penalty = np.append({penalty}, 0.0)  # the bias has none


def cost(theta):
    return np.mean(np.logaddexp(0, (1 - 2 * y) * (A @ theta))) + penalty @ theta**2 / 2


# Newton's method, halving any step that would raise the cost.
theta = np.zeros(A.shape[1])
ranks = []  # of the Hessian: it loses rank if the weights run off to infinity
for _ in range(100):
    a = np.exp(-np.logaddexp(0, -A @ theta))  # the sigmoid, without overflow
    gradient = A.T @ (a - y) / len(y) + penalty * theta
    hessian = (A.T * (a * (1 - a))) @ A / len(y) + np.diag(penalty)
    step, _, rank, _ = np.linalg.lstsq(hessian, gradient, rcond=None)
    ranks.append(rank)
    while cost(theta - step) > cost(theta) * (1 + 1e-12):
        step /= 2
    theta -= step
    if np.abs(A @ step).max() < 1e-8 and rank >= ranks[0]:
        break
else:
    print("The weights did not settle. If the classes are separated, no finite minimum exists.")
"""

_SKLEARN = """\
# scikit-learn sums the losses where the cost averages them, so C = 1/(m·l2); infinity is no penalty.
m = {m}
Z = (X - centre) / scale
tol = 1e-14 * max(100, np.abs(Z).max())  # the gradient is no more exact than the largest column allows
model = LogisticRegression(
    C={strength}, solver="newton-cholesky", tol=tol, max_iter=1000
).fit(Z, y)
"""

_REPORT = """\
# Back to the data's own units.
coef = {weights} / scale
intercept = {bias} - np.sum(coef * centre)
for name, weight in zip(names, coef):
    print(name, weight)
print("intercept", intercept)
"""


def _load(feature_names: Sequence[str], l2: float) -> str:
    # repr makes a literal of any name, whatever quotes or line breaks it holds.
    return _LOAD.format(names=[str(name) for name in feature_names], l2=float(l2))


def numpy_script(feature_names: Sequence[str], l2: float, *, standardize: bool = False) -> str:
    """Newton's method in NumPy alone. With `standardize`, the penalty acts on the standardised weights."""
    return "\n".join(
        [
            "import numpy as np\n",
            _load(feature_names, l2),
            _STANDARDIZE if standardize else _CONDITION,
            _NEWTON.format(penalty="np.full(len(names), l2)" if standardize else "l2 / scale**2"),
            _REPORT.format(weights="theta[:-1]", bias="theta[-1]"),
        ]
    )


def sklearn_script(feature_names: Sequence[str], l2: float, m: int, *, standardize: bool = False) -> str:
    """The same fit by scikit-learn, for a dataset of `m` rows."""
    if standardize:
        scaling = _STANDARDIZE
    else:
        scaling = _UNSCALED if l2 else _CONDITION
    return "\n".join(
        [
            "import numpy as np\nfrom sklearn.linear_model import LogisticRegression\n",
            _load(feature_names, l2),
            scaling,
            _SKLEARN.format(m=int(m), strength="1 / (m * l2)" if l2 else "np.inf"),
            _REPORT.format(weights="model.coef_[0]", bias="model.intercept_[0]"),
        ]
    )


def both_scripts(e: Experiment) -> tuple[str, str]:
    """The NumPy script and the scikit-learn one."""
    s, data = e.settings, e.problem.data
    return (
        numpy_script(data.feature_names, s.l2, standardize=standardized(s)),
        sklearn_script(data.feature_names, s.l2, len(data.y), standardize=standardized(s)),
    )
