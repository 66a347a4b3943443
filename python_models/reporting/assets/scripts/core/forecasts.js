// Weights over time with their forecasts, and the chances of pairs.
//
// A series has a `title`, its `history` as {t, weight}, its `forecast`, each scenario's forecast, the `past`
// forecasts of it, the `kind` of forecast that it is in weight_skill, and the `warnings` about it.

function makeSeries(title, kind, weights, { forecast, scenarios, past }, warnings = []) {
  const history = pastPeriods().map(({ t }) => ({ t, weight: weights(t) }));
  const inOrder = (rows) => rows.sort((a, b) => a.t - b.t);
  return {
    title,
    kind,
    history,
    forecast: inOrder(forecast),
    scenarios: grouped(inOrder(scenarios), (row) => row.scenario),
    past,
    warnings,
  };
}

const totalForecasts = (key) => ({
  forecast: tables.total_forecasts.where(key),
  scenarios: tables.scenario_totals.where(key),
  past: tables.past_totals.where(key),
});

function overallSeries() {
  const weights = (t) => allPeriods()[t].weight;
  return makeSeries(`${capital(words.weight)} in all`, "overall", weights, totalForecasts({ kind: "overall" }));
}

/** From and to a node, or its one total if edges have no direction. A side that never has any weight is left out. */
function nodeSeries(i) {
  const states = keyed(tables.states.where({ i }), (state) => state.t);
  const side = (kind, preposition, weight) => {
    const title = `${capital(words.weight)} ${preposition} ${nodeName(i)}`;
    const weights = (t) => (states.has(t) ? weight(states.get(t)) : 0);
    return makeSeries(title, kind, weights, totalForecasts({ i, kind }), tables.warnings.where({ i }));
  };
  if (!facts.is_directed) return [side("node", "at", strength)];
  const from = side("origin", "from", (state) => state.out_weight);
  const to = side("host", words.to, (state) => state.in_weight);
  return [from, to].filter(hasWeight);
}

/** Each direction between two nodes that ever has any weight. */
function pairSeries(a, b) {
  const direction = (i, j) => {
    const edges = keyed(tables.edges.where({ i, j }), (edge) => edge.t);
    const weights = (t) => edges.get(t)?.weight ?? (cuts.edges ? null : 0);
    return makeSeries(`${capital(words.weight)}, ${edgeName({ i, j })}`, "edge", weights, {
      forecast: tables.edge_forecasts.where({ i, j }),
      scenarios: tables.scenario_edges.where({ i, j }),
      past: tables.past_edges.where({ i, j }),
    });
  };
  return [direction(a, b), direction(b, a)].filter(hasWeight);
}

function communitySeries(community) {
  const rows = keyed(tables.communities.where({ community }), (row) => row.t);
  const weights = (t) => rows.get(t)?.inner_weight ?? null;
  return makeSeries(
    `${capital(words.weight)} within the community`,
    "community",
    weights,
    totalForecasts({ community }),
  );
}

function linkSeries(community, other) {
  const links = keyed(linksBetween(community, other), (link) => link.t);
  const weights = (t) => links.get(t)?.link_strength ?? null;
  const none = { forecast: [], scenarios: [], past: [] };
  return makeSeries(`${capital(words.weight)} between the two communities`, "link", weights, none);
}

function linksBetween(community, other) {
  return tables.links.where({ community_a: Math.min(community, other), community_b: Math.max(community, other) });
}

const hasWeight = (series) => series.history.some((point) => point.weight > 0) || series.scenarios.size > 0;

/** The rows of a table of pairs that have this node on either side, each with its `other` node. */
function pairsWith(table, i) {
  return [
    ...table.where({ i }).map((row) => ({ ...row, other: row.j })),
    ...table.where({ j: i }).map((row) => ({ ...row, other: row.i })),
  ];
}

/** A function of (j, t) for the chance that nodes i and j share a community then, or null if it is not known. */
function chancesWith(i) {
  const byPartner = grouped(pairsWith(tables.pair_forecasts, i), (row) => row.other);
  const isForecast = tables.nodes.column("is_forecast");
  // Pairs are cut from the lightest node up, so an absent pair of heavier nodes still means zero.
  const last = cuts.pair_forecasts && tables.pair_forecasts.row(tables.pair_forecasts.length - 1);
  const isHeld = (node) => isForecast[node] && (!last || node < Math.max(last.i, last.j));
  return (j, t) => {
    const row = byPartner.get(j)?.find((row) => row.t === t);
    return row?.probability ?? (isHeld(i) && isHeld(j) ? 0 : null);
  };
}
