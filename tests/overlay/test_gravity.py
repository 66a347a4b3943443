import numpy as np
import pytest
from sklearn.linear_model import PoissonRegressor

from coassoc.overlay import gravity


def gravity_world(count, level):
    """Communities on a line whose links are Poisson draws from a gravity model with decay 1.3."""
    random = np.random.default_rng(0)
    centroids, radii = random.uniform(0, 100, (count, 1)), np.full(count, 2.0)
    masses = random.lognormal(0, 1, count)
    a, b = np.triu_indices(count, 1)
    separation = np.sqrt((centroids[a, 0] - centroids[b, 0]) ** 2 + 8)
    mean = level * masses[a] * masses[b] * separation**-1.3
    strength = random.poisson(mean).astype(float)
    linked = strength > 0
    fit = gravity.fit_gravity(a[linked], b[linked], strength[linked], masses, np.ones(count), centroids, radii, seed=1)
    return (fit.expected, fit.decay), strength, masses[a] * masses[b], separation, mean


def test_the_fit_equals_scikit_learns_on_all_pairs_linked_or_not():
    (expected, decay), strength, mass, separation, _ = gravity_world(40, level=5)
    design = np.log(separation)[:, None]
    oracle = PoissonRegressor(alpha=0, solver="newton-cholesky", tol=1e-12).fit(design, strength / mass, mass)
    assert (strength == 0).mean() > 0.5
    assert decay == pytest.approx(-oracle.coef_[0])
    assert expected == pytest.approx((oracle.predict(design) * mass)[strength > 0])


def test_a_sample_of_pairs_recovers_the_true_model():
    (expected, decay), strength, _, _, mean = gravity_world(1000, level=1)
    assert (strength > 0).sum() > 2 * gravity.PAIR_BUDGET
    assert decay == pytest.approx(1.3, abs=0.05)
    assert expected == pytest.approx(mean[strength > 0], rel=0.1)


def on_a_line(a, b, strength):
    centroids = np.arange(4.0)[:, None]
    fit = gravity.fit_gravity(*map(np.array, (a, b, strength)), np.ones(4), np.ones(4), centroids, np.zeros(4), 1)
    return fit.expected, fit.decay


def test_strength_is_never_expected_to_grow_with_distance():
    expected, decay = on_a_line([0, 0, 1], [1, 3, 2], [1.0, 58.0, 1.0])
    assert decay == 0
    assert expected == pytest.approx([10, 10, 10])


def test_there_is_no_fit_when_only_the_nearest_pairs_are_linked():
    expected, decay = on_a_line([0, 1, 2], [1, 2, 3], [1.0, 2.0, 3.0])
    assert np.isnan([*expected, decay]).all()
