"""The key formulas in both notations, each with the scene that shows it."""

from dataclasses import dataclass, field
from typing import Any

from lr_explorer.text.translation import N_


@dataclass(frozen=True)
class Formula:
    title: str
    cost: tuple[str, ...]  # lines of LaTeX
    likelihood: tuple[str, ...]
    page: str
    settings: dict[str, Any] = field(default_factory=dict)


WORKED = {"x": (1.0, 2.0)}
FORMULAS = (
    Formula(
        N_("The prediction"),
        (r"z = w^\top x + b", r"a = \hat y = \sigma(z) = \dfrac{1}{1 + e^{-z}}"),
        (r"z = \theta^\top x, \quad x_0 = 1", r"\pi(x) = \dfrac{e^{\theta^\top x}}{1 + e^{\theta^\top x}}"),
        "Decision_Boundary",
        {"data": "single", "step": 200},
    ),
    Formula(
        N_("The decision boundary"),
        (r"a = \tfrac12 \iff w^\top x + b = 0",),
        (r"\pi(x) = \tfrac12 \iff \theta^\top x = 0",),
        "Decision_Boundary",
        {"step": 200},
    ),
    Formula(
        N_("From likelihood to loss"),
        (r"m J = -\ln \prod_i p(y^{(i)} \mid x^{(i)})",),
        (r"L = -\ln \prod_i p(y_i \mid x_i; \theta)",),
        "Likelihood",
    ),
    Formula(
        N_("One sample's loss"),
        (r"L = -y \ln a - (1 - y) \ln(1 - a)",),
        (r"\ell = -y\,\theta^\top x + \ln(1 + e^{\theta^\top x})",),
        "Computation_Graph",
        WORKED | {"step": 3},
    ),
    Formula(
        N_("The chain rule"),
        (r"da = -\dfrac{y}{a} + \dfrac{1 - y}{1 - a}", r"dz = da \cdot a(1 - a) = a - y"),
        (
            r"\dfrac{\partial \ell}{\partial \pi} = -\dfrac{y}{\pi} + \dfrac{1 - y}{1 - \pi}",
            r"\dfrac{\partial \ell}{\partial z} = "
            r"\dfrac{\partial \ell}{\partial \pi}\,\pi(1 - \pi) = \pi - y",
        ),
        "Computation_Graph",
        WORKED | {"step": 5},
    ),
    Formula(
        N_("One sample's gradient"),
        (r"dw_j = x_j\,dz, \quad db = dz",),
        (r"\nabla \ell = (\pi(x) - y)\,x",),
        "Computation_Graph",
        WORKED | {"step": 7},
    ),
    Formula(
        N_("All the samples: mean or sum"),
        (
            r"J = \frac1m \sum_i L^{(i)}",
            r"dw = \frac1m \sum_i x^{(i)} (a^{(i)} - y^{(i)})",
            r"db = \frac1m \sum_i (a^{(i)} - y^{(i)})",
        ),
        (r"L = \sum_i \ell_i", r"\nabla L = \sum_i (\pi(x_i) - y_i)\,x_i"),
        "Computation_Graph",
        {"graph": "batch"},
    ),
    Formula(
        N_("A step of descent"),
        (r"w := w - \alpha\,dw", r"b := b - \alpha\,db"),
        (r"\theta := \theta + \eta \sum_i (y_i - \pi(x_i))\,x_i", r"\eta = \alpha / n"),
        "Descent",
    ),
    Formula(
        N_("A step on one sample"),
        (r"w := w - \alpha\,x^{(i)} (a^{(i)} - y^{(i)})",),
        (r"\theta := \theta + \eta\,n\,(y_i - \pi(x_i))\,x_i",),
        "Descent",
        {"method": "sgd", "rate": 0.3},
    ),
    Formula(
        N_("The largest stable rate"),
        (r"\alpha < 2 / \lambda_{\max}(\nabla^2 J)",),
        (r"\eta < 2 / \lambda_{\max}(\nabla^2 L)",),
        "Descent",
        {"rate": 16.0, "steps": 40},
    ),
    Formula(
        N_("The L2 penalty"),
        (r"J + \tfrac{\lambda}{2} \lVert w \rVert^2",),
        (r"L + \tfrac{n \lambda}{2} \sum_{j \ge 1} \theta_j^2",),
        "Descent",
        {"data": "separable", "l2": 0.01},
    ),
    Formula(
        N_("Newton in one variable"),
        (r"\theta := \theta - f'(\theta) / f''(\theta)",),
        (r"\theta := \theta - f'(\theta) / f''(\theta)",),
        "Newton_Method",
    ),
    Formula(
        N_("Newton in several variables"),
        (r"\theta := \theta - H^{-1} \nabla J, \quad \theta = (w, b)",),
        (r"\theta := \theta - H^{-1} \nabla L",),
        "Newton_Method",
        {"stage": "2"},
    ),
    Formula(
        N_("The Hessian, with a constant 1 in x"),
        (r"H = \frac1m \sum_i x^{(i)} x^{(i)\top} a^{(i)} (1 - a^{(i)})",),
        (r"H = \sum_i x_i x_i^\top\,\pi(x_i) (1 - \pi(x_i))",),
        "Newton_Method",
        {"stage": "3"},
    ),
)
