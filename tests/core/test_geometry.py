import numpy as np
import pytest

from lr_core import LogisticCost, sigmoid
from lr_core.analysis import boundary, surface
from lr_core.analysis.functions import BOWL, SADDLE
from lr_core.analysis.quadratic import Quadratic, Shape, correct_digits, shape
from lr_core.datasets import generate

LOW, HIGH = np.array([-1.0, 10.0]), np.array([3.0, 500.0])


def test_a_boundary_ends_on_the_walls_with_class_one_to_its_left():
    random = np.random.default_rng(0)
    w, inside = random.normal(size=(200, 2)) / (HIGH - LOW), random.uniform(LOW, HIGH, (200, 2))
    b = 0.4 - np.sum(w * inside, axis=1)
    ends = boundary.segment(w, b, LOW, HIGH, level=0.4)
    np.testing.assert_allclose(np.einsum("kej,kj->ke", ends, w) + b[:, None], 0.4, atol=1e-12)
    np.testing.assert_allclose(np.abs((ends - (LOW + HIGH) / 2) / (HIGH - LOW)).max(axis=-1), 0.5)
    again, offset = boundary.through(*ends[0], np.linalg.norm(w[0]))
    np.testing.assert_allclose([*again, offset], [*w[0], b[0] - 0.4])


def test_vertical_horizontal_and_absent_boundaries():
    w, b = np.array([[2.0, 0], [0, 1], [0, 0], [0, 0], [1, 0]]), np.array([-2, -20, 0, 1, 9.0])
    vertical, horizontal, *absent = boundary.segment(w, b, LOW, HIGH)
    np.testing.assert_allclose(vertical, [[1, 500], [1, 10]])
    np.testing.assert_allclose(horizontal, [[-1, 20], [3, 20]])
    assert np.isnan(absent).all()


def test_logit_undoes_the_sigmoid():
    assert sigmoid(boundary.logit(0.03)) == pytest.approx(0.03)


@pytest.mark.parametrize("transform", [[[1, 0], [0, 1]], [[1, 0], [0, 1000]], [[300, 300], [0, 1]]])
def test_level_curves_lie_at_their_level_in_any_ravine(transform):
    X, y = generate("overlapping")
    cost = LogisticCost(X @ transform, y)
    best = cost.optimum
    value = surface.Slice(best.theta, (0, 1)).of(cost.value)
    centre = best.theta[:2]
    rays = surface.rays_in_plane(value, centre, cost.hessian(best.theta)[:2, :2], centre - 12, centre + 12)
    for rise in (0.003, 0.03, 0.3):
        np.testing.assert_allclose(value(rays.level(best.value + rise)) - best.value, rise, rtol=0.08)


def test_level_surfaces_lie_at_their_level():
    cost = LogisticCost(*generate("overlapping"))
    best = cost.optimum
    rays = surface.rays_in_space(
        cost.value, best.theta, cost.hessian(best.theta), best.theta - 9, best.theta + 9
    )
    np.testing.assert_allclose(cost.value(rays.level(best.value + 0.1)) - best.value, 0.1, rtol=0.03)


def test_a_grid_has_the_first_axis_across():
    points, values = surface.grid(lambda p: p[..., 0] + 10 * p[..., 1], np.zeros(2), np.ones(2), 2)
    assert values.tolist() == [[0, 1], [10, 11]]
    assert points[0, 1].tolist() == [1, 0]


@pytest.mark.parametrize(("f", "found"), [(BOWL, Shape.MINIMUM), (SADDLE, Shape.SADDLE)])
def test_the_outline_is_the_quadratics_level_curve(f, found):
    theta = np.array([1.5, 0.4])
    q = Quadratic(theta, float(f.value(theta)), f.gradient(theta), f.hessian(theta))
    outline = q.outline(theta - np.linalg.solve(q.H, q.g), (0, 1))
    np.testing.assert_allclose(q.value(outline[np.isfinite(outline[:, 0])]), q.f, rtol=1e-9)
    assert np.isfinite(outline).mean() > 0.9
    assert shape(q.H) == found


def test_correct_digits():
    digits = correct_digits(np.array([[50.0, 0], [10.01, 1], [10, 1]]), np.array([10.0, 1]))
    np.testing.assert_allclose(digits, [0, 3, 15])
