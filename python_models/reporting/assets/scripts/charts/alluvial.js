// Communities over time: a band for each, as thick as the weight within it, with ribbons for the members' moves.

/** The band of all communities without a colour, as in the query `routes`. */
const REST = -1;

const bandColour = (band) => (band === REST ? OTHERS : colourOf(band));
const bandEntry = ({ t, band, label }) => ({
  label,
  colour: bandColour(band),
  to: band !== REST && { t, community: band },
});

function alluvialChart(state) {
  if (!hasCommunities() || !hasHistory()) return null;
  return {
    id: "alluvial",
    title: `${capital(words.weight)} within each community, by ${words.period}`,
    legend: bandsByPeriod()[state.t].map(bandEntry),
    note:
      `Each band is a community, as thick as the ${words.weight} within it. A ribbon that crosses to another band is ` +
      `members changing community, as thick as their part of it. The legend is for ${periodName(state.t)}.`,
    csv: { rows: bandsByPeriod().flat(), fields: bandFields() },
    draw: (width) => drawAlluvial(state, width),
  };
}

const bandFields = () => [
  [capital(words.period), (row) => periodName(row.t)],
  ["Community", (row) => row.label],
  ["Community id", (row) => (row.band === REST ? null : row.band)],
  ["Members", (row) => row.size],
  [`${capital(words.weight)} within`, (row) => row.weight],
];

/** Each period's bands, from the bottom up, as {t, band, weight, strength, size, label}. */
const bandsByPeriod = remembered(() => {
  const order = [...colours.keys(), REST];
  return pastPeriods().map(({ t }) => {
    const groups = grouped(tables.communities.where({ t }), (row) =>
      colours.has(row.community) ? row.community : REST,
    );
    const describe = (band) => {
      const rows = groups.get(band);
      return {
        t,
        band,
        weight: sum(rows, (row) => row.inner_weight),
        strength: sum(rows, (row) => row.strength),
        size: sum(rows, (row) => row.size),
        label: band === REST ? countedOthers(rows.length) : rows[0].label,
      };
    };
    return order.filter((band) => groups.has(band)).map(describe);
  });
});

function drawAlluvial(state, width) {
  const height = clamp(width * 0.5, 320, 480);
  const nameRoom = width > 700 ? 220 : 0;
  const columns = bandsByPeriod();
  const highest = greatest(columns.map((bands) => sum(bands, (band) => band.weight)));
  const area = plotArea(width - nameRoom, height, periodAxis(pastPeriods()), linearAxis(0, highest));
  const half = (area.x(1) - area.x(0)) * 0.2;
  const blocks = columns.map((bands) => stacked(bands, area, half));

  const block = ({ left, right, top, thickness, band }) =>
    svg("rect", {
      x: left,
      y: top,
      width: right - left,
      height: thickness,
      fill: bandColour(band),
      stroke: "#fff",
      "stroke-width": 0.4,
    });
  const marks = [
    area.marks,
    svg(
      "g",
      { "fill-opacity": 0.6 },
      blocks.slice(1).map((later, k) => ribbons(blocks[k], later, k + 1)),
    ),
    blocks.map((column) => [...column.values()].map(block)),
    periodMark(area.x(state.t), area.top, area.bottom),
    nameRoom > 0 && bandNames(blocks[lastPeriod()], area, nameRoom),
  ];

  const pick = (x, y, element) => {
    const { t } = nearest(pastPeriods(), (period) => Math.abs(area.x(period.t) - x));
    const found = [...blocks[t].values()].find(({ top, thickness }) => y >= top && y <= top + thickness);
    return picks.get(element) ?? (found ? bandPick(found) : { tip: [periodName(t)], to: { ...state, t } });
  };
  return { height, marks, pick };
}

function bandPick({ t, band, label, weight, size }) {
  const tip = [label, `${periodName(t)}: ${amount(weight)} within, ${countedNodes(size)}`];
  return { tip, to: { t, community: band === REST ? null : band } };
}

/** One period's bands with their places on the chart, by band. */
function stacked(bands, { x, y }, half) {
  let below = 0;
  const place = (band) => {
    const [bottom, top] = [y(below), y(below + band.weight)];
    below += band.weight;
    return { ...band, left: x(band.t) - half, right: x(band.t) + half, top, thickness: bottom - top };
  };
  return keyed(bands.map(place), (block) => block.band);
}

/**
 * The [top, bottom] of each route at one of its ends, where `end(route)` gives its block, the strength that it takes
 * of it, and the block opposite. They are stacked in the order of the blocks opposite, so that few ribbons cross.
 */
function routeSpans(routes, end) {
  const filledTo = new Map();
  const spans = new Map();
  for (const route of descending(routes, (route) => -end(route).opposite.top)) {
    const { block, taken } = end(route);
    const top = filledTo.get(block) ?? block.top;
    const bottom = top + (block.thickness * taken) / block.strength;
    filledTo.set(block, bottom);
    spans.set(route, [top, bottom]);
  }
  return spans;
}

function ribbons(earlier, later, t) {
  const routes = tables.routes.where({ t });
  const leaving = routeSpans(routes, (route) => ({
    block: earlier.get(route.source),
    taken: route.strength_before,
    opposite: later.get(route.target),
  }));
  const arriving = routeSpans(routes, (route) => ({
    block: later.get(route.target),
    taken: route.strength_after,
    opposite: earlier.get(route.source),
  }));

  return routes.map((route) => {
    const [x1, x2] = [earlier.get(route.source).right, later.get(route.target).left];
    const middle = (x1 + x2) / 2;
    const [[top1, bottom1], [top2, bottom2]] = [leaving.get(route), arriving.get(route)];
    const upper = `M${x1} ${top1}C${middle} ${top1} ${middle} ${top2} ${x2} ${top2}`;
    const lower = `V${bottom2}C${middle} ${bottom2} ${middle} ${bottom1} ${x1} ${bottom1}Z`;
    const ribbon = svg("path", { d: upper + lower, fill: bandColour(route.source) });
    if (route.source === route.target) return ribbon;
    const moved = `${countedNodes(route.node_count)} moved in ${periodName(t)}`;
    const tip = [moved, `From: ${earlier.get(route.source).label}`, `To: ${later.get(route.target).label}`];
    return pickable(ribbon, { ...bandPick(later.get(route.target)), tip });
  });
}

/** The last period's names, moved up where they would overlap. */
function bandNames(blocks, area, room) {
  let floor = area.bottom + 14;
  const count = blocks.size;
  return [...blocks.values()].map((block, k) => {
    const middle = block.top + block.thickness / 2;
    floor = Math.max(Math.min(middle, floor - 14), 8 + 14 * (count - 1 - k));
    const leader = line(
      [
        [block.right + 2, middle],
        [area.right + 8, floor],
      ],
      { colour: bandColour(block.band), width: 1.5 },
    );
    const name = label(area.right + 12, floor + 4, fitted(block.label, room), { fill: INK });
    return [leader, pickable(name, bandPick(block))];
  });
}
