// Scales, axes and the marks that charts share.
//
// An axis is {share, ticks}: `share(value)` runs from 0 to 1 along it, and `ticks(room)` gives [value, text]s.

function linearAxis(low, high, format = formatCompact) {
  if (!(high > low)) high = low + 1;
  const rough = (high - low) / 5;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * [1, 2, 2.5, 5, 10].find((factor) => factor * power >= rough * 0.999);
  const [first, last] = [Math.floor(low / step), Math.ceil(high / step - 1e-9)];
  const values = Array.from({ length: last - first + 1 }, (_, k) => (first + k) * step);
  return {
    share: (value) => (value / step - first) / (last - first),
    ticks: () => values.map((value) => [value, format(value)]),
  };
}

function logAxis(values) {
  const first = Math.floor(Math.log10(least(values)));
  const last = Math.max(Math.ceil(Math.log10(greatest(values))), first + 1);
  const powers = Array.from({ length: last - first + 1 }, (_, k) => 10 ** (first + k));
  const every = Math.ceil(powers.length / 7);
  return {
    share: (value) => (Math.log10(value) - first) / (last - first),
    ticks: () => powers.filter((_, k) => k % every === 0).map((value) => [value, formatCompact(value)]),
  };
}

/** Each period has an equal slot. Labels count back from the last period with data. */
function periodAxis(periods) {
  const start = periods[0].t;
  const anchor = Math.min(lastPeriod(), periods.at(-1).t);
  return {
    share: (t) => (t - start + 0.5) / periods.length,
    ticks: (room) => {
      const needed = (periods.length * (textWidth(periods.at(-1).period) + 22)) / room;
      const every = [1, 2, 3, 5, 6, 10, 12].find((step) => step >= needed) ?? Math.ceil(needed);
      return periods.filter(({ t }) => (anchor - t) % every === 0).map(({ t, period }) => [t, period]);
    },
  };
}

/** The plotting area for two axes: its edges, the functions `x` and `y`, and the `marks` of grid and labels. */
function plotArea(width, height, across, up, { acrossTitle, upTitle } = {}) {
  const upTicks = up.ticks(height);
  const left = 10 + greatest(upTicks.map(([, text]) => textWidth(text)));
  const right = width - 20;
  const top = upTitle ? 28 : 10;
  const bottom = height - (acrossTitle ? 42 : 24);
  const x = (value) => left + across.share(value) * (right - left);
  const y = (value) => bottom - up.share(value) * (bottom - top);
  const marks = [
    upTicks.map(([value, text]) => [
      svg("path", { d: `M${left} ${y(value)}H${right}`, stroke: RULE }),
      label(left - 6, y(value) + 4, text, { "text-anchor": "end" }),
    ]),
    across.ticks(right - left).map(([value, text]) => centredLabel(x(value), bottom + 18, text)),
    acrossTitle && centredLabel((left + right) / 2, height - 4, acrossTitle),
    upTitle && label(0, 12, upTitle),
  ];
  return { x, y, left, right, top, bottom, marks };
}

const measuring = remembered(() => html("canvas").getContext("2d"));

function textWidth(text, size = 12) {
  measuring().font = `${size}px ${FONT}`;
  return measuring().measureText(text).width;
}

/** The text, shortened until it fits. */
function fitted(text, room, size = 12) {
  const full = textWidth(text, size);
  return full <= room ? text : shortened(text, Math.max(2, Math.floor((text.length * room) / full) - 1));
}

const label = (x, y, text, attributes = {}) => svg("text", { x, y, "font-size": 12, fill: MUTED, ...attributes }, text);
const centredLabel = (x, y, text, attributes = {}) => label(x, y, text, { "text-anchor": "middle", ...attributes });

/** Path data through [x, y] points, which breaks where a point is null. */
function through(points, digits = 1) {
  const step = (point, k) => {
    if (!point) return "";
    const command = points[k - 1] ? "L" : "M";
    return `${command}${point[0].toFixed(digits)} ${point[1].toFixed(digits)}`;
  };
  return points.map(step).join("");
}

function line(points, { colour, dashes, width = 2 }) {
  const stroke = { stroke: colour, "stroke-width": width, "stroke-dasharray": dashes, "stroke-linejoin": "round" };
  return svg("path", { d: through(points), fill: "none", ...stroke });
}

/** Many dots of one colour and size as a single path, which is far quicker than a circle each. */
function dots(points, colour, radius, attributes = {}) {
  const d = points.map(([x, y]) => `M${x.toFixed(1)} ${y.toFixed(1)}h0`).join("");
  return svg("path", { d, stroke: colour, "stroke-width": 2 * radius, "stroke-linecap": "round", ...attributes });
}

const warningMark = (x, y) => svg("path", { d: `M${x - 5} ${y}h10l-5 -9z`, fill: WARNING });

/** The upright line at the period that the page is showing. */
const periodMark = (x, top, bottom) =>
  svg("path", { d: `M${x} ${top}V${bottom}`, stroke: INK, "stroke-dasharray": "2 3" });
