"""Everything about one period's communities that no threshold affects, as one job for a worker."""

import numpy as np

from coassoc.geometry import centres, distance
from coassoc.network import Floats, Ints, Snapshot
from coassoc.overlay.gravity import fit_gravity
from coassoc.overlay.significance import p_values
from coassoc.overlay.structure import centralities, power_law, robustness
from coassoc.work import Arrays

# A centroid can be trusted if it rests on this many members, or on half of them.
MIN_LOCATED = 3


def measure(snapshot: Snapshot, labels: Ints, seed: int) -> Arrays:
    """Columns named `table.column`. Labels, and so the communities in the result, are 0..count-1."""
    assert snapshot.places is not None
    sizes = np.bincount(labels)
    count = len(sizes)
    centroids, radii, located = centres(snapshot.places, labels, count)
    is_placed = (located >= MIN_LOCATED) | (2 * located >= sizes)

    one, other = labels[snapshot.source].astype(np.int64), labels[snapshot.target].astype(np.int64)
    masses = np.bincount(np.append(one, other), np.tile(snapshot.weight, 2), count).astype(float)
    crosses = one != other
    one, other, weight = one[crosses], other[crosses], snapshot.weight[crosses]
    pairs, link, edge_count = np.unique(
        np.minimum(one, other) * count + np.maximum(one, other), return_inverse=True, return_counts=True
    )
    a, b = np.divmod(pairs, count)
    strength = np.bincount(link, weight).astype(float)
    apart = distance(centroids[a], centroids[b])
    lengths = distance(snapshot.places[snapshot.source[crosses]], snapshot.places[snapshot.target[crosses]])
    effective_edge_count = 1 / np.bincount(link, (weight / strength[link]) ** 2)
    gravity = fit_gravity(a, b, strength, masses, sizes.astype(float), centroids, radii, seed)

    central, whole = centralities(count, a, b, strength, seed)
    network: dict[str, float] = {"node_count": snapshot.size, "located_count": int(located.sum())}
    network |= {"community_count": count, "link_count": len(a), **whole, "distance_decay": gravity.decay}
    network |= power_law("size", sizes) | power_law("degree", central["degree"])
    is_geographic = centroids.shape[1] == 2
    unknown = np.full(count, np.nan)
    tables: dict[str, Arrays] = {
        "community_places": {
            "community": np.arange(count),
            "latitude": centroids[:, 0] if is_geographic else unknown,
            "longitude": centroids[:, 1] if is_geographic else unknown,
            "radius_km": radii if is_geographic else unknown,
            "located_count": located,
            "attribute_mean": unknown if is_geographic else centroids[:, 0],
            "attribute_spread": unknown if is_geographic else radii,
        },
        "community_pairs": {
            "community_a": a,
            "community_b": b,
            "edge_count": edge_count,
            "effective_edge_count": effective_edge_count,
            "link_strength": strength,
            "normalized_strength": strength / (sizes[a] * sizes[b]),
            "distance": apart,
            "distance_km": apart if is_geographic else unknown[a],
            "is_separate": (apart > radii[a] + radii[b]) & is_placed[a] & is_placed[b],
            "expected_strength": gravity.expected,
            "edge_distance": _weighted_medians(lengths, weight, link, len(a)),
            "p_value": p_values(link, weight, gravity.ceiling),
        },
        "community_centralities": {"community": np.arange(count), "size": sizes, **central},
        "community_networks": {name: np.array([value]) for name, value in network.items()},
        "community_robustness": robustness(a, b, central["degree"], sizes, seed),
    }
    return {f"{table}.{name}": values for table, columns in tables.items() for name, values in columns.items()}


def _weighted_medians(values: Floats, weight: Floats, group: Ints, count: int) -> Floats:
    """For each group, the least value that half of its weight does not exceed. NaN values are left out."""
    known = np.flatnonzero(~np.isnan(values))
    order = known[np.lexsort((values[known], group[known]))]
    values, weight, group = values[order], weight[order], group[order]
    # Each group's shares add up to 1, so the running total passes k + 1/2 at the median of the k-th group.
    running = np.cumsum(weight / np.bincount(group, weight)[group])
    groups = np.unique(group)
    medians = np.full(count, np.nan)
    medians[groups] = values[np.searchsorted(running, np.arange(len(groups)) + 0.5 - 1e-9)]
    return medians
