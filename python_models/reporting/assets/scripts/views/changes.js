// What changed since the period before, and the edges behind it.

/** Nothing in the first period. `content` is a function. */
const changesSection = (t, content) =>
  t > 0 && section(`What changed from ${periodName(t - 1)} to ${periodName(t)}`, content());

/** `rows` are from `edgeChanges`. */
function edgeChangesTable(rows, t, title = `${capital(words.edges)} that changed most`) {
  return dataTable({
    id: "edge-changes",
    title: `${title}${during(t)}`,
    rows,
    first: 5,
    cut: "edges",
    empty: "None changed.",
    columns: [
      edgeColumn(t),
      weightColumn((row) => row.before, periodName(t - 1)),
      weightColumn((row) => row.weight, periodName(t)),
      numberColumn("Change", (row) => row.weight - row.before, formatChange),
    ],
  });
}

/** The edge whose change did most to draw a node into its new community, or to loosen it from its old one. */
function edgeBehind({ i, from, to }, t) {
  const pull = (edge) => {
    const other = edge.i === i ? edge.j : edge.i;
    const gain = edge.weight - edge.before;
    if (gain > 0) return communityOf(other, t) === to ? gain : 0;
    return communityOf(other, t - 1) === from ? -gain : 0;
  };
  const [edge] = descending(edgeChanges(edgesOf(i, t - 1), edgesOf(i, t)), pull);
  return edge && pull(edge) > 0 ? edge : null;
}

const beforeAndAfter = (edge) => `from ${formatNumber(edge.before)} to ${formatNumber(edge.weight)}`;
const NO_EDGE_BEHIND = "None of its own: the groups around it changed";

/** `moves` are from `movesIn`. */
function movesTable(moves, t, title) {
  const behind = remembered((move) => edgeBehind(move, t), Infinity);
  const behindColumn = {
    title: `${capital(words.edge)} behind it`,
    value: (move) => {
      const edge = behind(move);
      return edge ? `${edgeName(edge)}, ${beforeAndAfter(edge)}` : NO_EDGE_BEHIND;
    },
    show: (move) => {
      const edge = behind(move);
      return edge ? [edgeLink(edge, t), beneath(beforeAndAfter(edge))] : NO_EDGE_BEHIND;
    },
  };
  return dataTable({
    id: "moves",
    title: `${title}${during(t)}`,
    rows: moves,
    isWordy: true,
    empty: `No ${words.node} changed community.`,
    explanation:
      `Heaviest first. The ${words.edge} behind a move is the one that grew most towards the new community, ` +
      "or shrank most towards the old.",
    columns: [
      nodeColumn(t),
      communityColumn(t - 1, (move) => move.from, "Left"),
      communityColumn(t, (move) => move.to, "Joined"),
      behindColumn,
    ],
  });
}

/** Births, deaths, splits, merges, surges and collapses. `rows` are of the query `events`. */
function eventsTable(rows, title) {
  const whose = ({ t, event, community }) => communityLink(community, ["death", "merge"].includes(event) ? t - 1 : t);
  const what = (row) => html("span", { class: "sentence" }, eventWords(row));
  const column = (name, show) => ({ title: name, value: (row) => show(row).textContent, show });
  return dataTable({
    id: "events",
    title,
    rows,
    first: 5,
    columns: [periodColumn(), column("Community", whose), column("What happened", what)],
  });
}

function eventWords(row) {
  const { t, event, other_community: other } = row;
  if (event === "birth") return `Formed, with ${amount(row.weight_after)} within it.`;
  if (event === "death") return `Broke up. It had ${amount(row.weight_before)} within it.`;
  if (event === "split") {
    return sentence`Split from ${communityLink(other, t - 1)}, with ${counted(row.moved_count, "member")}.`;
  }
  if (event === "merge") {
    return sentence`Merged into ${communityLink(other, t)}, with ${counted(row.moved_count, "member")}.`;
  }
  return swingWords(row);
}

/** A surge or a collapse, with the edge that led it. */
function swingWords({ t, community, event, weight_before: before, weight_after: weight }) {
  const verb = event === "surge" ? "rose" : "fell";
  const edge = tables.event_edges.find({ community, t });
  return [
    `${capital(words.weight)} among its members ${verb} ${beforeAndAfter({ before, weight })}.`,
    edge && sentence` ${edgeLink(edge, t)} went ${beforeAndAfter(edge)}.`,
  ];
}
