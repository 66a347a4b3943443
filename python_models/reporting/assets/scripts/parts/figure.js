// A chart on the page: its title, picture, legend, tooltip and buttons.
//
// A chart is {id, title, draw}, and may have a `note`, a `legend`, a `credit`, a `csv` and `controls`.
// `draw(width)` returns {height, marks, pick}. `pick(x, y, element)` says what is at a point, as
// {tip: lines of text, to: the state that a click goes to}. Without `pick`, it is what `pickable` recorded.

const picks = new WeakMap();
const painters = new WeakMap();

function pickable(element, found) {
  picks.set(element, found);
  return element;
}

function drawChart(chart, width) {
  const { height, marks, pick = (x, y, element) => picks.get(element) } = chart.draw(width);
  const viewBox = `0 0 ${width} ${height}`;
  const picture = svg("svg", { viewBox, role: "img", "aria-label": chart.title, "font-family": FONT }, marks);
  return { picture, height, pick };
}

/** It is empty until `paintFigures`, because a chart is drawn for the width that it gets. */
function figure(chart, navigate = goTo) {
  if (!chart) return null;
  const canvas = html("div", { class: "canvas" });
  let drawn;
  const paint = (width = canvas.clientWidth) => {
    drawn = { width, ...drawChart(chart, width) };
    canvas.replaceChildren(drawn.picture);
  };
  painters.set(canvas, paint);

  const pickAt = (event) => {
    const box = canvas.getBoundingClientRect();
    const scale = drawn.width / box.width;
    return drawn.pick((event.clientX - box.left) * scale, (event.clientY - box.top) * scale, event.target);
  };
  // The controls listen first, so that the end of a drag is not taken for a click.
  const controls = chart.controls?.(canvas, paint);
  followPointer(canvas, pickAt, navigate);

  const saveButtons = [
    saveButton("PNG", chart.title, () => savePng(chart)),
    saveButton("SVG", chart.title, () => saveSvg(chart)),
    chart.csv && saveButton("CSV", chart.title, () => saveCsv(chart.title, chart.csv.fields, chart.csv.rows)),
  ];
  return html(
    "figure",
    { id: chart.id },
    titleBar(chart.title, saveButtons),
    html("div", { class: "frame" }, canvas, controls),
    chart.legend?.length > 0 && legend(chart.legend, Boolean(navigate)),
    chart.note && note(chart.note),
  );
}

/** Every width is read before anything is drawn, so that the page is laid out once. */
function paintFigures(root) {
  const widths = [...root.querySelectorAll(".canvas")].map((canvas) => [canvas, canvas.clientWidth]);
  for (const [canvas, width] of widths) {
    if (width > 0) painters.get(canvas)(width);
  }
}

function repaintOnResize(root) {
  let width = root.clientWidth;
  addEventListener("resize", () => {
    if (root.clientWidth !== width) paintFigures(root);
    width = root.clientWidth;
  });
}

function followPointer(canvas, pickAt, navigate) {
  canvas.addEventListener("pointermove", (event) => {
    const found = event.buttons ? null : pickAt(event);
    canvas.classList.toggle("clickable", Boolean(navigate && found?.to));
    showTip(found?.tip, event);
  });
  canvas.addEventListener("pointerleave", () => showTip(null));
  canvas.addEventListener("click", (event) => {
    const found = pickAt(event);
    if (navigate && found?.to) navigate(found.to);
    else showTip(found?.tip, event);
  });
}

function showTip(lines, event) {
  const tip = document.getElementById("tip");
  tip.hidden = !lines;
  if (!lines) return;
  tip.replaceChildren(...lines.filter(Boolean).map((line) => html("div", {}, line)));
  const room = document.documentElement.clientWidth - tip.offsetWidth - 4;
  const isLow = event.clientY + tip.offsetHeight + 20 > innerHeight;
  tip.style.left = `${clamp(event.clientX + 14, 4, room)}px`;
  tip.style.top = `${event.clientY + (isLow ? -tip.offsetHeight - 10 : 16)}px`;
}

function titleBar(title, buttons) {
  return html("div", { class: "title-bar" }, html("h3", {}, title), html("div", { class: "tools" }, buttons));
}

const saveButton = (format, title, save) => button(format, save, { "aria-label": `Save as ${format}: ${title}` });

/** Entries are {label, colour}, and may have a `shape`, `dashes`, and the state that they link `to`. */
function legend(entries, hasLinks) {
  const item = (entry) =>
    html("li", {}, legendKey(entry), entry.to && hasLinks ? link(entry.to, entry.label) : entry.label);
  return html("ul", { class: "legend" }, entries.map(item));
}

function legendKey({ colour, shape = "dot", dashes }) {
  const shapes = {
    dot: () => svg("circle", { cx: 12, cy: 6, r: 5, fill: colour }),
    band: () => svg("rect", { width: 18, height: 12, fill: colour, opacity: 0.25 }),
    line: () => svg("path", { d: "M0 6H18", stroke: colour, "stroke-width": 2, "stroke-dasharray": dashes }),
    warning: () => warningMark(12, 11),
  };
  return svg("svg", { width: 18, height: 12, "aria-hidden": "true" }, shapes[shape]());
}
