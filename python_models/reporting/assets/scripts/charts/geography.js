// The projection, the outlines, and which part of the world a map shows.
//
// A place is [x, y] in Gall's stereographic projection, where x is the longitude. It is cylindrical, so the world
// repeats every 360, and a map that straddles longitude 180 needs no cutting.

const project = (longitude, latitude) => [longitude, -138.3 * Math.tan((latitude * Math.PI) / 360)];

/** The longitude, give or take whole turns, that lies within half a turn of `centre`. */
const around = (centre, longitude) => longitude - 360 * Math.round((longitude - centre) / 360);

/** Each node's place, or null. */
const nodePlaces = remembered(() => {
  const longitudes = tables.nodes.column("longitude");
  return tables.nodes
    .column("latitude")
    .map((latitude, i) => (isGiven(latitude) ? project(longitudes[i], latitude) : null));
});

/** Each outline's `id`, path data `d`, and reach from `west` to `east`, out of TopoJSON. */
const countryShapes = remembered(() => {
  const { scale, translate } = outlines.transform;
  const arcs = outlines.arcs.map((steps) => {
    let [x, y] = [0, 0];
    return steps.map(([dx, dy]) => {
      [x, y] = [x + dx, y + dy];
      return project(x * scale[0] + translate[0], y * scale[1] + translate[1]);
    });
  });
  const ring = (numbers) => unbroken(numbers.flatMap((k) => (k >= 0 ? arcs[k] : [...arcs[~k]].reverse())));
  const shape = ({ id, type, arcs: parts }) => {
    const rings = (type === "Polygon" ? parts : parts.flat()).map(ring);
    const longitudes = rings.flat().map(([x]) => x);
    const d = rings.map((points) => `${through(points, 2)}Z`).join("");
    return { id, d, west: least(longitudes), east: greatest(longitudes) };
  };
  return outlines.objects.countries.geometries.filter(({ id }) => id !== "ATA").map(shape);
});

/** A ring that crosses longitude 180 carries on past it. */
function unbroken(points) {
  let previous = points[0][0];
  return points.map(([x, y]) => {
    previous = around(previous, x);
    return [previous, y];
  });
}

/** The range of the values, less those of the outer 1.5% that lie far beyond the rest. */
function extent(values) {
  const sorted = Float64Array.from(values).sort();
  const cut = Math.floor(sorted.length * 0.015);
  const [low, high] = [sorted[cut], sorted.at(-1 - cut)];
  const room = (high - low) / 5;
  return [sorted.find((value) => value >= low - room), sorted.findLast((value) => value <= high + room)];
}

/** The centre and size of the box that holds the places, by the shorter way round the world. */
function boxAround(places) {
  const longitudes = Float64Array.from(places, ([x]) => x).sort();
  const gaps = longitudes.map((x, k) => (k > 0 ? x - longitudes[k - 1] : x + 360 - longitudes.at(-1)));
  const widestGap = greatest(gaps);
  const centre = widestGap < 120 ? 10 : longitudes[gaps.indexOf(widestGap)] + (360 - widestGap) / 2;
  const [west, east] = extent(places.map(([x]) => around(centre, x)));
  const [north, south] = extent(places.map(([, y]) => y));
  const smallest = facts.is_countries ? 30 : 0.05;
  return {
    x: around(0, (west + east) / 2),
    y: (north + south) / 2,
    width: clamp((east - west) * 1.2, smallest, 350),
    height: Math.max((south - north) * 1.25, smallest / 2),
  };
}
