// Charts about the method: lines and scatter plots.

const modelName = (model) => words.models[model] ?? model;

/** A line over periods for each group of rows. The chosen one is solid. */
function linesChart({ id, title, note, groups, chosen, value, name = (key) => key }) {
  const rows = [...groups.values()].flat();
  if (distinct(rows.map((row) => row.t)).length < 2) return null;
  const rivals = [...groups.keys()].filter((key) => key !== chosen);
  const style = (key) => (key === chosen ? { colour: ACCENT, width: 3 } : lineStyle(rivals.indexOf(key)));
  const times = rows.map((row) => row.t);
  const periods = allPeriods().slice(least(times), greatest(times) + 1);

  const draw = (width) => {
    const up = linearAxis(Math.min(0, least(rows.map(value))), greatest(rows.map(value)));
    const { x, y, marks } = plotArea(width, 260, periodAxis(periods), up);
    const lines = [...groups].map(([key, own]) =>
      line(
        own.map((row) => [x(row.t), y(value(row))]),
        style(key),
      ),
    );
    const pick = (across) => {
      const { t } = nearest(periods, (period) => Math.abs(x(period.t) - across));
      const describe = ([key, own]) =>
        own.filter((row) => row.t === t).map((row) => `${name(key)}: ${formatRough(value(row))}`);
      return { tip: [periodName(t), ...[...groups].flatMap(describe)], to: { t } };
    };
    return { height: 260, marks: [marks, lines], pick };
  };
  return {
    id,
    title,
    note,
    draw,
    legend: [...groups.keys()].map((key) => ({ label: name(key), shape: "line", ...style(key) })),
  };
}

/** `layers` are {rows, colour, radius}. `place(row)` gives the two values, and `describe(row)` what is picked. */
function drawScatter(width, { across, up, titles, layers, place, describe, guide }) {
  const height = 300;
  const { x, y, marks } = plotArea(width, height, across, up, titles);
  const point = ([a, b]) => [x(a), y(b)];
  const drawn = layers.map(({ rows, colour, radius }) =>
    dots(
      rows.map((row) => point(place(row))),
      colour,
      radius,
      { opacity: 0.8 },
    ),
  );
  const pick = (px, py) => {
    const distance = (row) => Math.hypot(x(place(row)[0]) - px, y(place(row)[1]) - py);
    const row = nearest(
      layers.flatMap((layer) => layer.rows),
      distance,
      14,
    );
    return row && describe(row);
  };
  return {
    height,
    marks: [marks, guide && line(guide.map(point), { colour: MUTED, dashes: "4 3", width: 1 }), drawn],
    pick,
  };
}

function modularityChart() {
  return linesChart({
    id: "modularity",
    title: `Modularity by ${words.period}`,
    note: `A dip is a ${words.period} in which the communities are less distinct.`,
    groups: grouped(tables.modularities.all(), (row) => row.algorithm),
    chosen: facts.algorithm,
    value: (row) => row.modularity,
  });
}

function scoresChart() {
  return linesChart({
    id: "scores",
    title: `Brier score one ${words.period} ahead, by cutoff`,
    note: "Lower is better.",
    groups: grouped(tables.scores.all(), (row) => row.model),
    chosen: facts.model,
    value: (row) => row.brier,
    name: modelName,
  });
}

function calibrationChart() {
  const rows = tables.calibration.where({ model: facts.model, horizon: 1 });
  if (rows.length === 0) return null;
  const scatter = {
    across: linearAxis(0, 1, formatShare),
    up: linearAxis(0, 1, formatShare),
    titles: { acrossTitle: "Chance that was given", upTitle: "Share that came true" },
    layers: [{ rows, colour: ACCENT, radius: 5 }],
    place: (row) => [row.mean_probability, row.observed_share],
    describe: (row) => ({
      tip: [
        `Given ${formatShare(row.mean_probability)}`,
        `${formatShare(row.observed_share)} of ${counted(row.pair_count, "pair")}`,
      ],
    }),
    guide: [
      [0, 0],
      [1, 1],
    ],
  };
  return {
    id: "calibration",
    title: `Do the chances come true, one ${words.period} ahead?`,
    note: "On the diagonal, a 70% chance of sharing a community comes true 70% of the time.",
    draw: (width) => drawScatter(width, scatter),
  };
}

function distanceChart({ t }) {
  const links = tables.links.where({ t }).filter((link) => link.distance > 0);
  if (links.length < 2) return null;
  const layers = [
    { label: "Other link", rows: links.filter((link) => !isTie(link)), colour: OTHERS, radius: 2.5 },
    { label: "Lead", rows: links.filter((link) => isTie(link) && !link.is_overlay), colour: ACCENT, radius: 4 },
    { label: "Far-apart tie", rows: links.filter((link) => link.is_overlay), colour: "#d4293d", radius: 6 },
  ].filter((layer) => layer.rows.length > 0);
  const scatter = {
    across: logAxis(links.map((link) => link.distance)),
    up: logAxis(links.map((link) => link.normalized_strength)),
    titles: {
      acrossTitle: links[0].is_km ? "Distance, km" : "Distance",
      upTitle: `${capital(words.weight)} per pair of members`,
    },
    layers,
    place: (link) => [link.distance, link.normalized_strength],
    describe: ({ community_a: community, community_b: other, link_strength: weight }) => ({
      tip: [capital(amount(weight)), communityName(community, t), communityName(other, t)],
      to: { t, community, other },
    }),
  };
  return {
    id: "distance",
    title: `Strength against distance${during(t)}`,
    note: `Each dot is a pair of linked communities. The surprises lie to the upper right. ${cutText("links")}`,
    legend: layers,
    draw: (width) => drawScatter(width, scatter),
  };
}

function entropyChart({ t }) {
  const rows = tables.entropies.all().map((row, k) => ({ ...row, rank: k + 1 }));
  if (rows.length < 2 || !hasHistory()) return null;
  const isPapers = facts.entropy_filter === "paper";
  const layers = [
    { label: "Persistent", rows: rows.filter((row) => row.is_persistent), colour: ACCENT, radius: 2.5 },
    { label: "Not persistent", rows: rows.filter((row) => !row.is_persistent), colour: OTHERS, radius: 2.5 },
  ];
  const scatter = {
    across: linearAxis(0, rows.length),
    up: linearAxis(0, rows.at(-1).entropy),
    titles: {
      acrossTitle: `${capital(words.nodes)}, steadiest first`,
      upTitle: isPapers ? "Entropy rate" : "Partner entropy",
    },
    layers,
    place: (row) => [row.rank, row.entropy],
    describe: (row) => ({ tip: [nodeName(row.i), `Entropy ${formatRough(row.entropy)}`], to: { t, node: row.i } }),
    guide: isGiven(facts.threshold) && [0, rows.length].map((rank) => [rank, facts.threshold]),
  };
  const meaning = isPapers
    ? "The paper's entropy rate is low for those always in large communities, and for those always alone."
    : "Zero means the same partners throughout. Those that never had a partner are left out.";
  return {
    id: "entropy",
    title: "Who keeps steady company",
    note: meaning,
    legend: layers,
    draw: (width) => drawScatter(width, scatter),
  };
}
