// A node's company: who shares its community, the communities that it is tied to, and how that may change.

/** The columns for other nodes' standing with node i: the weight between, their past together, and their chances. */
function partnerColumns(i, t) {
  const [between, times, chance] = [neighboursOf(i, t), timesTogether(i, t), chancesWith(i)];
  const ahead = t === lastPeriod() && hasForecast() ? distinct([futurePeriods()[0], futurePeriods().at(-1)]) : [];
  const weight = weightColumn((row) => between.get(row.i) ?? 0, `${capital(words.weight)} between them`);
  return [
    nodeColumn(t),
    linked(weight, (row) => ({ t, node: i, other: row.i })),
    hasHistory() &&
      numberColumn(
        `${capital(words.period)}s together, of the last ${windowLength(t)}`,
        (row) => times.get(row.i) ?? 0,
      ),
    ...ahead.map((period) =>
      numberColumn(`Chance together in ${period.period}`, (row) => chance(row.i, period.t), formatChance),
    ),
  ];
}

function partnersTable({ t, i, community }) {
  const between = neighboursOf(i, t);
  const others = membersOf(community, t).filter((member) => member.i !== i);
  const linkedCount = others.filter((member) => between.has(member.i)).length;
  return dataTable({
    id: "partners",
    title: `In one community with ${nodeName(i)}${during(t)}`,
    rows: descending(others, (member) => between.get(member.i) ?? 0),
    cut: ["nodes", ...(t === lastPeriod() ? ["pair_forecasts"] : [])],
    empty: "It is on its own.",
    explanation:
      "The most strongly linked come first. " +
      `It is linked directly to ${formatNumber(linkedCount)} of the ${formatNumber(others.length)}.`,
    columns: partnerColumns(i, t),
  });
}

function sharesTable(own) {
  const { t, i } = own;
  return dataTable({
    id: "shares",
    title: `Communities that ${nodeName(i)} is tied to${during(t)}`,
    rows: descending(tables.shares.where({ i, t }), (row) => row.weight),
    first: 5,
    cut: "shares",
    empty: "None is held here.",
    columns: [
      communityColumn(t),
      weightColumn((row) => row.weight),
      shareColumn("Share", (row) => row.weight / strength(own)),
    ],
  });
}

function nodeOutlookTable(i) {
  const size = (row) => ({ median: row.expected_size, low: row.size_low, high: row.size_high });
  return dataTable({
    id: "node-outlook",
    title: `Will ${nodeName(i)} change community?`,
    rows: tables.node_forecasts.where({ i }),
    columns: [
      periodColumn(),
      numberColumn("Chance of being in another", (row) => row.change_probability, formatChance),
      forecastColumn("Members of its community", size),
    ],
  });
}

const LEAST_NEWCOMER_CHANCE = 0.05;

function newcomersTable({ t, i, community }) {
  if (!hasForecast()) return null;
  const next = futurePeriods()[0].t;
  const outsiders = pairsWith(tables.pair_forecasts, i).filter((row) => communityOf(row.other, t) !== community);
  const likely = outsiders.filter((row) => row.t === next && row.probability >= LEAST_NEWCOMER_CHANCE);
  return dataTable({
    id: "newcomers",
    title: `Who may join ${nodeName(i)}`,
    rows: descending(likely, (row) => row.probability).map((row) => ({ i: row.other })),
    first: 5,
    cut: "pair_forecasts",
    explanation: `Outsiders with a chance of at least ${formatShare(LEAST_NEWCOMER_CHANCE)}${during(next)}.`,
    columns: partnerColumns(i, t),
  });
}
