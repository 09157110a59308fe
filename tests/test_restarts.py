import numpy as np
import pytest

from maxent import MaxentError
from maxent.learning.optimise import Prior
from maxent.learning.restarts import minimise_with_restarts


def search(loss, start, lower=-np.inf, upper=np.inf, **options):
    ones = np.ones(len(start))
    prior = Prior(0 * ones, np.inf * ones, lower * ones, upper * ones)
    return minimise_with_restarts(loss, prior, start=np.array(start), curvature=ones, **options)


def wells(tilt):
    """Two wells, near −1 and 1. A positive tilt makes the first the deeper."""
    return lambda w: (float((w[0] ** 2 - 1) ** 2 + tilt * w[0]), 4 * w * (w**2 - 1) + tilt)


def test_restarts_leave_a_poor_optimum_and_say_so(caplog):
    deep, _, shallow = sorted(np.roots([4, 0, -4, 0.5]))
    alone, found = search(wells(0.5), [1.0], restarts=0), search(wells(0.5), [1.0])
    alone.warn()
    assert (alone.best.weights[0], caplog.text) == (pytest.approx(shallow, abs=1e-4), "")
    assert [end.weights[0] for end in found.distinct] == pytest.approx([deep, shallow], abs=1e-4)
    assert found.reached == sum(end.weights[0] < 0 for end in found.ends)
    found.warn()
    assert "11 starts ended at 2 different optima" in caplog.text
    assert "worse by 0.99" in caplog.text


def test_optima_that_tie_are_two_and_the_earliest_is_kept(caplog):
    found = search(wells(0), [0.9])
    assert [end.weights[0] for end in found.distinct] == pytest.approx([1, -1], abs=1e-4)
    found.warn()
    assert "fits as well" in caplog.text


def test_a_flat_valley_is_one_optimum():
    found = search(lambda w: (float(w.sum() ** 2), 2 * w.sum() * np.ones(2)), [1.0, 1.0])
    assert np.ptp([end.weights[0] for end in found.ends]) > 1
    assert (len(found.distinct), found.reached) == (1, 11)


def test_a_start_that_reaches_the_floor_is_the_last():
    found = search(wells(0), [0.9], floor=0.0)
    assert (len(found.ends), found.perfect) == (1, True)
    assert not search(wells(0), [0.9], floor=-1.0).perfect


def test_starts_are_seeded_and_within_bounds():
    def ends(**options):
        found = search(lambda w: (0.0, 0 * w), [1.0, 1.0], [0, 30], [np.inf, 30], **options)
        return [tuple(end.weights) for end in found.ends]

    assert ends(restarts=3) == ends()[:4] != ends(restarts=3, seed=1)
    assert all(free > 0 and fixed == 30 for free, fixed in ends())
    with pytest.raises(MaxentError, match="0 or more"):
        ends(restarts=-1)
