// The method, in its own terms, for those who ask.

function methodSection(state) {
  if (!hasCommunities()) return null;
  const content = () => [
    paragraph(`The communities come from ${words.method}, because ${facts.algorithm_reason}.`),
    sideBySide(algorithmsTable(), figure(modularityChart())),
    sideBySide(figure(togetherChart(state)), figure(entropyChart(state))),
    figure(distanceChart(state)),
    tables.skills.length > 0 && backtest(),
  ];
  return section(
    "Method",
    disclosure("method", "How the communities were found, and how the forecasts were tested", content),
  );
}

function algorithmsTable() {
  const decimal = (title, name) => numberColumn(title, (row) => row[name]);
  return dataTable({
    id: "algorithms",
    title: "Quality of each algorithm's communities",
    rows: tables.algorithms.all(),
    explanation:
      "Modularity is the share of weight inside communities beyond what chance would give. A lower cut ratio means " +
      "fewer links between them. The number of communities is the median over periods, and the rest are means.",
    columns: [
      textColumn("Algorithm", (row) => row.algorithm.replaceAll("_", " ") + (row.is_selected ? " (used)" : "")),
      decimal("Communities", "community_count"),
      shareColumn("In the largest", (row) => row.largest_share),
      decimal("Modularity", "modularity"),
      decimal("Cut ratio", "cut_ratio"),
      decimal("Two seeds agree", "seed_agreement"),
    ],
  });
}

function backtest() {
  const formatGain = (gain) => (isGiven(gain) ? `${formatChange(Math.round(100 * gain))}%` : MISSING);
  return [
    paragraph(
      `At ${counted(facts.backtests, "cutoff")} in the past, each model was shown only the data up to then, ` +
        "and asked which pairs would share a community. Its error is the Brier score: the mean squared gap between " +
        "the chance that it gave and what happened.",
    ),
    sideBySide(figure(scoresChart()), figure(calibrationChart())),
    dataTable({
      id: "skills",
      title: "Error of each model",
      rows: tables.skills.all(),
      first: 15,
      explanation:
        "Skill is the error saved against “same as last period”, with a 90% interval given three cutoffs or more.",
      columns: [
        textColumn("Model", (row) => capital(modelName(row.model)) + (row.model === facts.model ? " (used)" : "")),
        numberColumn(`${capital(words.period)}s ahead`, (row) => row.horizon),
        numberColumn("Brier score", (row) => row.brier),
        numberColumn("Skill", (row) => row.skill, formatGain),
        numberColumn("From", (row) => row.skill_low, formatGain),
        numberColumn("To", (row) => row.skill_high, formatGain),
      ],
    }),
  ];
}
