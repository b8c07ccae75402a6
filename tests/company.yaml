name: company
title: Company results
sources:
  filings: {file: filings.csv, key: [id, quarter]}
subject: {key: id, name: name, noun: company, plural: companies}
calendar: {grain: quarter, column: quarter}
measures:
  revenue: {column: revenue, aggregate: given, unit: USD, synonyms: [sales]}
  net_income: {column: net_income, aggregate: given, unit: USD, negative: the net loss}
  margin: {formula: net_income / revenue, unit: percent, gap: true}
  cash: {column: cash, aggregate: closing, unit: USD}
  debt: {column: debt, aggregate: closing, unit: USD}
  spending: {column: spending, aggregate: given, unit: USD}
  cash_flow: {column: cash_flow, aggregate: given, basis: year_to_date, unit: CHF}
  cover: {column: cover, aggregate: given, unit: ratio, label: the ratio}
  late: {column: late, aggregate: given, unit: percent, label: the 90-day arrears rate}
  staff: {column: staff, aggregate: closing, unit: count, label: employees}
flags:
  thin_cover: {when: cover < 1}
  late_payers: {when: late >= 5%}
  very_late_payers: {when: late > 10%, severity: critical, label: critical limit}
  deep_loss: {when: net_income < -1000000000, label: floor}
ranks:
  - {measure: revenue}
sections:
  - [revenue, net_income, margin]
  - [cash, debt, spending, cash_flow, cover, late, staff]
