// Questions about periods, nodes, edges and communities. t is a period's position, and i and j are nodes'.

const allPeriods = remembered(() => tables.periods.all());
const pastPeriods = remembered(() => allPeriods().filter((period) => !period.is_forecast));
const futurePeriods = remembered(() => allPeriods().filter((period) => period.is_forecast));
const periodName = (t) => allPeriods()[t].period;
const lastPeriod = () => pastPeriods().findLast((period) => period.edge_count > 0)?.t ?? 0;
const hasHistory = () => pastPeriods().length > 1;
const hasCommunities = () => isGiven(facts.algorithm);
const hasForecast = () => futurePeriods().length > 0;

/** " in 2010", or nothing for an undated network. */
const during = (t) => (facts.grain === "all" ? "" : ` in ${periodName(t)}`);

const nodeId = (i) => tables.nodes.column("node")[i];
const nodeName = (i) => tables.nodes.column("name")[i] ?? nodeId(i);
const edgeName = ({ i, j }) => `${nodeName(i)} ${arrow()} ${nodeName(j)}`;
const strength = (state) => state.out_weight + state.in_weight;

/** The nodes that have an edge in a period, heaviest first, by i. */
const statesIn = remembered((t) => keyed(tables.states.where({ t }), (state) => state.i));
const communityOf = (i, t) => statesIn(t).get(i)?.community ?? null;
const membersOf = (community, t) => tables.states.where({ community, t });

/** The states with each community's members side by side. */
const byCommunity = (states) => [...grouped(states, (state) => state.community).values()].flat();

/** A period's communities, heaviest first, by id. */
const communitiesIn = remembered((t) => keyed(tables.communities.where({ t }), (row) => row.community));

/** A community's name in a period, or else when it was nearest to it. */
function communityName(community, t) {
  const row = communitiesIn(t).get(community) ?? closestInTime(tables.communities.where({ community }), t);
  return row?.label ?? `Community ${community}`;
}

/** Of rows in the order of time, the last up to period t, or else the first. */
const closestInTime = (rows, t) => rows.findLast((row) => row.t <= t) ?? rows[0];

/** A node's edges in a period, in both directions and heaviest first, each with its `other` end. */
function edgesOf(i, t) {
  const edges = [...tables.edges.where({ i, t }), ...tables.edges.where({ j: i, t })];
  for (const edge of edges) edge.other = edge.i === i ? edge.j : edge.i;
  return descending(edges, (edge) => edge.weight);
}

/** The edges of either of two nodes, with those between them once. */
const edgesOfPair = (i, j, t) => [...edgesOf(i, t), ...edgesOf(j, t).filter((edge) => edge.other !== i)];

/** The weight between a node and each of its neighbours, both directions together. */
function neighboursOf(i, t) {
  const weights = new Map();
  for (const { other, weight } of edgesOf(i, t)) weights.set(other, (weights.get(other) ?? 0) + weight);
  return weights;
}

/** The edges with an end in a community, heaviest first: those `inside` it, and those `across` its border. */
function communityEdges(community, t) {
  const members = new Set(membersOf(community, t).map((member) => member.i));
  const [sources, targets] = [tables.edges.column("i"), tables.edges.column("j")];
  const [inside, across] = [[], []];
  for (const position of tables.edges.index("t").get(t) ?? []) {
    const ends = members.has(sources[position]) + members.has(targets[position]);
    if (ends > 0) (ends === 2 ? inside : across).push(tables.edges.row(position));
  }
  return { inside, across };
}

function edgesBetween(community, other, t) {
  const reaches = (edge) => communityOf(edge.i, t) === other || communityOf(edge.j, t) === other;
  return communityEdges(community, t).across.filter(reaches);
}

/** An edge's weight. One that the page lacks is zero, unless edges were cut. */
const weightOf = (i, j, t) => tables.edges.find({ i, j, t })?.weight ?? (cuts.edges ? null : 0);

/** Each edge of either list with its weight `before` and now, those that changed most first. */
function edgeChanges(earlier, later) {
  const key = (edge) => edge.i * tables.nodes.length + edge.j;
  const changes = new Map(earlier.map((edge) => [key(edge), { i: edge.i, j: edge.j, before: edge.weight, weight: 0 }]));
  for (const edge of later) {
    changes.set(key(edge), { i: edge.i, j: edge.j, before: changes.get(key(edge))?.before ?? 0, weight: edge.weight });
  }
  const changed = [...changes.values()].filter((edge) => edge.weight !== edge.before);
  return descending(changed, (edge) => Math.abs(edge.weight - edge.before));
}

/** The nodes that are in another community than in the period before, heaviest first. */
function movesIn(t) {
  const earlier = statesIn(t - 1);
  return [...statesIn(t).values()]
    .filter((state) => earlier.has(state.i) && earlier.get(state.i).community !== state.community)
    .map((state) => ({ i: state.i, from: earlier.get(state.i).community, to: state.community }));
}

/** The number of periods in the window that ends at t. It is short at the start of the data. */
const windowLength = (t) => Math.min(facts.window_size, t + 1);

/** In how many periods of that window each other node shared a community with this one. */
function timesTogether(i, t) {
  const times = new Map();
  for (const own of tables.states.where({ i })) {
    if (own.t > t || own.t <= t - windowLength(t)) continue;
    for (const member of membersOf(own.community, own.t)) times.set(member.i, (times.get(member.i) ?? 0) + 1);
  }
  times.delete(i);
  return times;
}

/** A period's far-apart ties, and then its leads: those that pass every test but the one against chance. */
const tiesIn = (t) => tables.links.where({ t }).filter(isTie);
const isTie = (link) => link.is_overlay || isGiven(link.q_value);
