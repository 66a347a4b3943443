// The report: shows the view that the address asks for, whenever the address changes.

const VIEWS = { overview: overviewView, node: nodeView, pair: pairView, community: communityView, tie: tieView };

await loadData();

const main = document.querySelector("main");
const home = document.getElementById("home");
const scrollPositions = new Map();
let state = null;

const slider = hasHistory() && periodSlider(() => state);
const search = searchBox("search", `Find a ${words.node}`, (node) => ({ t: state.askedPeriod, node }));
fill(document.querySelector("nav"), {}, [search, slider && slider.element]);
if (outlines) document.querySelector("footer").append(paragraph(mapCredit()));

const subjectOf = ({ node, community, other }) => [node, community, other].join();

function show() {
  const [earlier, scrolled] = [state, scrollY];
  state = readState(location.hash);
  const { kind, title, lead, body } = VIEWS[viewName(state)](state);
  const heading = html("h1", { tabindex: -1 }, title);
  const notices = [...state.notices, cutText(["nodes", "periods", "edges"])].filter(Boolean);
  const hadFocus = main.contains(document.activeElement);

  main.replaceChildren();
  fill(main, {}, [
    html("p", { class: "kind" }, kind),
    heading,
    notices.length > 0 &&
      html(
        "div",
        { id: "notices", class: "notice" },
        notices.map((text) => paragraph(text)),
      ),
    html("p", { class: "lead" }, lead),
    html("h2", { class: "unseen" }, "At a glance"),
    body,
  ]);
  paintFigures(main);
  showTip(null);
  document.title = `${title} · coassoc`;
  home.href = addressOf({ t: state.askedPeriod });
  if (slider) slider.show(state);
  if (!earlier) return;

  // Another period of the same subject stays where the reader is. A subject seen before goes back to where they were.
  scrollPositions.set(subjectOf(earlier), scrolled);
  const isSameSubject = subjectOf(earlier) === subjectOf(state);
  const isReturn = history.state === "seen";
  scrollTo(0, isSameSubject || isReturn ? (scrollPositions.get(subjectOf(state)) ?? 0) : 0);
  if (!isSameSubject || hadFocus) heading.focus({ preventScroll: true });
  if (!isSameSubject) history.replaceState("seen", "");
}

/** The largest tables are indexed while the reader looks at the first view, so that no later one waits for it. */
async function indexAhead() {
  const wanted = { edges: "i j", pair_forecasts: "i j", shares: "i community", states: "i community" };
  for (const [table, columns] of Object.entries(wanted)) {
    for (const column of columns.split(" ")) {
      await new Promise((resolve) => setTimeout(resolve, 20));
      tables[table].index(column);
    }
  }
}

history.scrollRestoration = "manual";
history.replaceState("seen", "");
addEventListener("hashchange", show);
addEventListener("keydown", (event) => event.key === "Escape" && showTip(null));
repaintOnResize(main);
show();
await indexAhead();
main.setAttribute("aria-busy", "false");
