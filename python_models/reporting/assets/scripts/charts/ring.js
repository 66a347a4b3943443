// In place of a map: the heaviest nodes round a ring, by community, with their edges across it.

const MOST_ON_RING = 60;

function ringChart(scene) {
  const { t, focus } = scene;
  const present = [...statesIn(t).values()].filter((state) => !focus || focus.has(state.i));
  if (present.length === 0) return null;
  const ends = new Set(scene.edges.flatMap((edge) => [edge.i, edge.j]));
  const chosen = descending(present, (state) => ends.has(state.i)).slice(0, MOST_ON_RING);
  const ring = byCommunity(chosen);
  const onRing = new Set(ring.map((state) => state.i));
  const edges = scene.edges.filter((edge) => onRing.has(edge.i) && onRing.has(edge.j));
  const cut = ring.length < present.length ? `The ring holds ${ring.length} of ${countedNodes(present.length)}. ` : "";
  return {
    id: "ring",
    title: scene.title,
    legend: sceneLegend(scene),
    note: cut + linesNote(edges, scene),
    draw: (width) => drawRing(ring, edges, t, width),
  };
}

function drawRing(ring, edges, t, width) {
  const height = Math.min(width, 300 + 5 * ring.length);
  const size = width < 500 ? 10 : 12;
  const nameRoom = Math.min(greatest(ring.map((state) => textWidth(nodeName(state.i), size))), height * 0.2);
  const radius = height / 2 - nameRoom - 16;
  const centre = [width / 2, height / 2];
  const angles = new Map(ring.map((state, k) => [state.i, (2 * Math.PI * (k + 0.5)) / ring.length - Math.PI / 2]));
  const at = (i, reach) => [centre[0] + reach * Math.cos(angles.get(i)), centre[1] + reach * Math.sin(angles.get(i))];

  const widthOf = lineWidths(edges, t, 6);
  const chord = (edge) => {
    const [from, to] = [at(edge.i, radius - 7), at(edge.j, radius - 7)];
    const control = centre.map((middle, axis) => 0.55 * middle + 0.225 * (from[axis] + to[axis]));
    return curve(from, control, to, { width: widthOf(edge), hasHead: facts.is_directed, found: edgePick(edge, t) });
  };

  const heaviest = greatest(ring.map(strength));
  const member = (state) => {
    const [cx, cy] = at(state.i, radius);
    const r = 3 + 5 * Math.sqrt(strength(state) / heaviest);
    const isLeft = cx < centre[0];
    const degrees = (angles.get(state.i) * 180) / Math.PI + (isLeft ? 180 : 0);
    const name = label(isLeft ? -12 : 12, 4, fitted(nodeName(state.i), nameRoom, size), {
      fill: INK,
      "font-size": size,
      "text-anchor": isLeft ? "end" : "start",
      transform: `translate(${cx} ${cy}) rotate(${degrees})`,
    });
    const dot = svg("circle", { cx, cy, r, fill: nodeColour(state), stroke: "#fff" });
    return [dot, name].map((mark) => pickable(mark, nodePick(state.i, t)));
  };
  return { height, marks: [svg("g", { opacity: 0.45 }, edges.map(chord)), ring.map(member)] };
}
