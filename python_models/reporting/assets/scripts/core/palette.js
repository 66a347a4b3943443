// Colours. Those of the main communities come from colours.py, and are the same in every chart and table.

const INK = "#1d2733";
const MUTED = "#556170";
const RULE = "#e1e5ea";
const ACCENT = "#1d5dd2";
const LAND = "#eceef0";
const OTHERS = "#b9bfc6";
/** For the communities without a colour of their own, so that neighbours can mostly be told apart. */
const MUTED_COLOURS = ["#9fb0c4", "#cdb79a", "#9dbba9", "#c7a6b4", "#b9ba8e", "#aca3c6", "#8d959e"];
const WARNING = "#9a5b00";
const FONT = '-apple-system, "Segoe UI", Roboto, Helvetica, Arial, sans-serif';
/** For lines that are not communities: scenarios, models and algorithms. Each has its own dashes too. */
const LINE_STYLES = [
  { colour: "#c4500a", dashes: "6 3" },
  { colour: "#1d9273", dashes: "2 3" },
  { colour: "#7d134d", dashes: "9 3 2 3" },
  { colour: "#556170", dashes: "12 4" },
  { colour: "#683e0c", dashes: "4 6" },
];

const colourOf = (community) => colours.get(community) ?? MUTED_COLOURS[community % MUTED_COLOURS.length];
const lineStyle = (k) => LINE_STYLES[k % LINE_STYLES.length];

const MOST_MUTED_NAMED = 3;

/** A legend of communities. Those without a colour of their own are only counted, unless they are few. */
function communityLegend(communities, periodOf) {
  const entry = (community) => {
    const t = periodOf(community);
    return { label: communityName(community, t), colour: colourOf(community), to: { t, community } };
  };
  const coloured = communities.filter((community) => colours.has(community));
  const mutedCount = communities.length - coloured.length;
  if (mutedCount <= MOST_MUTED_NAMED) return communities.map(entry);
  return [
    ...coloured.map(entry),
    { label: `${countedOthers(mutedCount)}, in muted colours that repeat`, colour: OTHERS },
  ];
}
