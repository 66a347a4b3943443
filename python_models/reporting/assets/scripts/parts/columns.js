// The usual columns of a table. Each takes a title, and functions of a row.

const textColumn = (title, value) => ({ title, value });

function periodColumn() {
  const name = (row) => periodName(row.t);
  return { ...textColumn(capital(words.period), name), show: (row) => html("span", { class: "unbroken" }, name(row)) };
}

function numberColumn(title, value, format = formatNumber) {
  return { title, value, isNumber: true, show: (row) => format(value(row)) };
}

const weightColumn = (value, title = capital(words.weight)) => numberColumn(title, value);
const shareColumn = (title, value) => numberColumn(title, value, formatShare);

/** The change since the period before t, if there is one. */
function changeColumn(t, now, before) {
  const change = (row) => {
    const earlier = before(row);
    return isGiven(earlier) ? now(row) - earlier : null;
  };
  return t > 0 && numberColumn(`Change on ${periodName(t - 1)}`, change, formatChange);
}

const edgeChangeColumn = (t) =>
  changeColumn(
    t,
    (edge) => edge.weight,
    ({ i, j }) => weightOf(i, j, t - 1),
  );

/** The column with each cell as a link to a state. */
function linked(column, state) {
  return { ...column, show: (row) => link(state(row), cellContent(column, row)) };
}

const nodeFields = (title, node) => [
  [title, (row) => nodeName(node(row))],
  [`${title} id`, (row) => nodeId(node(row))],
];

function nodeColumn(t, node = (row) => row.i, title = capital(words.node)) {
  return {
    title,
    value: (row) => nodeName(node(row)),
    show: (row) => colouredNodeLink(node(row), t),
    fields: nodeFields(title, node),
  };
}

function endTitles() {
  const ends = facts.is_directed ? [words.source, words.target] : [words.node, `other ${words.node}`];
  return ends.map(capital);
}

/** For rows with i and j. An edge that --fill-gaps made up says so. */
function edgeColumn(t) {
  const [from, to] = endTitles();
  return {
    title: capital(words.edge),
    value: edgeName,
    show: (row) => [edgeLink(row, t), filledMark(row)],
    fields: [...nodeFields(from, (row) => row.i), ...nodeFields(to, (row) => row.j)],
  };
}

const beneath = (text) => html("small", { class: "beneath" }, text);
const filledMark = (edge) => edge.is_filled && html("small", {}, " interpolated");

function communityColumn(t, community = (row) => row.community, title = "Community") {
  const name = (row) => (isGiven(community(row)) ? communityName(community(row), t) : null);
  return {
    title,
    value: name,
    show: (row) => (isGiven(community(row)) ? communityLink(community(row), t) : MISSING),
    fields: [
      [title, name],
      [`${title} id`, community],
    ],
  };
}

/** A median with its range beneath it. `forecast(row)` has low, median and high, or else `absent` is shown. */
function forecastColumn(title, forecast, absent = MISSING) {
  const part = (name) => (row) => forecast(row)?.[name];
  return {
    title,
    value: part("median"),
    isNumber: true,
    show: (row) => {
      const own = forecast(row);
      return own ? [formatRough(own.median), beneath(formatRange(own))] : absent;
    },
    fields: ["median", "low", "high"].map((name) => [`${title}, ${name}`, part(name)]),
  };
}
