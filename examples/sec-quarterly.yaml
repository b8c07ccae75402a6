# A report per company and fiscal quarter. docs/examples.md says where to get the data.
name: sec-quarterly
title: Company quarterly results
credit: SEC EDGAR filings, as parsed by pystock-crawler
note: Amounts are as filed, and are taken to be in US dollars.

sources:
  filings:
    file: ${TIEOUT_DATA}/tables/sec_quarterly/reports_2015_2017.csv
    where:
      period_focus: [Q1, Q2, Q3]           # FY rows hold the whole year, and there is no Q4
      fiscal_year: {min: 2010, max: 2020}  # the parser misread a few, as 1215 and the like
    key: [symbol, end_date, fiscal_year, period_focus]
    loaded: crawl_date
    duplicates: {keep: highest, by: [crawl_date, amend]}  # nightly crawls overlap
    expect:
      - type: expect_column_values_to_not_be_null
        kwargs: {column: net_income, mostly: 0.95}
    join:
      - {source: names, on: symbol, columns: name, unmatched: keep}
  names:
    file: ${TIEOUT_DATA}/tables/sec_quarterly/symbols.txt
    delimiter: "\t"
    header: [symbol, name]
    unescape: name
    key: symbol
    duplicates: {}  # a few lines are listed twice

subject: {key: symbol, name: name, noun: company, plural: companies}

calendar:
  grain: quarter
  column: end_date
  label: [fiscal_year, period_focus]
  timezone: America/New_York
  compare: [year_ago]

measures:
  revenue: {column: revenues, aggregate: given, unit: USD, good: up, importance: 3}
  net_income: {column: net_income, aggregate: given, unit: USD, good: up, importance: 2, negative: the net loss}
  operating_income: {column: op_income, aggregate: given, unit: USD, good: up, negative: the operating loss}
  operating_margin:
    formula: operating_income / revenue
    unit: percent
    good: up
    gap: true
    say_between: [-1, 1]  # beyond this, revenue is too small for a margin to mean much
  cash: {column: cash, aggregate: closing, unit: USD, good: up}
  operating_cash_flow: {column: cash_flow_op, aggregate: given, basis: year_to_date, unit: USD, good: up}
  current_assets: {column: cur_assets, aggregate: closing, unit: USD}
  current_liabilities: {column: cur_liab, aggregate: closing, unit: USD}
  current_ratio: {formula: current_assets / current_liabilities, unit: ratio, good: up, label: the current ratio}
  equity: {column: equity, aggregate: closing, unit: USD, good: up}

flags:
  low_liquidity: {when: current_ratio < 1, label: threshold}
  revenue_slump: {when: growth(revenue) < -25%, label: threshold}
  cash_burn: {when: operating_cash_flow < 0 and growth(cash) < -50%, severity: critical, label: threshold}
  negative_equity: {when: equity < 0, severity: critical, label: threshold}

ranks:
  - {measure: revenue}

sections:
  - [revenue, net_income, operating_margin]
  - [cash, operating_cash_flow]
