"""A colour for each of the main communities, which it keeps for as long as its id lasts."""

from typing import Any

# Any two differ by at least 15 in CIELAB, also as seen with each of the three kinds of colour blindness.
PALETTE = (
    *("#1d5dd2", "#fa7418", "#1d9273", "#d4293d", "#8aa1fa", "#fedd3e"),
    *("#7d134d", "#6dd8ff", "#ea7b96", "#683e0c", "#a0eb7d", "#3d1d6e"),
)


def assign_colours(lives: list[dict[str, Any]]) -> dict[int, str]:
    """Those communities that get a colour, served in the order given, from their `first` and `last` periods.

    A colour is used again only by a community that is at least one period clear of its other holders, so
    that one is never taken for the continuation of another.
    """
    holders: dict[str, list[dict[str, Any]]] = {colour: [] for colour in PALETTE}
    coloured = {}
    for life in lives:
        free = [
            colour
            for colour, others in holders.items()
            if all(life["first"] > other["last"] + 1 or life["last"] < other["first"] - 1 for other in others)
        ]
        if free:
            colour = min(free, key=lambda colour: len(holders[colour]))
            holders[colour].append(life)
            coloured[life["community"]] = colour
    return coloured
