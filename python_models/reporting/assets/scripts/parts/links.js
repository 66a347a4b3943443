// Names as links to their views.

const link = (state, ...children) => html("a", { href: addressOf(state) }, children);
const swatch = (colour) => html("span", { class: "swatch", style: `background: ${colour}` });

const nodeLink = (i, t) => link({ t, node: i }, nodeName(i));
const edgeLink = (edge, t) => link({ t, node: edge.i, other: edge.j }, edgeName(edge));

/** With the colour of the node's community. */
function colouredNodeLink(i, t) {
  const community = communityOf(i, t);
  return link({ t, node: i }, isGiven(community) && swatch(colourOf(community)), nodeName(i));
}

function communityLink(community, t) {
  return link({ t, community }, swatch(colourOf(community)), communityName(community, t));
}
