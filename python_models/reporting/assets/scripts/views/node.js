// One node in one period.

function nodeView(state) {
  const { t, node: i } = state;
  const own = statesIn(t).get(i);
  const about = { kind: capital(words.node), title: `${nodeName(i)}${during(t)}` };
  if (!own) {
    return { ...about, lead: `It has no ${words.edges} in the ${words.period}s that this page holds.`, body: [] };
  }
  return {
    ...about,
    lead: nodeLead(own),
    body: [
      nodeFigures(own),
      warningsIn(t, (concerned) => concerned === i),
      searchBox("compare", `Pair ${shortened(nodeName(i), 24)} with…`, (other) => ({ t, node: i, other })),
      figure(networkChart(state)),
      section(facts.is_directed ? capital(words.edges) : "Neighbours", sideBySide(neighbourTables(own))),
      hasCommunities() &&
        section("Its community", partnersTable(own), sideBySide(sharesTable(own), figure(historyChart(state)))),
      changesSection(t, () => [moveWords(own), edgeChangesTable(edgeChanges(edgesOf(i, t - 1), edgesOf(i, t)), t)]),
      weightsSection(state),
      t === lastPeriod() && section("Its community ahead", nodeOutlookTable(i), newcomersTable(own)),
      section(
        "What to know about its data",
        warningsTable(tables.warnings.where({ i }), `Warnings about ${nodeName(i)}`),
        excludedOf(i, t),
      ),
    ],
  };
}

function nodeLead({ t, i, community }) {
  const attributes = tables.attributes.where({ i }).map(({ attribute, value }) => `${capital(attribute)}: ${value}. `);
  if (!isGiven(community)) return [attributes, words.definition];
  const others = communitiesIn(t).get(community).size - 1;
  const company = others > 0 ? `with ${counted(others, `other ${words.node}`, `other ${words.nodes}`)}` : "on its own";
  return [sentence`In the community ${communityLink(community, t)}, ${company}. `, attributes, words.definition];
}

function nodeFigures(own) {
  const count = neighboursOf(own.i, own.t).size;
  const neighbours = [formatNumber(count), `${noun(count, words.node, words.nodes)} linked to it`];
  if (!facts.is_directed) {
    return keyFigures(!allPeriods()[own.t].is_even && [formatNumber(strength(own)), words.weight], neighbours);
  }
  return keyFigures(
    [formatNumber(own.out_weight), `${words.weight} from it`],
    [formatNumber(own.in_weight), `${words.weight} ${words.to} it`],
    neighbours,
  );
}

/** Edges from the node and edges to it, or all together if they have no direction. */
function neighbourTables(own) {
  const { t, i } = own;
  const edges = edgesOf(i, t);
  if (!facts.is_directed) {
    const title = `Closest partners of ${nodeName(i)}`;
    return [neighbourTable(own, { id: "neighbours", title, role: "neighbour", rows: edges, whole: strength(own) })];
  }
  const side = (id, preposition, role, rows, whole) => {
    const title = `${capital(words.weight)} ${preposition} ${nodeName(i)}, by ${role},`;
    return neighbourTable(own, { id, title, role, rows, whole });
  };
  const outgoing = edges.filter((edge) => edge.i === i);
  const incoming = edges.filter((edge) => edge.j === i);
  return [
    side("outgoing", "from", words.target, outgoing, own.out_weight),
    side("incoming", words.to, words.source, incoming, own.in_weight),
  ];
}

function neighbourTable({ t, i }, { id, title, role, rows, whole }) {
  const weight = {
    ...weightColumn((edge) => edge.weight),
    show: (edge) => [formatNumber(edge.weight), filledMark(edge)],
  };
  return dataTable({
    id,
    title: `${title}${during(t)}`,
    rows,
    cut: "edges",
    empty: "None.",
    explanation: "A figure in blue opens the page of that pair.",
    columns: [
      nodeColumn(t, (edge) => edge.other, capital(role)),
      linked(weight, (edge) => ({ t, node: i, other: edge.other })),
      shareColumn("Share", (edge) => edge.weight / whole),
      edgeChangeColumn(t),
      !facts.is_directed && hasCommunities() && communityColumn(t, (edge) => communityOf(edge.other, t)),
    ],
  });
}

function moveWords({ t, i, community }) {
  if (!hasCommunities()) return null;
  const from = communityOf(i, t - 1);
  if (!isGiven(from)) return paragraph(`It had no ${words.edges}${during(t - 1)}.`);
  if (from === community) return paragraph("It stayed in its community.");
  const edge = edgeBehind({ i, from, to: community }, t);
  const cause = edge
    ? sentence`, as ${edgeLink(edge, t)} went ${beforeAndAfter(edge)}.`
    : ", as the groups around it changed.";
  return paragraph(sentence`It moved from ${communityLink(from, t - 1)} to ${communityLink(community, t)}`, cause);
}

function excludedOf(i, t) {
  const rows = [
    ...tables.excluded_rows.where({ i, t }),
    ...tables.excluded_rows.where({ j: i, t }).filter((row) => row.i !== i),
  ];
  return excludedTable(
    descending(rows, (row) => row.weight),
    `Left out for ${nodeName(i)}${during(t)}`,
    t,
  );
}
