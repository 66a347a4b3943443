// A box that finds a node by its name or id.

const MOST_FOUND = 8;

/** Exact matches, then names that start with the text, then those that hold it; each heaviest first. */
function searchNodes(text) {
  const wanted = folded(text.trim());
  const [exact, starting, holding] = [[], [], []];
  searchableNames().forEach((name, i) => {
    if (name === wanted || nodeId(i).toLowerCase() === wanted) exact.push(i);
    else if (name.startsWith(wanted)) starting.push(i);
    else if (name.includes(wanted)) holding.push(i);
  });
  return [...exact, ...starting, ...holding];
}

/** `stateOf(i)` is where choosing a node goes. Enter takes the first, and the arrow keys walk the list. */
function searchBox(id, prompt, stateOf) {
  const input = html("input", { id, type: "search", placeholder: prompt, "aria-label": prompt, autocomplete: "off" });
  const results = html("div", { class: "results", "aria-live": "polite" });
  const box = html("div", { class: "search" }, input, results);
  const close = () => results.replaceChildren();
  const list = () => {
    const found = searchNodes(input.value);
    const links = found.slice(0, MOST_FOUND).map((i) => link(stateOf(i), nodeName(i)));
    const more =
      found.length > MOST_FOUND && note(`${MOST_FOUND} of ${formatNumber(found.length)}. Type to narrow them.`);
    close();
    fill(results, {}, [links, more, found.length === 0 && note(`No ${words.node} matches.`)]);
  };
  const walk = (step) => {
    const stops = [input, ...results.querySelectorAll("a")];
    stops[clamp(stops.indexOf(document.activeElement) + step, 0, stops.length - 1)].focus();
  };
  const keys = {
    ArrowDown: () => (results.hasChildNodes() ? walk(1) : list()),
    ArrowUp: () => walk(-1),
    Enter: () => (document.activeElement === input ? results.querySelector("a") : document.activeElement)?.click(),
    Escape: () => {
      input.focus();
      close();
    },
  };

  fill(input, { oninput: list, onclick: list }, []);
  // Safari does not focus a clicked link, so the list would close before the click arrived.
  results.addEventListener("mousedown", (event) => event.preventDefault());
  results.addEventListener("click", (event) => {
    if (!event.target.closest("a")) return;
    input.value = "";
    setTimeout(close);
  });
  box.addEventListener("focusout", (event) => box.contains(event.relatedTarget) || setTimeout(close));
  box.addEventListener("keydown", (event) => {
    if (!(event.key in keys)) return;
    event.preventDefault();
    keys[event.key]();
  });
  return box;
}
