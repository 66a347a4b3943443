"""Distances and centres of places.

A place is a row: (latitude, longitude) in degrees, with distances in km along a great circle, or
(attribute,), with distances in the attribute's units. NaN is unknown, and gives NaN.
"""

import numpy as np
from numpy.typing import NDArray

from coassoc.network import Floats, Ints

EARTH_RADIUS_KM = 6371.0088


def is_located(places: Floats) -> NDArray[np.bool_]:
    return np.asarray(np.isfinite(places).all(axis=-1))


def distance(a: Floats, b: Floats) -> Floats:
    """Distances between places, which broadcast along all axes but the last."""
    squared_chord = sum((x - y) ** 2 for x, y in zip(_axes(a), _axes(b), strict=True))
    chord = np.asarray(np.sqrt(squared_chord))
    return chord if a.shape[-1] == 1 else 2 * EARTH_RADIUS_KM * np.arcsin(np.minimum(chord / 2, 1))


def centres(places: Floats, groups: Ints, count: int) -> tuple[Floats, Floats, Ints]:
    """Centroid, radius and number of the located members of each of `count` groups.

    On the globe the centroid is the direction of the mean unit vector, and unknown if the vectors cancel.
    The radius is the median distance of members from it, which a few far-flung members do not inflate.
    """
    known = is_located(places)
    places, groups = places[known], groups[known]
    located = np.bincount(groups, minlength=count)
    divisor = np.where(located > 0, located, np.nan)
    mean = np.column_stack([np.bincount(groups, axis, count) / divisor for axis in _axes(places)])
    centroids = mean if places.shape[1] == 1 else _direction(mean)
    offsets = distance(places, centroids[groups])
    offsets = offsets[np.lexsort((offsets, groups))]
    sizes = located[located > 0]
    starts = np.cumsum(sizes) - sizes
    radii = np.full(count, np.nan)
    radii[located > 0] = (offsets[starts + (sizes - 1) // 2] + offsets[starts + sizes // 2]) / 2
    return centroids, radii, located


def _axes(places: Floats) -> list[Floats]:
    """Cartesian coordinates: the attribute itself, or a point on the unit sphere."""
    if places.shape[-1] == 1:
        return [places[..., 0]]
    latitude, longitude = np.radians(places[..., 0]), np.radians(places[..., 1])
    ring = np.cos(latitude)
    return [ring * np.cos(longitude), ring * np.sin(longitude), np.sin(latitude)]


def _direction(vectors: Floats) -> Floats:
    x, y, z = vectors.T
    degrees = np.degrees(np.column_stack([np.arctan2(z, np.hypot(x, y)), np.arctan2(y, x)]))
    degrees[np.linalg.norm(vectors, axis=1) < 1e-9] = np.nan
    return degrees
