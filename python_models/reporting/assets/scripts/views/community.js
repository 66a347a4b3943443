// One community in one period.

/** A community's label names this many members. */
const LABELLED_MEMBERS = 3;

function communityView(state) {
  const { t, community } = state;
  const own = communitiesIn(t).get(community);
  const { inside, across } = communityEdges(community, t);
  const life = tables.communities.where({ community });
  const span = `It exists from ${periodName(life[0].t)} to ${periodName(life.at(-1).t)}`;
  const unnamed = own.size - LABELLED_MEMBERS;
  const isMember = (i) => communityOf(i, t) === community;
  return {
    kind: [swatch(colourOf(community)), `Community ${community}`],
    title: prose(own.label, unnamed > 0 && `and ${formatNumber(unnamed)} more`) + during(t),
    lead: prose(hasHistory() && `${span}, and keeps its number as its members change.`, words.definition),
    body: [
      keyFigures(
        countFigure(own.size, words.node, words.nodes),
        [formatNumber(own.inner_weight), `${words.weight} within it`],
        [formatShare(own.inner_weight / allPeriods()[t].weight), `of all ${words.weight}`],
        [formatNumber(Math.max(own.strength - 2 * own.inner_weight, 0)), `${words.weight} between it and others`],
      ),
      warningsIn(t, isMember),
      figure(networkChart(state)),
      section("Members", membersTable(state)),
      section(
        capital(words.edges),
        sideBySide(
          edgesTable({ id: "inside", title: `${capital(words.edges)} within it${during(t)}`, t, rows: inside }),
          edgesTable({
            id: "across",
            title: `${capital(words.edges)} between it and others${during(t)}`,
            t,
            rows: across,
          }),
        ),
      ),
      section("Overlap with other communities", sideBySide(linksTable(state), outsidersTable(state))),
      changesSection(t, () => communityChanges(state)),
      weightsSection(state),
      section(
        "Its story",
        eventsTable(eventsOf(community), "Events in its life"),
        watchTable(
          tables.changes.all().filter((row) => isMember(row.i) || isMember(row.j)),
          t,
        ),
      ),
    ],
  };
}

function membersTable({ t, community }) {
  const tied = keyed(tables.shares.where({ community, t }), (row) => row.i);
  const isHeld = tied.size > 0 || !cuts.shares;
  const weights = facts.is_directed
    ? [
        weightColumn((member) => member.out_weight, `${capital(words.weight)} from it`),
        weightColumn((member) => member.in_weight, `${capital(words.weight)} ${words.to} it`),
      ]
    : [weightColumn(strength)];
  const rows = membersOf(community, t);
  const hasFirmness = rows.some((member) => isGiven(member.firmness));
  return dataTable({
    id: "members",
    title: `Members${during(t)}`,
    rows,
    first: 15,
    cut: ["nodes", "shares"],
    explanation:
      hasFirmness &&
      "Firmness is how much of a member's company stays the same when the figures are shaken by about 10%.",
    columns: [
      nodeColumn(t),
      ...weights,
      isHeld && shareColumn("Share with members", (member) => (tied.get(member.i)?.weight ?? 0) / strength(member)),
      hasFirmness && shareColumn("Firmness", (member) => member.firmness),
    ],
  });
}

function linksTable({ t, community }) {
  const links = [
    ...tables.links.where({ community_a: community, t }),
    ...tables.links.where({ community_b: community, t }),
  ];
  const other = (row) => row.community_a + row.community_b - community;
  return dataTable({
    id: "links",
    title: `Communities linked to it${during(t)}`,
    rows: descending(links, (row) => row.link_strength),
    first: 5,
    cut: "links",
    empty: "None.",
    explanation: "A figure in blue opens the page of that link.",
    columns: [
      communityColumn(t, other),
      linked(
        weightColumn((row) => row.link_strength),
        (row) => ({ t, community, other: other(row) }),
      ),
      links.some(isTie) && textColumn("Far apart", (row) => (isTie(row) ? tieKind(row) : "")),
    ],
  });
}

function outsidersTable({ t, community }) {
  const rows = tables.shares.where({ community, t }).filter((row) => communityOf(row.i, t) !== community);
  return dataTable({
    id: "outsiders",
    title: `Outsiders tied to it${during(t)}`,
    rows: descending(rows, (row) => row.weight),
    first: 5,
    cut: "shares",
    columns: [
      nodeColumn(t),
      weightColumn((row) => row.weight, `${capital(words.weight)} with members`),
      shareColumn("Share of its own", (row) => row.weight / strength(statesIn(t).get(row.i))),
    ],
  });
}

function eventsOf(community) {
  const rows = [...tables.events.where({ community }), ...tables.events.where({ other_community: community })];
  return descending(rows, (row) => row.t);
}

/** The edges are those among its present members, so that a member's coming or going is not counted as growth. */
function communityChanges({ t, community }) {
  const members = new Set(membersOf(community, t).map((member) => member.i));
  const among = (then) =>
    [...members].flatMap((i) => tables.edges.where({ i, t: then })).filter((edge) => members.has(edge.j));
  const appeared = [...members].filter((i) => !statesIn(t - 1).has(i));
  const vanished = membersOf(community, t - 1).filter(({ i }) => !statesIn(t).has(i));
  const turnover = [
    ...appeared.map((i) => ({ i, what: "appeared" })),
    ...vanished.map(({ i }) => ({ i, what: "disappeared" })),
  ];
  return [
    movesTable(
      movesIn(t).filter((move) => move.from === community || move.to === community),
      t,
      "Members that joined or left",
    ),
    sideBySide(
      edgeChangesTable(
        edgeChanges(among(t - 1), among(t)),
        t,
        `${capital(words.edges)} among its members that changed most`,
      ),
      dataTable({
        id: "turnover",
        title: `Members that came into the data or dropped out${during(t)}`,
        rows: turnover,
        first: 5,
        columns: [nodeColumn(t), textColumn("Change", (row) => row.what)],
      }),
    ),
  ];
}
