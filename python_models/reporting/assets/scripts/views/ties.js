// Communities that are far apart yet strongly tied: a period's list, and the page of any two communities.

const tieState = (tie) => ({ t: tie.t, community: tie.community_a, other: tie.community_b });
const tieLength = (tie) => tie.edge_distance ?? tie.distance;
const tieKind = (tie) => (tie.is_overlay ? "beyond chance" : "lead");
const LEAD_MEANING = "A lead passes every test but one: it could be chance.";

function tiesSection(t) {
  if (!tables.links.column("distance").some(isGiven)) return null;
  const rows = tiesIn(t);
  const certain = rows.filter((tie) => tie.is_overlay).length;
  const found = `${certain > 0 ? capital(counted(certain, "tie")) : "No tie"} beyond chance${during(t)}`;
  const leads = rows.length > certain ? `${counted(rows.length - certain, "lead")}. ${LEAD_MEANING}` : "no lead.";
  return section(
    "Far apart, yet strongly tied",
    html("p", { id: "tie-count" }, `${found}, and ${leads} `, periodsWithTies(t)),
    tiesTable(rows, t),
  );
}

function periodsWithTies(t) {
  if (!hasHistory()) return null;
  const others = distinct(tables.links.where({ is_overlay: true }).map((tie) => tie.t)).filter((then) => then !== t);
  if (others.length === pastPeriods().length - 1) return `Every other ${words.period} has a tie beyond chance.`;
  if (others.length === 0) return `No other ${words.period} has a tie beyond chance.`;
  const links = others.sort((a, b) => a - b).map((then) => link({ t: then }, periodName(then)));
  return sentence`Other ${words.period}s with ties beyond chance: ${joined(links)}.`;
}

function tiesTable(rows, t) {
  const names = (tie) => [tie.community_a, tie.community_b].map((community) => communityName(community, t));
  const mainEdge = ({ community_a, community_b }) => tables.tie_edges.find({ community_a, community_b, t });
  const mainWords = (edge) => edge && `${edgeName(edge)}: ${formatNumber(edge.weight)}`;
  return dataTable({
    id: "ties",
    title: `Far-apart ties and leads${during(t)}`,
    rows,
    isWordy: true,
    cut: "links",
    explanation: "“Times expected” compares a tie with what size and distance explain. Each opens a page of its own.",
    columns: [
      {
        ...textColumn("Between", (tie) => names(tie).join(" ↔ ")),
        show: (tie) => link(tieState(tie), joined(names(tie), [" ↔", html("br")])),
      },
      textColumn("Standing", tieKind),
      weightColumn((tie) => tie.link_strength),
      numberColumn(rows[0]?.is_km ? "Distance, km" : "Distance", tieLength, formatRough),
      numberColumn("Times expected", (tie) => tie.excess),
      !allPeriods()[t].is_even && {
        ...textColumn(`Main ${words.edge}`, (tie) => mainWords(mainEdge(tie))),
        show: (tie) => mainEdge(tie) && [edgeLink(mainEdge(tie), t), beneath(formatNumber(mainEdge(tie).weight))],
      },
    ],
  });
}

function tieView(state) {
  const { t, community, other } = state;
  const tie = linksBetween(community, other).find((row) => row.t === t);
  const edges = edgesBetween(community, other, t);
  const isMember = (i) => [community, other].includes(communityOf(i, t));
  const between = sentence`Between ${communityLink(community, t)} and ${communityLink(other, t)}. `;
  return {
    kind: tie?.is_overlay ? "Far-apart tie" : "Link between communities",
    title: `${communityName(community, t)} ↔ ${communityName(other, t)}${during(t)}`,
    lead: [between, tieStanding(tie, edges, t), " ", words.definition],
    body: [
      tie &&
        keyFigures(
          [formatNumber(tie.link_strength), `${words.weight} between them`],
          countFigure(tie.edge_count, words.edge),
          isGiven(tieLength(tie)) && [formatRough(tieLength(tie)), tie.is_km ? "km, typically" : "apart, typically"],
          isGiven(tie.excess) && [formatNumber(tie.excess), "times what size and distance explain"],
        ),
      warningsIn(t, isMember),
      figure(networkChart(state)),
      section(
        capital(words.edges),
        edgesTable({ id: "between", title: `${capital(words.edges)} between the two${during(t)}`, t, rows: edges }),
      ),
      weightsSection(state),
    ],
  };
}

function tieStanding(tie, edges, t) {
  if (!tie) return edges.length > 0 ? cutText("links") : `No ${words.edge} joins them${during(t)}.`;
  if (tie.is_overlay) {
    const lasted = tie.periods_lasted > 1 ? `, for ${counted(tie.periods_lasted, words.period)} running` : "";
    return `They are far apart, yet tied more strongly than chance explains${lasted}.`;
  }
  return isTie(tie) ? `This is a lead for a far-apart tie. ${LEAD_MEANING}` : "This is not a far-apart tie.";
}
