# A report per branch and month, from the warehouse that `tieout demo` generates.
name: demo-bank
title: Branch performance
credit: a generated warehouse; the bank is fictional
schedule: 0 2 * * *

sources:
  balances:
    url: &warehouse sqlite:///${TIEOUT_HOME}/demo/warehouse.db
    table: branch_days
    key: [branch_id, day]
    loaded: loaded_at
    freshness: {days: 3}
    volume: {min: 0.9, max: 1.5}
    expect:
      - type: expect_column_values_to_be_between
        kwargs: {column: loans, min_value: 0}
        on_failure: set_aside
    join:
      - {source: branches, on: branch_id, columns: name}
  branches: {url: *warehouse, table: branches, key: branch_id}
  products:
    url: *warehouse
    table: loan_books
    key: [branch_id, product, day]
    loaded: loaded_at
    adds_up:
      - {columns: [loans, arrears], per: [branch_id, day], source: balances, on_failure: set_aside}

subject:
  key: branch_id
  name: name
  noun: branch
  plural: branches
  parent: {label: the bank}

breakdowns:
  product: {source: products, key: product}

calendar: {grain: month, column: day}

measures:
  deposits:
    column: deposits
    aggregate: closing
    unit: USD
    good: up
    importance: 2
    note: Balances are at the month's end.
  loans: {column: loans, aggregate: closing, unit: USD, good: up, by: product}
  arrears: {column: arrears, aggregate: closing, unit: USD, good: down}
  fee_income: {column: fees, aggregate: sum, unit: USD, good: up, target: fee_budget}
  fee_budget: {column: fee_budget, aggregate: sum, unit: USD, label: the budget}
  arrears_ratio: {formula: arrears / loans, unit: percent, good: down, label: the arrears ratio, by: product}
  loan_to_deposit: {formula: loans / deposits, unit: percent, label: the loan-to-deposit ratio}

flags:
  high_arrears: {when: arrears_ratio > 5%, severity: critical}
  overlent: {when: loan_to_deposit > 100%, title: overlending}
  deposit_flight: {when: growth(deposits) < -10%, label: threshold}
  weak_fees: {when: growth(fee_income) < -5%, periods: 3, label: threshold, title: weak fee income}
  lending_boom: {when: growth(loans) > peers(5), severity: info, label: peer limit, title: unusual loan growth}

ranks:
  - {measure: deposits}

sections:
  - [deposits, loans, arrears_ratio]
  - [fee_income]
