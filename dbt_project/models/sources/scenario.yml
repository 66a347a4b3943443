version: 2
sources:
  - name: scenario
    schema: main
    tables:
      - name: scenarios
        description: >-
          One row per scenario of `coassoc what-if`. A run that changes the analysis removes its scenarios,
          because they are measured against the forecast that it replaces.
        columns:
          - {name: analysis, data_type: varchar, description: Name of the analysis.}
          - {name: scenario, data_type: varchar, description: Name of the scenario.}
          - {name: description, data_type: varchar, description: The changes in words.}
