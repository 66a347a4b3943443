"""The link strength that two communities' strengths and distance would lead one to expect."""

import warnings
from dataclasses import dataclass

import numpy as np

from coassoc.geometry import distance, is_located
from coassoc.network import Floats, Ints

MIN_COMMUNITIES = 4
MIN_LINKS = 3
# The fit takes every linked pair and every unlinked pair, or a weighted sample of about this many of each.
PAIR_BUDGET = 10_000
# A pair's peers share its band of separation. There is a band for so many pairs, up to ten.
PAIRS_PER_BAND, MOST_BANDS = 100, 10


@dataclass(frozen=True)
class Gravity:
    """NaN stands wherever there is no fit.

    expected: for each link, c × mass_a × mass_b × separation^−decay.
    ceiling: the most that distance alone explains. No one formula fits every network, so it is the larger of
        `expected` and what the other pairs that far apart carry: per mass or per member, whichever fits better.
    """

    expected: Floats
    ceiling: Floats
    decay: float


def fit_gravity(
    a: Ints, b: Ints, strength: Floats, masses: Floats, sizes: Floats, centroids: Floats, radii: Floats, seed: int
) -> Gravity:
    """The gravity model of links (a < b, sorted), with the decay γ.

    A Poisson GLM finds c and γ ≥ 0 from all located pairs, since leaving out the unlinked ones would
    overstate what is normal far away. The masses' exponent is held at 1: a tie adds to both its
    communities' masses, so a free exponent could explain the tie by itself.
    """
    expected, ceiling = np.full((2, len(a)), np.nan)
    known = is_located(centroids)
    usable = np.flatnonzero(known[a] & known[b])
    if known.sum() < MIN_COMMUNITIES or len(usable) < MIN_LINKS:
        return Gravity(expected, ceiling, np.nan)
    if np.allclose(centroids[known], centroids[known][0], rtol=1e-12, atol=0):
        return Gravity(expected, ceiling, np.nan)
    number = np.cumsum(known) - 1
    a, b, strength = number[a[usable]], number[b[usable]], strength[usable]
    masses, sizes, centroids, radii = masses[known] / masses.max(), sizes[known], centroids[known], radii[known]

    random = np.random.default_rng(seed)
    # Heavy links steer the fit, so a sample keeps them all.
    chance = np.minimum(1, PAIR_BUDGET * np.maximum(strength / strength.sum(), 1 / len(a)))
    unlinked_a, unlinked_b, unlinked_chance = _unlinked(a, b, len(masses), random)
    is_drawn = np.append(random.random(len(a)) < chance, np.ones(len(unlinked_a), dtype=bool))
    chance = np.append(chance, np.full(len(unlinked_a), unlinked_chance))
    a, b = np.append(a, unlinked_a), np.append(b, unlinked_b)
    observed = np.append(strength / strength.mean(), np.zeros(len(unlinked_a)))

    # The radii turn the distance between centroids into a typical distance between members.
    separation = np.sqrt(distance(centroids[a], centroids[b]) ** 2 + radii[a] ** 2 + radii[b] ** 2)
    log_separation = np.log(np.maximum(separation / separation.mean(), 1e-3))
    mass = masses[a] * masses[b]
    decay = _decay(*(column[is_drawn] for column in (observed, mass, log_separation, 1 / chance)))
    pull = mass * np.exp(-decay * log_separation)
    pull *= observed.sum() / (pull / chance)[is_drawn].sum()
    expected[usable] = pull[: len(usable)] * strength.mean()
    stands_for = is_drawn / chance
    band = _bands(log_separation, stands_for)

    def among_peers(values: Floats) -> Floats:
        return np.bincount(band, values * stands_for)[band] - values * stands_for

    def log_likelihood(fitted: Floats) -> float:
        return float(stands_for @ (observed * np.log(np.maximum(fitted, 1e-12)) - fitted))

    like_peers = [x * among_peers(observed) / np.maximum(among_peers(x), 1e-300) for x in (pull, sizes[a] * sizes[b])]
    ceiling[usable] = np.maximum(pull, max(like_peers, key=log_likelihood))[: len(usable)] * strength.mean()
    return Gravity(expected, ceiling, decay)


def _bands(values: Floats, stands_for: Floats) -> Ints:
    """Each pair's band, from 0 for the lowest values. Bands stand for equally many pairs."""
    count = int(np.clip(stands_for.sum() // PAIRS_PER_BAND, 1, MOST_BANDS))
    bounds = np.quantile(values, np.arange(1, count) / count, weights=stands_for, method="inverted_cdf")
    return np.searchsorted(bounds, values)


def _unlinked(a: Ints, b: Ints, count: int, random: np.random.Generator) -> tuple[Ints, Ints, float]:
    """A uniform sample of the pairs without a link, and the chance of being in it."""
    # Pair (a, b) has the number first[a] + b - a - 1, so a sample of numbers never lists all pairs.
    first = np.append(0, np.cumsum(np.arange(count - 1, 0, -1)))
    total = first[-1] - len(a)
    drawn = np.sort(random.choice(total, min(total, PAIR_BUDGET), replace=False))
    unlinked_before = first[a] + b - a - 1 - np.arange(len(a))
    numbers = drawn + np.searchsorted(unlinked_before, drawn, side="right")
    low = np.searchsorted(first, numbers, side="right") - 1
    return low, numbers - first[low] + low + 1, len(drawn) / max(total, 1)


def _decay(observed: Floats, mass: Floats, log_separation: Floats, weights: Floats) -> float:
    """γ, or NaN if the fit does not converge."""
    from statsmodels.genmod.families import Poisson
    from statsmodels.genmod.generalized_linear_model import GLM

    # The likelihood is concave, so its slope at γ = 0 tells whether the best γ ≥ 0 is 0.
    mean_length, neutral_length = (np.average(log_separation, weights=weights * w) for w in (observed, mass))
    if mean_length >= neutral_length - 1e-9:
        return 0.0
    # With all weight on the nearest pairs, the likelihood rises with γ for ever.
    if mean_length <= log_separation.min() + 1e-9:
        return np.nan
    design = np.column_stack([np.ones(len(mass)), -log_separation])
    with warnings.catch_warnings(action="ignore"):
        try:
            fit = GLM(observed, design, Poisson(), exposure=mass, var_weights=weights).fit(rtol=1e-10)
        except ValueError, np.linalg.LinAlgError:
            return np.nan
    return float(fit.params[1]) if fit.converged else np.nan
