import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.optimize import lsq_linear

from maxent.learning.optimise import Prior, minimise
from maxent.learning.quasi_newton import QuasiNewton


@pytest.mark.parametrize("seed", range(5))
def test_a_preconditioner_saves_steps_and_keeps_the_bounded_optimum(seed):
    rng = np.random.default_rng(seed)
    design = rng.normal(size=(60, 20)) + 5 * rng.normal(size=(60, 1))
    targets, hessian = design @ (rng.normal(size=20) + 1), design.T @ design
    lower, upper = np.zeros(20), np.full(20, np.inf)
    lower[0], upper[1] = -np.inf, 0.0
    prior = Prior(np.zeros(20), np.full(20, np.inf), lower, upper)
    best = lsq_linear(design, targets, (lower, np.maximum(upper, 1e-12)), method="bvls").x

    def loss(weights):
        errors = design @ weights - targets
        return errors @ errors / 2, errors @ design

    options = {"start": best + 0.1, "curvature": np.diag(hessian), "tolerance": 1e-7}
    plain = minimise(loss, prior, **options)
    quick = minimise(loss, prior, preconditioner=hessian, **options)
    assert plain.converged and quick.converged
    assert_allclose(plain.weights, best, atol=1e-4)
    assert_allclose(quick.weights, best, atol=1e-4)
    assert quick.iterations < plain.iterations


class Leading:
    """A guess for which only the first five weights have bounds."""

    def __init__(self, hessian):
        self.inverse = np.linalg.inv(hessian)
        self.corner = self.inverse[:5, :5]

    def solve(self, gradient):
        return self.inverse @ gradient

    def following(self, change):
        return self.inverse[:, :5] @ np.linalg.solve(self.corner, change)


@pytest.mark.parametrize("steps", [0, 3, 41])
def test_a_bounded_step_is_the_best_under_the_textbook_update(steps):
    rng = np.random.default_rng(steps)
    hessian, rough = (one.T @ one for one in rng.normal(size=(2, 90, 40)))
    gradient, pairs = rng.normal(size=40), []
    model = QuasiNewton(Leading(rough), gradient)
    for step in rng.normal(size=(steps, 40)):
        gradient = gradient + hessian @ step
        model.learn(step, gradient)
        pairs.append((step, hessian @ step))
    inverse = model.stretch * np.linalg.inv(rough)
    for step, change in pairs[-30:]:
        turn = np.eye(40) - np.outer(step, change) / (step @ change)
        inverse = turn @ inverse @ turn.T + np.outer(step, step) / (step @ change)
    lower = np.full(40, -np.inf)
    lower[:5] = (-inverse @ gradient)[:5] + np.array([0.1, -9, 0.2, -9, -9])
    root = np.linalg.cholesky(inverse)
    best = lsq_linear(np.linalg.inv(root), -root.T @ gradient, (lower, np.inf), method="bvls").x
    assert_allclose(model.step(lower[:5], np.full(5, np.inf)), best, atol=1e-8)


def test_many_weights_reach_their_optimum_or_stop_once_little_is_gained():
    rng, size = np.random.default_rng(0), 21_000
    stiffness, targets, ones = rng.uniform(1, 50, size), rng.normal(size=size), np.ones(size)
    prior = Prior(0 * ones, ones, np.where(np.arange(size) < 5, 0, -np.inf), np.inf * ones)

    def loss(weights):
        return stiffness @ (weights - targets) ** 2 / 2, stiffness * (weights - targets)

    exact = minimise(loss, prior, start=ones, curvature=ones)
    loose = minimise(loss, prior, start=ones, curvature=ones, least_gain=1.0)
    assert exact.converged and loose.converged
    best = np.maximum(stiffness * targets / (stiffness + 1), prior.lower)
    assert_allclose(exact.weights, best, atol=1e-4)
    assert loose.iterations < exact.iterations
    assert 0 < loose.objective - exact.objective < 1
    assert not minimise(
        loss, prior, start=ones, curvature=ones, least_gain=1.0, max_iterations=8
    ).converged
