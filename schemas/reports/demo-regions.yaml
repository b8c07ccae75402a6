# A report per region and quarter, from the warehouse that `tieout demo` generates.
name: demo-regions
title: Regional economy
credit: a generated warehouse; the country is fictional
schedule: 0 2 * * *

sources:
  quarters:
    url: &warehouse sqlite:///${TIEOUT_HOME}/demo/warehouse.db
    table: region_quarters
    key: [code, quarter]
    join:
      - {source: regions, on: code, columns: name}
  regions: {url: *warehouse, table: regions, key: code}

subject: {key: code, name: name, noun: region}

calendar: {grain: quarter, column: quarter, compare: [year_ago]}

measures:
  output: {column: output, aggregate: sum, scale: 1000000, unit: EUR, good: up, note: Output is at constant prices.}
  labor_force: {column: labor_force, aggregate: closing, unit: count, label: the labor force}
  unemployed: {column: unemployed, aggregate: closing, unit: count, good: down}
  employment: {formula: labor_force - unemployed, unit: count, good: up}
  unemployment_rate: {formula: unemployed / labor_force, unit: percent, good: down, label: the unemployment rate}

flags:
  high_unemployment: {when: unemployment_rate > 8%, label: alert level}

ranks:
  - {measure: output, by: growth}

sections:
  - [output, employment, unemployment_rate]
