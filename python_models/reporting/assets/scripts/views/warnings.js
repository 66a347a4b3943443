// Warnings about the data: in place, above what they concern, and as a table.

const FIRST_WARNINGS = 3;

/** The warnings about a period as a whole, and about the nodes in it that are concerned. */
function warningsIn(t, isConcerned = () => false) {
  const rows = tables.warnings.where({ t }).filter((row) => row.is_general || isConcerned(row.i));
  if (rows.length === 0) return null;
  const item = (row) => paragraph(strong("Warning. "), row.message);
  const [first, rest] = [rows.slice(0, FIRST_WARNINGS), rows.slice(FIRST_WARNINGS)];
  const more =
    rest.length > 0 && disclosure("more-warnings", counted(rest.length, "more warning"), () => rest.map(item));
  return html("div", { id: "warnings", class: "notice" }, first.map(item), more);
}

function warningsTable(rows, title) {
  const when = {
    ...textColumn(capital(words.period), (row) => row.period),
    show: (row) => (isGiven(row.t) ? link({ t: row.t, node: row.i }, row.period) : (row.period ?? "All")),
  };
  const columns = [when, textColumn("Warning", (row) => row.message)];
  return dataTable({ id: "all-warnings", title, rows, first: 5, cut: "warnings", columns });
}
