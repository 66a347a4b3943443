// Numbers and names as text.

const WHOLE = new Intl.NumberFormat("en", { maximumFractionDigits: 0 });
const ROUGH = new Intl.NumberFormat("en", { maximumSignificantDigits: 3 });
const COMPACT = new Intl.NumberFormat("en", { maximumSignificantDigits: 3, notation: "compact" });
const MISSING = "–";

const isExtreme = (value) => Math.abs(value) >= 1e15 || (value !== 0 && Math.abs(value) < 1e-4);

function formatNumber(value, format = Math.abs(value) >= 100 ? WHOLE : ROUGH) {
  if (!isGiven(value)) return MISSING;
  return isExtreme(value) ? value.toExponential(2) : format.format(value).replace("-", "−");
}

/** Three digits, which is all that a forecast can claim. */
const formatRough = (value) => formatNumber(value, ROUGH);
const formatCompact = (value) => formatNumber(value, COMPACT);
const formatChange = (value) => (value > 0 ? "+" : "") + formatNumber(value);
const formatRange = ({ low, high }) => `${formatRough(low)} to ${formatRough(high)}`;

function formatShare(share) {
  if (!isGiven(share)) return MISSING;
  if (share > 0 && share < 0.005) return "<1%";
  if (share < 1 && share >= 0.995) return ">99%";
  return `${Math.round(share * 100)}%`;
}

/** No forecast is certain, so it never reads 0% or 100%. */
const formatChance = (chance) => formatShare(isGiven(chance) ? clamp(chance, 0.001, 0.999) : null);

const noun = (count, one, several = `${one}s`) => (count === 1 ? one : several);
const counted = (count, one, several) => `${formatNumber(count)} ${noun(count, one, several)}`;
const countedNodes = (count) => counted(count, words.node, words.nodes);
const countedOthers = (count) => counted(count, "other community", "other communities");

/** A weight within a sentence: "1,200 people", or "a weight of 1,200" where the data names no unit. */
function amount(weight) {
  return words.units ? counted(weight, words.unit, words.units) : `a weight of ${formatNumber(weight)}`;
}

/** The sentences that are given, as one text. */
const prose = (...sentences) => sentences.filter(Boolean).join(" ");
const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);
const shortened = (text, most) => (text.length > most ? `${text.slice(0, most - 1).trimEnd()}…` : text);
const arrow = () => (facts.is_directed ? "→" : "–");

/** Text as a search compares it, without case or accents. */
const folded = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
