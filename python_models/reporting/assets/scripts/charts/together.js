// The PCAM as a heat map: how much of the window each pair of nodes spent in one community.

const MOST_IN_HEAT_MAP = 250;

function togetherChart({ t }) {
  if (!hasCommunities() || !hasHistory() || statesIn(t).size < 2) return null;
  const heaviest = tables.states.where({ t }, MOST_IN_HEAT_MAP);
  const nodes = byCommunity(heaviest);
  const cut =
    nodes.length < statesIn(t).size
      ? `These are the ${nodes.length} heaviest of ${countedNodes(statesIn(t).size)}.`
      : "";
  return {
    id: "together",
    title: `Who stayed with whom in the ${counted(windowLength(t), words.period)} to ${periodName(t)}`,
    note:
      `Each row and column is a ${words.node}, ordered by community. The darker a cell, the longer the two shared ` +
      `a community (the PCAM). Shading outside the blocks marks former partners. ${cut}`,
    legend: communityLegend(distinct(nodes.map((state) => state.community)), () => t),
    draw: (width) => drawTogether(nodes, t, width),
  };
}

function drawTogether(nodes, t, width) {
  const [margin, height] = [12, Math.min(width, 520)];
  const side = (height - margin) / nodes.length;
  const cells = nodes.flatMap((own, row) => {
    const times = timesTogether(own.i, t);
    return nodes.map((other, column) => ({ row, column, times: times.get(other.i) ?? 0 }));
  });

  const shade = ([times, own]) =>
    svg("path", {
      d: own.map(({ row, column }) => `M${column} ${row}h1v1h-1z`).join(""),
      fill: INK,
      opacity: times / windowLength(t),
    });
  const shades = [
    ...grouped(
      cells.filter((cell) => cell.times > 0),
      (cell) => cell.times,
    ),
  ].map(shade);
  const key = (state, row) =>
    svg("rect", { y: row * side, width: margin - 3, height: side + 0.3, fill: colourOf(state.community) });
  const marks = [nodes.map(key), svg("g", { transform: `translate(${margin}) scale(${side})` }, shades)];

  const pick = (x, y) => {
    const [row, column] = [Math.floor(y / side), Math.floor((x - margin) / side)];
    if (!nodes[row] || !nodes[column] || row === column) return null;
    const [node, other] = [nodes[row].i, nodes[column].i];
    const { times } = cells[row * nodes.length + column];
    const together = `Together in ${times} of ${counted(windowLength(t), words.period)}`;
    return { tip: [`${nodeName(node)} and ${nodeName(other)}`, together], to: { t, node, other } };
  };
  return { height, marks, pick };
}
