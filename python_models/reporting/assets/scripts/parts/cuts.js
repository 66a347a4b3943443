// What the page says where content.py cut something to fit.

/** For each query that can be cut: what was kept, and the warehouse's table that has everything. */
const CUT_WORDS = {
  nodes: ["heaviest nodes", "nodes"],
  periods: ["latest periods", "periods"],
  edges: ["heaviest edges", "edges"],
  shares: ["latest ties of a node to a community", "community_shares"],
  attributes: ["attributes of the heaviest nodes", "node_attributes"],
  links: ["strongest links between communities", "community_links"],
  excluded_rows: ["heaviest excluded rows", "excluded_rows"],
  warnings: ["latest warnings", "data_warnings"],
  pair_forecasts: ["chances among the heaviest nodes", "forecasts"],
  changes: ["weightiest possible changes", "forecast_changes"],
  total_forecasts: ["heaviest forecasts of totals", "total_forecasts"],
  edge_forecasts: ["heaviest forecasts of edges", "edge_forecasts"],
  past_totals: ["heaviest past forecasts of totals", "backtest_total_forecasts"],
  past_edges: ["heaviest past forecasts of edges", "backtest_edge_forecasts"],
  scenario_totals: ["heaviest totals under a scenario", "scenario_total_forecasts"],
  scenario_edges: ["edges that a scenario changes most", "scenario_edge_forecasts"],
  scenario_pairs: ["chances that a scenario changes most", "scenario_forecasts"],
};

/** A sentence for each of the named queries that was cut. `names` is one name or a list. */
function cutText(names = []) {
  const describe = (name) => {
    const [kept, table] = CUT_WORDS[name];
    const { held, total } = cuts[name];
    return `This page holds the ${formatNumber(held)} ${kept}, of ${formatNumber(total)}; the table ${table} has all.`;
  };
  return [names]
    .flat()
    .filter((name) => name in cuts)
    .map(describe)
    .join(" ");
}
