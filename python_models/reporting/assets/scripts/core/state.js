// The one state that every view follows, and the address that holds it.
//
//   #period=2010   #node=SYR   #node=UKR&other=POL   #community=4   #community=4&other=7
//
// A state has the period `t`, and either a `node` or a `community`, perhaps with an `other` of the same kind.

/** The state for an address. What cannot be shown as asked is explained in `notices`. */
function readState(address) {
  const asked = new URLSearchParams(address.replace(/^#/, ""));
  const notices = [];
  const find = (key, kind, lookUp) => {
    if (!asked.has(key)) return null;
    const found = lookUp(asked.get(key));
    if (!isGiven(found)) notices.push(`This page has no ${kind} “${asked.get(key)}”.`);
    return found ?? null;
  };

  const t = find("period", "data for the period", findPeriod) ?? lastPeriod();
  const node = find("node", words.node, findNode);
  const community = isGiven(node) ? null : find("community", "community", findCommunity);
  let other = null;
  if (isGiven(node)) other = find("other", words.node, findNode);
  if (isGiven(community)) other = find("other", "community", findCommunity);
  if (other === (node ?? community)) other = null;
  return whenPresent({ t, askedPeriod: t, node, community, other, notices });
}

const findPeriod = (name) => pastPeriods().find((period) => period.period === name)?.t;

/** By id, or else by name. */
function findNode(text) {
  const byId = tables.nodes.column("node").indexOf(text);
  if (byId >= 0) return byId;
  const byName = searchableNames().indexOf(folded(text));
  return byName >= 0 ? byName : null;
}

const searchableNames = remembered(() => tables.nodes.column("node").map((_, i) => folded(nodeName(i))));
const findCommunity = (text) => (/^\d+$/.test(text) ? tables.communities.find({ community: +text })?.community : null);

/** A node or community that is absent from the period is shown as it was when last seen, or first. */
function whenPresent(state) {
  const { t, node, community, other } = state;
  if (isGiven(other) || !isGiven(node ?? community)) return state;
  const rows = isGiven(node) ? tables.states.where({ i: node }) : tables.communities.where({ community });
  const seen = closestInTime(rows, t)?.t ?? t;
  if (seen === t) return state;
  const absence = isGiven(node) ? `${nodeName(node)} has no ${words.edges}` : "This community does not exist";
  const when = seen < t ? "last" : "first";
  const notice = `${absence}${during(t)}. This is ${periodName(seen)}, when it was ${when} seen.`;
  return { ...state, t: seen, notices: [...state.notices, notice] };
}

function addressOf({ t, node, community, other }) {
  const address = new URLSearchParams();
  if (isGiven(node)) address.set("node", nodeId(node));
  if (isGiven(community)) address.set("community", community);
  if (isGiven(other)) address.set("other", isGiven(node) ? nodeId(other) : other);
  if (facts.grain !== "all" && allPeriods().length > 0) address.set("period", periodName(t));
  return `#${address}`;
}

/** Which view a state asks for. */
function viewName({ node, community, other }) {
  if (isGiven(node)) return isGiven(other) ? "pair" : "node";
  if (isGiven(community)) return isGiven(other) ? "tie" : "community";
  return "overview";
}

function goTo(state) {
  location.hash = addressOf(state);
}
