# For the warehouse that benchmarks.scale generates.
name: shops
title: Shop sales
sources:
  sales: {file: '${TIEOUT_HOME}/sales', key: [sale]}
subject: {key: shop, name: name, noun: shop}
calendar: {grain: month, column: day, sparse: true, compare: [year_ago, prior]}
breakdowns:
  channel: {key: channel, noun: channel}
measures:
  sales: {column: amount, aggregate: sum, unit: USD, good: up, importance: 3, by: [channel]}
  costs: {column: cost, aggregate: sum, unit: USD, good: down}
  margin: {formula: (sales - costs) / sales, unit: percent, good: up}
flags:
  slump: {when: growth(sales) < -25%, label: threshold}
ranks:
  - {measure: sales}
