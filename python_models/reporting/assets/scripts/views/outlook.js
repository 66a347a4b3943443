// What lies ahead, and how such forecasts have done.

/** The charts of a state's weights over time, each with its forecast in figures and its record. */
function weightsSection(state) {
  if (!hasHistory()) return null;
  const all = seriesFor(state);
  const pieces = all.map((series, k) => [
    figure({ id: `weights-${k}`, ...weightChart(series, state) }),
    forecastTable(series, k),
  ]);
  const title = all.some((series) => series.forecast.length > 0) ? "Over time, and ahead" : "Over time";
  return section(title, sideBySide(pieces.length === 1 ? pieces[0] : pieces.map((own) => stack(own))));
}

function forecastTable(series, k) {
  const cut = series.kind === "edge" ? "edge_forecasts" : "total_forecasts";
  if (series.forecast.length + series.scenarios.size === 0) {
    const isExpected = tables[cut].length > 0 && series.kind !== "link";
    return isExpected && note("There is no forecast of this here. ", cutText(cut));
  }
  const table = dataTable({
    id: `forecast-${k}`,
    title: `Forecast: ${series.title}`,
    rows: futurePeriods().map(({ t }) => momentOf(series, t)),
    cut: series.forecast.length < futurePeriods().length ? cut : [],
    columns: [periodColumn(), ...forecastColumns(series)],
  });
  return stack(table, note(strong("Track record. "), trackRecord(series)), scenarioNote(series));
}

function trackRecord({ kind, past }) {
  const tested = tables.weight_skill.find({ kind, horizon: 1 });
  const issued = tables.issued_skill.find({ kind, horizon: 1 });
  const heldCount = past.filter((row) => row.is_held).length;
  // The overall total is the only one of its kind, so its own record would say the same twice.
  const hasOwnRecord = past.length > 0 && kind !== "overall";
  return prose(
    hasOwnRecord &&
      `Tried on earlier ${words.period}s, this range held ${heldCount} of ${counted(past.length, "time")}.`,
    past.length < facts.backtests && cutText(kind === "edge" ? "past_edges" : "past_totals"),
    tested ? testWords(tested) : "It has not been tested on the past.",
    issued && `Of ${formatNumber(issued.forecast_count)} really issued, ${skillWords(issued)}.`,
    `${words.shocks} are not foreseen.`,
  );
}

function testWords(skill) {
  return `Of ${counted(skill.forecast_count, "test")} of this kind, one ${words.period} ahead, ${skillWords(skill)}.`;
}

function skillWords({ coverage, absolute_error: error, no_change_error: plainError }) {
  const held = `${formatShare(coverage)} fell in their range`;
  if (!plainError) return held;
  const gain = 1 - error / plainError;
  return `${held}, with ${formatShare(Math.abs(gain))} ${gain >= 0 ? "less" : "more"} error than “no change”`;
}

function scenarioNote(series) {
  const cut = cutText(series.kind === "edge" ? "scenario_edges" : "scenario_totals");
  const describe = ({ scenario, description }) => {
    if (series.scenarios.has(scenario)) return `Scenario ${scenario}: ${description}.`;
    return !cut && `Scenario ${scenario} leaves this forecast's median as it is.`;
  };
  return tables.scenarios.length > 0 && note(prose(...tables.scenarios.all().map(describe), cut));
}

function outlookSection() {
  if (!hasForecast()) return null;
  const kinds = facts.is_directed ? { origin: `${words.source}s`, host: `${words.target}s` } : { node: words.nodes };
  const totals = Object.entries(kinds).map(([kind, title]) => totalsTable(kind, capital(title)));
  return section(
    `Outlook from ${periodName(lastPeriod())}`,
    sideBySide(totals, watchTable(tables.changes.all(), lastPeriod()), tables.scenarios.all().map(scenarioTable)),
  );
}

/** `rows` are of the query `changes`. */
function watchTable(rows, t) {
  if (!hasForecast() || t !== lastPeriod()) return null;
  const pair = (row) => `${nodeName(row.i)} and ${nodeName(row.j)}`;
  return dataTable({
    id: "watch",
    title: `Pairs that may join or part in ${futurePeriods()[0].period}`,
    rows,
    first: 5,
    cut: "changes",
    empty: "No change is at all likely.",
    explanation: "To join is to come to share a community. Those with most at stake come first.",
    columns: [
      linked(textColumn("Pair", pair), (row) => ({ t, node: row.i, other: row.j })),
      textColumn("May", (row) => row.change),
      numberColumn("Chance", (row) => row.probability, formatChance),
      weightColumn((row) => row.weight_at_stake, `${capital(words.weight)} between them`),
    ],
  });
}

/** The forecast of every node's total of one kind, at the last period ahead. */
function totalsTable(kind, title) {
  const { t, period } = futurePeriods().at(-1);
  const scenarioColumn = (scenario) => {
    const changed = ({ i }) => tables.scenario_totals.find({ i, kind, t, scenario });
    return forecastColumn(`Scenario: ${scenario}`, changed, cuts.scenario_totals ? MISSING : "same");
  };
  return dataTable({
    id: `outlook-${kind}`,
    title: `${title}: forecast for ${period}`,
    rows: tables.total_forecasts.where({ kind, t }),
    first: 5,
    cut: ["total_forecasts", "scenario_totals"],
    columns: [
      nodeColumn(lastPeriod()),
      weightColumn((row) => row.last_weight, periodName(lastPeriod())),
      forecastColumn("Forecast", (row) => row),
      ...tables.scenarios.column("scenario").map(scenarioColumn),
    ],
  });
}

function scenarioTable({ scenario, description }, k) {
  const { t, period } = futurePeriods().at(-1);
  return dataTable({
    id: `scenario-${k}`,
    title: `Scenario ${scenario}: ${words.edges} that differ in ${period}`,
    rows: tables.scenario_edges.where({ scenario, t }),
    first: 5,
    cut: "scenario_edges",
    empty: `${capital(description)}. It changes no ${words.edge}'s forecast here.`,
    explanation: `${capital(description)}. A scenario changes nothing else, and is not a causal claim.`,
    columns: [
      edgeColumn(lastPeriod()),
      numberColumn("Plain forecast", (row) => row.baseline_median, formatRough),
      forecastColumn("Under the scenario", (row) => row),
    ],
  });
}
