# A report per region and quarter, from the warehouse that `tieout demo` generates.
name: demo-regions
title: {en: Regional economy, zh: 地区经济运行情况}
credit: {en: a generated warehouse; the country is fictional, zh: 生成的示例数据，所涉国家纯属虚构}
language: [en, zh]
schedule: 0 2 * * *

sources:
  quarters:
    url: &warehouse sqlite:///${TIEOUT_HOME}/demo/warehouse.db
    table: region_quarters
    key: [code, quarter]
    join:
      - {source: regions, on: code, columns: name}
  regions: {url: *warehouse, table: regions, key: code}

subject:
  key: code
  name: name
  noun: {en: region, zh: 地区}
  parent: {label: {en: the nation, zh: 全国}}

calendar: {grain: quarter, column: quarter, compare: [year_ago]}

measures:
  output:
    column: output
    aggregate: sum
    scale: 1000000
    unit: EUR
    prices: constant
    good: up
    importance: 2
    label: {zh: 生产总值}
  labor_force: {column: labor_force, aggregate: closing, unit: count, label: {en: the labor force, zh: 劳动力}}
  unemployed: {column: unemployed, aggregate: closing, unit: count, good: down, label: {zh: 失业人数}}
  employment: {formula: labor_force - unemployed, unit: count, good: up, label: {zh: 就业人数}, counter: {zh: 人}}
  unemployment_rate:
    formula: unemployed / labor_force
    unit: percent
    good: down
    label: {en: the unemployment rate, zh: 失业率}

flags:
  high_unemployment:
    when: unemployment_rate > 8%
    title: {zh: 失业率偏高}
    label: {en: alert level, zh: 警戒线}
  downturn:
    when: growth(output) < -1%
    periods: 2
    severity: critical
    title: {en: falling output, zh: 经济下行}
    label: {en: threshold, zh: 警戒线}

ranks:
  - {measure: output, by: growth}

sections:
  - [output, employment, unemployment_rate]
