// The community of a node, or of each of a pair, in every period.

function historyChart(state) {
  if (!hasCommunities() || !hasHistory()) return null;
  const nodes = [state.node, state.other].filter(isGiven);
  const lives = nodes.map((i) => ({ name: nodeName(i), states: keyed(tables.states.where({ i }), (row) => row.t) }));
  const communityField = ({ name, states }) => [`Community of ${name}`, ({ t }) => states.get(t)?.community];
  const hasGap = lives.some(({ states }) => states.size < pastPeriods().length);
  return {
    id: "history",
    title: `The community of ${nodes.map(nodeName).join(" and of ")}, by ${words.period}`,
    legend: historyLegend(lives),
    note: hasGap && `A gap is a ${words.period} without ${words.edges}.`,
    csv: { rows: pastPeriods(), fields: [[capital(words.period), (row) => row.period], ...lives.map(communityField)] },
    draw: (width) => drawHistory(lives, state, width),
  };
}

/** A community's name changes with its members, so each goes by the name it had when the node was last in it. */
function historyLegend(lives) {
  const stays = grouped(
    lives.flatMap(({ states }) => [...states.values()]),
    (row) => row.community,
  );
  const lastStay = (community) => greatest(stays.get(community).map((row) => row.t));
  const entries = communityLegend([...stays.keys()], lastStay);
  return lives.length === 2 ? [...entries, { label: "Together", colour: INK, shape: "line" }] : entries;
}

function periodsTogether([own, other]) {
  const isShared = (row) => row.community === other.states.get(row.t)?.community;
  return [...own.states.values()].filter(isShared).map((row) => row.t);
}

function drawHistory(lives, state, width) {
  const isPair = lives.length === 2;
  const [rowHeight, cellHeight] = [32, 22];
  const nameRoom = Math.min(greatest(lives.map(({ name }) => textWidth(name))), width / 4);
  const overhang = textWidth(periodName(state.t)) / 2;
  const left = isPair ? nameRoom + 8 : overhang;
  const room = width - left - overhang;
  const slot = room / pastPeriods().length;
  const bottom = 4 + rowHeight * lives.length;
  const axis = periodAxis(pastPeriods());
  const x = (t) => left + axis.share(t) * room;

  const strip = ({ name, states }, k) => {
    const y = 4 + k * rowHeight;
    const cell = ({ t, community }) => {
      const box = svg("rect", {
        x: x(t) - slot / 2,
        y,
        width: slot * 0.94,
        height: cellHeight,
        fill: colourOf(community),
      });
      return pickable(box, { tip: [`${name}${during(t)}`, communityName(community, t)], to: { t, community } });
    };
    return [isPair && label(0, y + 15, fitted(name, nameRoom), { fill: INK }), [...states.values()].map(cell)];
  };
  const bond = (t) => svg("rect", { x: x(t) - slot / 2, y: rowHeight - 3, width: slot, height: 4, fill: INK });
  const marks = [
    lives.map(strip),
    isPair && periodsTogether(lives).map(bond),
    periodMark(x(state.t), 0, bottom),
    axis.ticks(room).map(([t, text]) => centredLabel(x(t), bottom + 12, text)),
  ];
  return { height: bottom + 18, marks };
}
