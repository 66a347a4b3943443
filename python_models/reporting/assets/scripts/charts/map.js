// The map: countries filled in or nodes as dots, in their communities' colours, under the flows.

const MOST_LABELS = { narrow: 5, wide: 14 };

function mapChart(scene) {
  const { t, focus } = scene;
  const places = nodePlaces();
  const present = [...statesIn(t).values()];
  const located = present.filter((state) => places[state.i]);
  const inFocus = focus ? located.filter((state) => focus.has(state.i)) : located;
  if (inFocus.length === 0) return ringChart(scene);

  const edges = scene.edges.filter((edge) => places[edge.i] && places[edge.j]);
  const camera = new Camera(boxAround(framed(scene, inFocus).map((i) => places[i])));
  const unlocated = (focus ? present.filter((state) => focus.has(state.i)) : present).length - inFocus.length;
  const outside = inFocus.filter((state) => !camera.holds(places[state.i])).length;
  const tieKey = { label: "Far-apart tie", colour: INK, shape: "line", dashes: "4 3" };
  return {
    id: "map",
    title: scene.title,
    legend: [...sceneLegend(scene), ...(scene.ties.length > 0 ? [tieKey] : [])],
    note: prose(
      linesNote(edges, scene),
      scene.ties.length < scene.tieCount &&
        `Dashes show the ${scene.ties.length} heaviest of ${scene.tieCount} far-apart ties.`,
      !facts.is_countries && "Larger dots weigh more, and where dots coincide the heaviest shows.",
      unlocated > 0 && `Not located, so not drawn: ${countedNodes(unlocated)}.`,
      outside > 0 && `Zoom out for ${formatNumber(outside)} more that may lie beyond the frame.`,
    ),
    credit: mapCredit(),
    controls: (canvas, paint) => camera.controls(canvas, paint),
    draw: (width) => drawMap({ ...scene, edges }, located, camera.view(width)),
  };
}

/** The nodes that the first view must hold. A large group's slightest members would only widen it. */
function framed({ focus, edges }, inFocus) {
  if (!focus || inFocus.length <= 12) return inFocus.map((state) => state.i);
  const ends = new Set(edges.flatMap((edge) => [edge.i, edge.j]));
  const matters = (state) => ends.has(state.i) || strength(state) >= strength(inFocus[0]) / 1000;
  return inFocus.filter(matters).map((state) => state.i);
}

function mapCredit() {
  const centres = facts.is_countries ? "Country locations: derived from GeoNames, CC BY 4.0. " : "";
  return `${centres}Outlines: Natural Earth, public domain. The borders shown imply no position on any territory.`;
}

function drawMap(scene, located, view) {
  const spots = visibleSpots(scene, located, view);
  const marks = [
    drawLand(scene, view),
    drawSpots(spots),
    svg("g", { opacity: 0.62 }, drawFlows(scene, view)),
    scene.ties.map((tie) => drawTie(tie, view)),
    drawNames(scene, view),
  ];
  // The dot whose centre is nearest wins, so that a large neighbour never hides a small one.
  const pick = (x, y, element) => {
    const spot = nearest(spots, ({ point }) => distanceBetween(point, [x, y]), 14);
    const isOnSpot = spot && distanceBetween(spot.point, [x, y]) <= Math.max(spot.radius, 4);
    return (!isOnSpot && picks.get(element)) || (spot && nodePick(spot.i, scene.t));
  };
  return { height: view.height, marks, pick };
}

function drawLand({ t, focus }, view) {
  const paint = (i) => {
    const state = statesIn(t).get(i);
    if (!state) return { fill: LAND };
    const isInFocus = !focus || focus.has(i);
    return { fill: hasCommunities() ? colourOf(state.community) : OTHERS, "fill-opacity": isInFocus ? 0.8 : 0.16 };
  };
  const country = ({ id, d }, turn) => {
    const i = facts.is_countries ? tables.nodes.index("node").get(id)?.[0] : undefined;
    const shift = turn !== 0 && `translate(${turn})`;
    const path = svg("path", {
      d,
      ...paint(i),
      transform: shift,
      "vector-effect": "non-scaling-stroke",
      "data-id": id,
    });
    return isGiven(i) ? pickable(path, nodePick(i, t)) : path;
  };
  const copy = (turn) =>
    countryShapes()
      .filter((shape) => view.spans(shape.west + turn, shape.east + turn))
      .map((shape) => country(shape, turn));
  return svg("g", { transform: view.transform, stroke: "#fff", "stroke-width": 0.6 }, [-360, 0, 360].map(copy));
}

/** The dots in the frame. Of those on one point of the screen, only the first is kept: in focus, then heaviest. */
function visibleSpots({ focus }, located, view) {
  const isInFocus = (state) => !focus || focus.has(state.i);
  const ordered = [...located.filter(isInFocus), ...located.filter((state) => !isInFocus(state))];
  const radiusOf = spotRadii(ordered, focus, view.width);
  const cell = located.length > 5000 ? 2 : 0.5;
  const taken = new Set();
  const spots = [];
  for (const state of ordered) {
    const point = view.point(nodePlaces()[state.i]);
    const key = Math.round(point[0] / cell) * 1e5 + Math.round(point[1] / cell);
    if (!view.shows(point) || taken.has(key)) continue;
    taken.add(key);
    const isMuted = hasCommunities() && !colours.has(state.community);
    spots.push({
      i: state.i,
      point,
      radius: radiusOf(state),
      colour: nodeColour(state),
      isMuted,
      isInFocus: isInFocus(state),
    });
  }
  return spots;
}

