"""Write outlines.json: python data/build_outlines.py countries-110m.json

The argument is that file of the npm package world-atlas (ISC licence), which holds Natural Earth's 1:110m
countries (public domain) as TopoJSON. Their numeric ids become ISO3 codes, as the nodes have.
"""

import json
import sys
from pathlib import Path
from typing import Any

import pycountry

WITHOUT_NUMBER = {"Kosovo": "XKX", "N. Cyprus": "CYP", "Somaliland": "SOM"}


def main(source: Path) -> None:
    topology = json.loads(source.read_bytes())
    for shape in topology["objects"]["countries"]["geometries"]:
        name = shape.pop("properties")["name"]
        shape["id"] = WITHOUT_NUMBER.get(name) or pycountry.countries.lookup(shape["id"]).alpha_3
    _give_crimea_to_ukraine({shape["id"]: shape for shape in topology["objects"]["countries"]["geometries"]})
    topology["credit"] = "Natural Earth, public domain, through world-atlas (ISC licence, Michael Bostock)"
    Path(__file__).with_name("outlines.json").write_text(json.dumps(topology, separators=(",", ":")) + "\n")


def _give_crimea_to_ukraine(shapes: dict[str, Any]) -> None:
    """Natural Earth draws who holds a place. UNHCR's figures follow the United Nations.

    Crimea is a ring of two arcs, the isthmus and the coast. Ukraine's ring has the isthmus backwards, as ~isthmus.
    """
    [ukraine], russia = shapes["UKR"]["arcs"], shapes["RUS"]["arcs"]
    outer_rings = [part[0] for part in russia]
    isthmus, coast = next(ring for ring in outer_rings if len(ring) == 2 and ~ring[0] in ukraine)
    russia.remove([[isthmus, coast]])
    ukraine[ukraine.index(~isthmus)] = coast


if __name__ == "__main__":
    main(Path(sys.argv[1]))
