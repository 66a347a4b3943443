// What the map shows for a state, or the ring where nodes have no coordinates.
//
// A scene has a `title`, the `edges` to draw out of `edgeCount`, the nodes in `focus` (null for all), the nodes
// that are `named`, and the far-apart `ties` to draw out of `tieCount`.

const MOST_LINES = 60;
const MOST_TIES = 10;

function networkChart(state) {
  if (statesIn(state.t).size === 0) return null;
  const scene = { t: state.t, ties: [], tieCount: 0, ...SCENES[viewName(state)](state) };
  return outlines ? mapChart(scene) : ringChart(scene);
}

const SCENES = {
  overview({ t }) {
    const { is_even: isEven, edge_count: edgeCount } = allPeriods()[t];
    const heads = [...communitiesIn(t).keys()].filter((community) => colours.has(community));
    const leaders = heads.flatMap((community) => tables.states.where({ community, t }, 1));
    // Where all edges weigh the same, none is main.
    const edges = isEven && edgeCount > MOST_LINES ? [] : tables.edges.where({ t }, MOST_LINES);
    const ties = descending(
      tiesIn(t).filter((tie) => tie.is_overlay),
      (tie) => tie.link_strength,
    );
    const subjects = [
      hasCommunities() ? "Communities" : capital(words.nodes),
      edges.length > 0 && `and main ${words.edges}`,
    ];
    return {
      title: prose(...subjects) + during(t),
      edges,
      edgeCount,
      focus: null,
      named: (hasCommunities() ? leaders : tables.states.where({ t }, 8)).map((leader) => leader.i),
      ties: ties.slice(0, MOST_TIES),
      tieCount: ties.length,
    };
  },

  node({ t, node }) {
    const edges = edgesOf(node, t);
    const drawn = weighty(edges).slice(0, MOST_LINES / 2);
    return {
      title: `${capital(words.edges)} of ${nodeName(node)}${during(t)}`,
      ...aroundEdges(drawn, edges.length, [node]),
    };
  },

  pair({ t, node, other }) {
    const all = edgesOfPair(node, other, t);
    const between = all.filter((edge) => edge.other === other);
    const drawn = distinct([...between, ...weighty(descending(all, (edge) => edge.weight))]).slice(0, MOST_LINES / 3);
    const title = `${capital(words.edges)} of ${nodeName(node)} and ${nodeName(other)}${during(t)}`;
    return { title, ...aroundEdges(drawn, all.length, [node, other]) };
  },

  community({ t, community }) {
    const members = membersOf(community, t).map((member) => member.i);
    const { inside } = communityEdges(community, t);
    return {
      title: `Members and the ${words.edges} among them${during(t)}`,
      edges: inside.slice(0, MOST_LINES),
      edgeCount: inside.length,
      focus: new Set(members),
      named: members,
    };
  },

  tie({ t, community, other }) {
    const edges = edgesBetween(community, other, t);
    const members = [...membersOf(community, t), ...membersOf(other, t)].map((member) => member.i);
    const scene = aroundEdges(weighty(edges).slice(0, MOST_LINES / 3), edges.length, []);
    return { ...scene, title: `${capital(words.edges)} between the two${during(t)}`, focus: new Set(members) };
  },
};

/** Of edges that come heaviest first, those worth a line. Slight ones would only widen the frame. */
const weighty = (edges) => edges.filter((edge, k) => k < 6 || edge.weight >= edges[0].weight / 100);

function aroundEdges(edges, edgeCount, subjects) {
  const named = distinct([...subjects, ...edges.flatMap((edge) => [edge.i, edge.j])]);
  return { edges, edgeCount, focus: new Set(named), named };
}

/** The legend of the communities that are in focus. */
function sceneLegend({ t, focus }) {
  if (!hasCommunities()) return [];
  const communities = focus ? [...focus].map((i) => communityOf(i, t)).filter(isGiven) : communitiesIn(t).keys();
  return communityLegend(distinct(communities), () => t);
}

const nodeColour = (state) => (hasCommunities() ? colourOf(state.community) : ACCENT);

/** Says how many lines there are, and how to read them. */
function linesNote(drawn, { edgeCount, t }) {
  if (drawn.length === 0) return "";
  const isEven = allPeriods()[t].is_even;
  const count = counted(edgeCount, words.edge);
  const some = isEven ? `${drawn.length} of ${count}` : `${drawn.length} of the heaviest among ${count}`;
  const direction = facts.is_directed ? `, from ${words.source} to ${words.target}` : "";
  const widest = isEven ? "" : `; the widest is ${amount(greatest(drawn.map((edge) => edge.weight)))}`;
  return `Lines show ${drawn.length < edgeCount ? some : `all ${count}`}${direction}${widest}.`;
}

/** A function for the width of an edge's line, in proportion to the root of its weight. */
function lineWidths(edges, t, widest) {
  const heaviest = greatest(edges.map((edge) => edge.weight));
  return (edge) => (allPeriods()[t].is_even ? 1 : Math.max(0.7, widest * Math.sqrt(edge.weight / heaviest)));
}

function nodePick(i, t) {
  const state = statesIn(t).get(i);
  const lines = state ? stateLines(state) : [`No ${words.edges}${during(t)}`];
  return { tip: [nodeName(i), ...lines], to: { t, node: i } };
}

function stateLines(state) {
  const community = isGiven(state.community) && `Community: ${communityName(state.community, state.t)}`;
  if (!facts.is_directed) return [capital(amount(strength(state))), community];
  return [
    `From it: ${formatNumber(state.out_weight)}`,
    `${capital(words.to)} it: ${formatNumber(state.in_weight)}`,
    community,
  ];
}

const edgePick = (edge, t) => ({
  tip: [edgeName(edge), capital(amount(edge.weight))],
  to: { t, node: edge.i, other: edge.j },
});

/** A curve that bends towards `control`, with an arrowhead if asked. */
function curve(from, control, to, { width, hasHead, found, colour = INK, dashes }) {
  const angle = Math.atan2(to[1] - control[1], to[0] - control[0]);
  const back = (length, turn = 0) => [to[0] - length * Math.cos(angle + turn), to[1] - length * Math.sin(angle + turn)];
  const head = Math.min(3.5 + 1.7 * width, distanceBetween(from, to) * 0.7);
  const d = `M${from}Q${control} ${hasHead ? back(head * 0.8) : to}`;
  return [
    pickable(
      svg("path", { d, fill: "none", stroke: colour, "stroke-width": width, "stroke-dasharray": dashes }),
      found,
    ),
    hasHead && pickable(svg("path", { d: through([to, back(head, 0.5), back(head, -0.5)]), fill: colour }), found),
  ];
}
