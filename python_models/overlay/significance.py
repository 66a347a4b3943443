"""How unlikely a link's strength is, if distance alone is at work."""

import numpy as np

from coassoc.network import Floats, Ints

# A link's weights are capped at those of its edges of these ranks in turn.
CAP_RANKS = (3, 10, 30)


def p_values(link: Ints, weight: Floats, expected: Floats) -> Floats:
    """For each link, from the weights of its edges and the strength expected of it.

    One huge edge leaves few effective edges, and so would hide the evidence of the others. The test is therefore
    repeated with the heaviest edges capped, and the best result is doubled to pay for the extra tries.
    """
    order = np.lexsort((-weight, link))
    counts = np.bincount(link, minlength=len(expected))
    starts = np.cumsum(counts) - counts
    tries = []
    for rank in (1, *CAP_RANKS):
        cap = weight[order[starts + np.minimum(rank, counts) - 1]]
        capped = np.minimum(weight / cap[link], 1)
        strength = np.bincount(link, capped)
        tries.append(poisson_tail(strength**2 / np.bincount(link, capped**2), expected / cap / strength))
    return np.minimum(2 * np.min(tries, axis=0), 1)


def poisson_tail(effective_edge_count: Floats, explained_share: Floats) -> Floats:
    """The chance of that many effective edges or more, from a Poisson count that expects only a share of them."""
    from scipy.special import gammainc

    return gammainc(effective_edge_count, effective_edge_count * explained_share)
