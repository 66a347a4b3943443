// The whole network in one period.

/** A period's edges are listed up to here. Each node's page has all of its own. */
const MOST_LISTED = 20_000;

function overviewView(state) {
  const { t } = state;
  const period = allPeriods()[t];
  if (!period) {
    return { kind: "Data as loaded", title: facts.analysis, lead: "No edge was kept.", body: inputSection(state) };
  }
  const meaning = hasCommunities()
    ? `${words.community} It is named after its three heaviest members.`
    : sentence`No communities have been found in this data; ${html("code", {}, "coassoc run")} looks for them.`;
  return {
    kind: hasCommunities() ? "Overview" : "Data as loaded",
    title: `${facts.analysis}${during(t)}`,
    lead: [words.definition, " ", meaning],
    body: [
      keyFigures(
        !period.is_even && [formatNumber(period.weight), `${words.weight} in all`],
        countFigure(period.node_count, words.node, words.nodes),
        countFigure(period.edge_count, words.edge),
        hasCommunities() && countFigure(communitiesIn(t).size, "community", "communities"),
      ),
      warningsIn(t),
      figure(networkChart(state)),
      section("Who and where", sideBySide(communitiesTable(t), mainEdgesTable(t), heaviestNodesTables(t))),
      changesSection(t, () => overallChanges(t)),
      section("Communities over time", figure(alluvialChart(state))),
      tiesSection(t),
      weightsSection(state),
      outlookSection(),
      inputSection(state),
      methodSection(state),
    ],
  };
}

function communitiesTable(t) {
  const rows = [...communitiesIn(t).values()];
  return dataTable({
    id: "communities",
    title: `Communities${during(t)}`,
    rows,
    first: 12,
    columns: [
      communityColumn(t),
      numberColumn("Members", (row) => row.size),
      weightColumn((row) => row.inner_weight, `${capital(words.weight)} within`),
      shareColumn("Of all", (row) => row.inner_weight / allPeriods()[t].weight),
    ],
  });
}

function mainEdgesTable(t) {
  const { is_even: isEven, edge_count: total } = allPeriods()[t];
  if (isEven && total > MOST_LINES) return null;
  const rows = tables.edges.where({ t }, MOST_LISTED);
  return edgesTable({ id: "edges", title: `Main ${words.edges}${during(t)}`, t, rows, total, first: 12 });
}

function heaviestNodesTables(t) {
  const states = [...statesIn(t).values()];
  const table = (id, title, weight) => {
    const before = ({ i }) => (statesIn(t - 1).has(i) ? weight(statesIn(t - 1).get(i)) : 0);
    return dataTable({
      id,
      title: `${title}${during(t)}`,
      rows: descending(
        states.filter((state) => weight(state) > 0),
        weight,
      ),
      first: 5,
      columns: [nodeColumn(t), weightColumn(weight), changeColumn(t, weight, before)],
    });
  };
  if (!facts.is_directed) return [table("nodes", `Heaviest ${words.nodes}`, strength)];
  return [
    table("sources", `Main ${words.source}s`, (state) => state.out_weight),
    table("targets", `Main ${words.target}s`, (state) => state.in_weight),
  ];
}

function overallChanges(t) {
  return [
    eventsTable(tables.events.where({ t }), `Events${during(t)}`),
    hasCommunities() && movesTable(movesIn(t), t, `${capital(words.nodes)} that changed community`),
    edgeChangesTable(edgeChanges(tables.edges.where({ t: t - 1 }), tables.edges.where({ t })), t),
  ];
}
