// The data: what was left out of it in each period, and the warnings about it.

/** The codes that stand in country data where there is no country. */
const NO_COUNTRY = { UNK: "Unknown", STA: "Stateless" };

const reasonWords = (reason) => words.reasons[reason] ?? reason;

function inputSection({ t }) {
  const locations = tables.excluded_locations
    .all()
    .map((row) => `${formatNumber(row.row_count)} (${row.reason.replaceAll("_", " ")})`);
  const inPeriod =
    allPeriods().length > 0 && excludedTable(tables.excluded_rows.where({ t }), `Rows left out${during(t)}`, t);
  return section(
    "The data, and what was left out",
    tables.exclusions.length === 0 && paragraph("Every row that was read is used."),
    exclusionsTable(),
    inPeriod,
    locations.length > 0 && paragraph(`Locations that were not used: ${locations.join(", ")}.`),
    warningsTable(tables.warnings.all(), "All warnings"),
    facts.notes?.split("\n").map((text) => note(text)),
  );
}

/** A row for each period, and no total: a stock cannot be added over periods. */
function exclusionsTable() {
  const rows = [...grouped(tables.exclusions.all(), (row) => row.period)].map(([period, own]) => ({
    period,
    own,
    t: findPeriod(period),
  }));
  const reasonColumn = (reason) => {
    const hasWeights = tables.exclusions.where({ reason }).some((row) => row.weight > 0);
    const value = ({ own }) => own.find((row) => row.reason === reason)?.[hasWeights ? "weight" : "row_count"] ?? 0;
    return numberColumn(capital(reasonWords(reason)) + (hasWeights ? "" : " (rows)"), value);
  };
  const whenColumn = {
    ...textColumn(capital(words.period), (row) => row.period),
    show: (row) => (isGiven(row.t) ? link({ t: row.t }, row.period) : row.period),
  };
  return dataTable({
    id: "exclusions",
    title: `${capital(words.weight)} left out, by ${hasHistory() ? `${words.period} and ` : ""}reason`,
    rows,
    first: 5,
    columns: [
      facts.grain !== "all" && whenColumn,
      weightColumn((row) => allPeriods()[row.t]?.weight, "Kept"),
      ...distinct(tables.exclusions.column("reason")).sort().map(reasonColumn),
    ],
  });
}

function excludedTable(rows, title, t) {
  const [from, to] = endTitles();
  const endColumn = (heading, position, id) => {
    const name = (row) => {
      if (isGiven(row[position])) return nodeName(row[position]);
      return facts.is_countries && Object.hasOwn(NO_COUNTRY, row[id]) ? NO_COUNTRY[row[id]] : row[id];
    };
    return {
      ...textColumn(heading, name),
      show: (row) => (isGiven(row[position]) ? nodeLink(row[position], t) : name(row)),
    };
  };
  return dataTable({
    id: "excluded",
    title,
    rows,
    first: 5,
    cut: "excluded_rows",
    explanation: "Rows of zero are not listed.",
    columns: [
      endColumn(from, "i", "source"),
      endColumn(to, "j", "target"),
      textColumn("Reason", (row) => reasonWords(row.reason)),
      weightColumn((row) => row.weight),
    ],
  });
}
