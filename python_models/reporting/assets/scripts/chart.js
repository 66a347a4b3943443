// One of the report's charts on its own, for result.plot. plots.py names the chart and the address.

const CHARTS = {
  map: (state) => [networkChart(state)],
  alluvial: (state) => [alluvialChart(state)],
  weights: (state) => seriesFor(state).map((series) => hasHistory() && weightChart(series, state)),
  history: (state) => [historyChart(state)],
  together: (state) => [togetherChart(state)],
  distance: (state) => [distanceChart(state)],
  calibration: () => [calibrationChart()],
};

await loadData();

const main = document.querySelector("main");
const state = readState(main.dataset.address);
const charts = CHARTS[main.dataset.chart](state).filter(Boolean);
const remarks = [...state.notices, cutText(Object.keys(cuts)), charts.length === 0 && "There is nothing to draw."];

main.replaceChildren();
fill(main, {}, [
  charts.map((chart) => figure(chart, null)),
  note(prose(...remarks, words.definition, charts[0]?.credit, credit)),
]);
paintFigures(main);
repaintOnResize(main);
main.setAttribute("aria-busy", "false");

// In a notebook, the frame takes the chart's height.
if (window.frameElement) {
  const fit = () => (window.frameElement.style.height = `${document.documentElement.offsetHeight + 2}px`);
  new ResizeObserver(fit).observe(document.documentElement);
}
