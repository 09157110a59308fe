import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.optimize import lsq_linear

from maxent.learning.optimise import Prior, minimise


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
