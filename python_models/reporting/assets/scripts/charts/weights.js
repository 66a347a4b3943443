// A weight over time, with its forecast fan, scenarios, earlier forecasts and warnings.

/** The series that a state is about. */
function seriesFor(state) {
  const { node, community, other } = state;
  return {
    overview: () => [overallSeries()],
    node: () => nodeSeries(node),
    pair: () => pairSeries(node, other),
    community: () => [communitySeries(community)],
    tie: () => [linkSeries(community, other)],
  }[viewName(state)]();
}

function weightChart(series, state) {
  const { forecast, scenarios, past, warnings } = series;
  const periods = forecast.length + scenarios.size > 0 ? allPeriods() : pastPeriods();
  const moments = periods.map(({ t }) => momentOf(series, t));
  return {
    title: series.title,
    legend: [
      forecast.length > 0 && { label: "Forecast", colour: ACCENT, shape: "line", dashes: "4 3" },
      forecast.length > 0 && { label: "Range for 8 outcomes in 10", colour: ACCENT, shape: "band" },
      ...[...scenarios.keys()].map((name) => ({ label: `Scenario: ${name}`, shape: "line", ...scenarioStyle(name) })),
      past.length > 0 && { label: `Range forecast a ${words.period} before`, colour: MUTED, shape: "band" },
      warnings.length > 0 && { label: "Warning", shape: "warning" },
    ].filter(Boolean),
    csv: { rows: moments, fields: momentFields(series) },
    draw: (width) => drawWeights(series, moments, state, width),
  };
}

const scenarioStyle = (name) => lineStyle(tables.scenarios.column("scenario").indexOf(name));

/** All that a series knows about one period. */
function momentOf(series, t) {
  const then = (rows) => rows.find((row) => row.t === t);
  return {
    t,
    weight: series.history[t]?.weight,
    forecast: then(series.forecast),
    past: then(series.past),
    scenarios: new Map([...series.scenarios].map(([name, rows]) => [name, then(rows)])),
    warnings: series.warnings.filter((warning) => warning.t === t),
  };
}

function momentFields(series) {
  return [
    [capital(words.period), (moment) => periodName(moment.t)],
    [capital(words.weight), (moment) => moment.weight],
    ...forecastColumns(series).flatMap((column) => column.fields),
    ...forecastColumn(`Forecast a ${words.period} before`, (moment) => moment.past).fields,
  ];
}

/** The plain forecast and each scenario beside it, for a table of moments. */
function forecastColumns(series) {
  const scenarioColumn = (name) => forecastColumn(`Scenario: ${name}`, (moment) => moment.scenarios.get(name));
  return [forecastColumn("Forecast", (moment) => moment.forecast), ...[...series.scenarios.keys()].map(scenarioColumn)];
}

function drawWeights(series, moments, state, width) {
  const { history, forecast, scenarios, past } = series;
  const height = clamp(width * 0.45, 190, 270);
  const highest = greatest([
    ...history.map((point) => point.weight),
    ...[...forecast, ...past].map((row) => row.high),
    ...[...scenarios.values()].flat().map((row) => row.median),
  ]);
  const area = plotArea(width, height, periodAxis(allPeriods().slice(0, moments.length)), linearAxis(0, highest));
  const { x, y, top, bottom } = area;

  const points = history.map(({ t, weight }) => (isGiven(weight) ? [x(t), y(weight)] : null));
  const onward = (rows, part) => [points.at(-1), ...rows.map((row) => [x(row.t), y(row[part])])].filter(Boolean);
  const fan = [...onward(forecast, "high"), ...onward(forecast, "low").reverse()];
  const slot = x(1) - x(0);
  const pastRange = (row) =>
    line(
      [
        [x(row.t), y(row.low)],
        [x(row.t), y(row.high)],
      ],
      { colour: MUTED, width: Math.min(slot * 0.6, 8) },
    );
  const marks = [
    area.marks,
    svg("g", { opacity: 0.25 }, past.map(pastRange)),
    periodMark(x(state.t), top, bottom),
    forecast.length > 0 && [
      svg("path", { d: through(fan), fill: ACCENT, opacity: 0.25 }),
      line(onward(forecast, "median"), { colour: ACCENT, dashes: "4 3" }),
    ],
    [...scenarios].map(([name, rows]) => line(onward(rows, "median"), scenarioStyle(name))),
    line(points, { colour: INK }),
    dots(points.filter(Boolean), INK, slot > 6 ? 2.2 : 1.2),
    moments.filter((moment) => moment.warnings.length > 0).map((moment) => warningMark(x(moment.t), bottom)),
  ];

  const pick = (across) => {
    const moment = nearest(moments, ({ t }) => Math.abs(x(t) - across));
    return { tip: momentTip(moment), to: moment.t < history.length && { ...state, t: moment.t } };
  };
  return { height, marks, pick };
}

function momentTip({ t, weight, forecast, past, scenarios, warnings }) {
  const describe = (name, row) => row && `${name}: ${formatRough(row.median)} (${formatRange(row)})`;
  return [
    periodName(t),
    isGiven(weight) && capital(amount(weight)),
    describe("Forecast", forecast),
    ...[...scenarios].map(([name, row]) => describe(`Scenario ${name}`, row)),
    describe(`Forecast a ${words.period} before`, past),
    ...warnings.map((warning) => warning.message),
  ];
}