/** A function for a dot's radius, in half pixels so that many dots share one. A country has its outline instead. */
function spotRadii(states, focus, width) {
  const heaviest = strength(states[0]);
  const smallest = clamp(width / 420, 1.5, 2.5);
  const largest = facts.is_countries
    ? 0
    : clamp(width / Math.sqrt(states.length) / 3, 5, 11) * Math.min(1, width / 700);
  const standsOut = (i) => !facts.is_countries && focus?.size <= 100 && focus.has(i);
  return (state) => {
    const byWeight = largest * Math.sqrt(Math.min(strength(state) / heaviest, 1));
    return Math.round(2 * Math.max(byWeight, standsOut(state.i) ? 4 : smallest)) / 2;
  };
}

/** Muted under strong, and large under small, with what is out of focus faint beneath it all. */
function drawSpots(spots) {
  const layer = (members, opacity) => {
    const batches = [...grouped(members, (spot) => `${spot.colour} ${spot.radius}`).values()];
    const order = ([{ isMuted, radius }]) => radius + (isMuted ? 100 : 0);
    const draw = (batch) => {
      const [{ colour, radius }] = batch;
      const points = batch.map((spot) => spot.point);
      return [members.length < 1000 && dots(points, "#fff", radius + 0.7), dots(points, colour, radius)];
    };
    return svg("g", { opacity, "pointer-events": "none" }, descending(batches, order).map(draw));
  };
  return [
    layer(
      spots.filter((spot) => !spot.isInFocus),
      0.2,
    ),
    layer(
      spots.filter((spot) => spot.isInFocus),
      1,
    ),
  ];
}

/** A control point to one side of a line, so that the two directions between a pair stay apart. */
function bend([x1, y1], [x2, y2]) {
  return [(x1 + x2) / 2 + (y2 - y1) * 0.18, (y1 + y2) / 2 - (x2 - x1) * 0.18];
}

function drawFlows({ edges, t }, view) {
  const endsOf = (edge) => [edge.i, edge.j].map((i) => view.point(nodePlaces()[i]));
  // Where most lines are short, all are thinner, or they would run together.
  const lengths = edges.map(endsOf).map(([from, to]) => distanceBetween(from, to));
  const widest = clamp(median(lengths) / 9, 2, clamp(view.width / 150, 3.5, 7));
  const widthOf = lineWidths(edges, t, widest);
  return edges.map((edge) => {
    const [from, to] = endsOf(edge);
    return curve(from, bend(from, to), to, {
      width: widthOf(edge),
      hasHead: facts.is_directed,
      found: edgePick(edge, t),
    });
  });
}

/** Between the heaviest located members, as a community's centre can lie at sea. */
function drawTie({ t, community_a: community, community_b: other, link_strength: weight }, view) {
  const ends = [community, other].map((id) => membersOf(id, t).find((member) => nodePlaces()[member.i]));
  if (!ends.every(Boolean)) return null;
  const [from, to] = ends.map((end) => view.point(nodePlaces()[end.i]));
  const tip = ["Far-apart tie", communityName(community, t), communityName(other, t), capital(amount(weight))];
  const found = { tip, to: { t, community, other } };
  return curve(from, bend(from, to), to, { width: 1.5, dashes: "5 4", found });
}

/** Names beside their dots, in order of importance, each on the first side where it covers no other. */
function drawNames({ named, t }, view) {
  const isNarrow = view.width < 500;
  const size = isNarrow ? 10 : 12;
  const most = isNarrow ? MOST_LABELS.narrow : MOST_LABELS.wide;
  const boxes = [];
  const isFree = (box) =>
    view.shows([box.left, box.y - size]) &&
    view.shows([box.right, box.y]) &&
    boxes.every((other) => other.right < box.left || other.left > box.right || Math.abs(other.y - box.y) > size + 1);

  for (const i of named.filter((i) => nodePlaces()[i]).slice(0, most)) {
    const [x, y] = view.point(nodePlaces()[i]);
    const text = shortened(nodeName(i), 24);
    const half = textWidth(text, size) / 2 + 2;
    const sides = [y - 7, y + size + 5].map((baseline) => ({
      i,
      text,
      x,
      y: baseline,
      left: x - half,
      right: x + half,
    }));
    const box = sides.find(isFree);
    if (box) boxes.push(box);
  }
  const halo = {
    fill: INK,
    "font-size": size,
    stroke: "#fff",
    "stroke-width": 3,
    "stroke-linejoin": "round",
    "paint-order": "stroke",
  };
  return boxes.map(({ i, text, x, y }) => pickable(centredLabel(x, y, text, halo), nodePick(i, t)));
}
