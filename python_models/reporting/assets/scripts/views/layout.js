// The pieces that views are made of. A view is a function of the state that returns {kind, title, lead, body}.

/** Nothing, if it would be empty. */
function section(title, ...children) {
  const present = children.flat(Infinity).filter(Boolean);
  return present.length > 0 && html("section", {}, html("h2", {}, title), present);
}

/** Side by side where there is room. */
function sideBySide(...children) {
  const present = children.flat().filter(Boolean);
  return present.length > 0 && html("div", { class: present.length > 1 && "columns" }, present);
}

const stack = (...children) => html("div", {}, children);

/** The headline figures, each as [value, what it is]. */
function keyFigures(...figures) {
  const item = ([value, meaning]) => html("div", {}, html("dt", {}, meaning), html("dd", {}, value));
  return html("dl", { class: "figures" }, figures.filter(Boolean).map(item));
}

const countFigure = (count, one, several) => [formatNumber(count), noun(count, one, several)];

/** `rows` are edges of period t, heaviest first. */
function edgesTable({ t, ...table }) {
  const columns = [edgeColumn(t), weightColumn((edge) => edge.weight), edgeChangeColumn(t)];
  return dataTable({ cut: "edges", columns, ...table });
}

const openDisclosures = new Set();

/** Made only when opened, and left open as the view changes. */
function disclosure(id, summary, content) {
  const details = html("details", { id, open: openDisclosures.has(id) }, html("summary", {}, summary));
  const fillOnce = () => details.children.length === 1 && fill(details, {}, [content()]);
  details.addEventListener("toggle", () => {
    if (!details.open) return openDisclosures.delete(id);
    openDisclosures.add(id);
    if (fillOnce()) paintFigures(details);
  });
  if (details.open) fillOnce();
  return details;
}
