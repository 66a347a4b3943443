// Two nodes: the edges between them, their past together, and the chance that they will share a community.

function pairView(state) {
  const { t, node, other } = state;
  const direction = (i, j) => ({ i, j, weight: weightOf(i, j, t) });
  const [forth, back] = [direction(node, other), direction(other, node)];
  const directions = facts.is_directed ? [forth, back] : [forth.weight ? forth : back];
  const times = timesTogether(node, t).get(other) ?? 0;
  const next = hasForecast() && t === lastPeriod() && futurePeriods()[0];
  return {
    kind: "Pair",
    title: `${nodeName(node)} and ${nodeName(other)}${during(t)}`,
    lead: [pairLead(state), " ", words.definition],
    body: [
      keyFigures(
        ...directions.map((edge) => [formatNumber(edge.weight), `${words.weight}, ${edgeName(edge)}`]),
        hasCommunities() &&
          hasHistory() && [`${times} of ${windowLength(t)}`, `latest ${words.period}s in one community`],
        next && [formatChance(chancesWith(node)(other, next.t)), `chance of one community in ${next.period}`],
      ),
      warningsIn(t, (i) => i === node || i === other),
      weightsSection(state),
      section("Together or apart", figure(historyChart(state)), chancesTable(node, other)),
      section("What ties them", figure(networkChart(state)), sharedNeighboursTable(state)),
      changesSection(t, () => pairChanges(state)),
    ],
  };
}

function pairLead({ t, node, other }) {
  const [own, others] = [communityOf(node, t), communityOf(other, t)];
  if (isGiven(own) && own === others) {
    return sentence`${nodeLink(node, t)} and ${nodeLink(other, t)} share the community ${communityLink(own, t)}.`;
  }
  const standing = (i, community) => {
    if (isGiven(community)) return sentence`${nodeLink(i, t)} is in ${communityLink(community, t)}.`;
    return sentence`${nodeLink(i, t)} has ${statesIn(t).has(i) ? "" : "no "}${words.edges}${during(t)}.`;
  };
  return [standing(node, own), " ", standing(other, others)];
}

function chancesTable(node, other) {
  if (!hasForecast()) return null;
  const chanceWith = chancesWith(node);
  const chance = ({ t }) => chanceWith(other, t);
  if (!isGiven(chance(futurePeriods()[0]))) {
    return note("There is no forecast for this pair here. ", cutText("pair_forecasts") || facts.notes);
  }

  const moved = pairsWith(tables.scenario_pairs, node).filter((row) => row.other === other);
  const scenarioColumn = (scenario) => {
    const under = (period) =>
      moved.find((row) => row.scenario === scenario && row.t === period.t)?.probability ?? chance(period);
    return numberColumn(`Scenario: ${scenario}`, under, formatChance);
  };
  return dataTable({
    id: "chances",
    title: `Chance that ${nodeName(node)} and ${nodeName(other)} share a community`,
    rows: futurePeriods(),
    cut: "scenario_pairs",
    columns: [
      periodColumn(),
      numberColumn("Chance", chance, formatChance),
      ...tables.scenarios.column("scenario").map(scenarioColumn),
      textColumn("Track record", (period) => chanceRecord(chance(period), futurePeriods().indexOf(period) + 1)),
    ],
  });
}

/** How often chances of about this size came true in the backtest. */
function chanceRecord(chance, horizon) {
  const bin = Math.min(Math.floor(chance * 10), 9);
  const row = tables.calibration.find({ model: facts.model, horizon, bin });
  if (!row) return "No such chance has been tested.";
  const came = `${formatShare(row.observed_share)} came true`;
  return `Of ${counted(row.pair_count, "past chance")} of ${10 * bin}% to ${10 * bin + 10}%, ${came}.`;
}

function sharedNeighboursTable({ t, node, other }) {
  const [own, others] = [neighboursOf(node, t), neighboursOf(other, t)];
  const shared = [...own.keys()].filter((i) => others.has(i)).map((i) => ({ i }));
  const withColumn = (end, weights) =>
    linked(
      weightColumn(({ i }) => weights.get(i), `${capital(words.weight)} with ${nodeName(end)}`),
      ({ i }) => ({ t, node: end, other: i }),
    );
  return dataTable({
    id: "shared",
    title: `${capital(words.nodes)} linked to both${during(t)}`,
    rows: descending(shared, ({ i }) => Math.min(own.get(i), others.get(i))),
    cut: "edges",
    empty: "None.",
    explanation: "Those most strongly linked to both come first.",
    columns: [nodeColumn(t), withColumn(node, own), withColumn(other, others)],
  });
}

function pairChanges({ t, node, other }) {
  const changes = edgeChanges(edgesOfPair(node, other, t - 1), edgesOfPair(node, other, t));
  const moves = movesIn(t).filter((move) => move.i === node || move.i === other);
  return [
    moves.length > 0 && movesTable(moves, t, "Changes of community"),
    edgeChangesTable(changes, t, `${capital(words.edges)} of either that changed most`),
  ];
}
