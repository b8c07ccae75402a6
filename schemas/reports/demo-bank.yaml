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
    expect:
      - type: expect_column_values_to_be_between
        kwargs: {column: loans, min_value: 0}
    join:
      - {source: branches, on: branch_id, columns: name}
  branches: {url: *warehouse, table: branches, key: branch_id}

subject: {key: branch_id, name: name, noun: branch, plural: branches}

calendar: {grain: month, column: day}

measures:
  deposits: {column: deposits, aggregate: closing, unit: USD, good: up, note: Balances are at the month's end.}
  loans: {column: loans, aggregate: closing, unit: USD, good: up}
  arrears: {column: arrears, aggregate: closing, unit: USD, good: down}
  fee_income: {column: fees, aggregate: sum, unit: USD, good: up}
  arrears_ratio: {formula: arrears / loans, unit: percent, good: down, label: the arrears ratio}
  loan_to_deposit: {formula: loans / deposits, unit: percent, label: the loan-to-deposit ratio}

flags:
  high_arrears: {when: arrears_ratio > 5%, severity: critical}
  overlent: {when: loan_to_deposit > 100%}

ranks:
  - {measure: deposits}

sections:
  - [deposits, loans, fee_income, arrears_ratio]
