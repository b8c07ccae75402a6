# A report per office of Cook County and fiscal year. docs/examples.md says where to get the data.
name: county-budget
title: Cook County spending
credit: Cook County, Illinois, as compiled by DataMade's Look at Cook
note: Amounts are not adjusted for inflation. An office holds the departments that its control officer answers for.

sources:
  budget:
    file: ${TIEOUT_DATA}/tables/county_budget/cook_county_budget_raw.csv
    decimal: "."
    unpivot:
      columns: '(?P<kind>Appropriations|Expenditures) (\d{4})'
      period: year
      value: amount
      empty: no_row  # the department did not exist, or spent nothing
    recode:
      Control Officer:  # names that read well in a sentence
        Assessor: the Assessor's Office
        Board of Review: the Board of Review
        Bureau Economic Development: the Bureau of Economic Development
        Bureau of Technology: the Bureau of Technology
        Chief Judge: the Chief Judge's Office
        Clerk of the Circuit Court: the Circuit Court Clerk's Office
        Cook County Health and Hospital System: the Health and Hospital System
        County Clerk: the County Clerk's Office
        County Commissioners: the Board of Commissioners
        County Superintendent of Schools: the Schools Superintendent's Office
        President: the President's Office
        Public Defender: the Public Defender's Office
        Recorder of Deeds: the Recorder's Office
        Sheriff: the Sheriff's Office
        States Attorney: the State's Attorney's Office
        Treasurer: the Treasurer's Office
    where:
      year: {none_of: [2017]}                          # a budget, with no spending yet
      Control Officer: {none_of: [Uncollected Taxes]}  # an allowance, not an office
    key: []  # a department may have a line in each fund, or two in one

subject:
  key: Control Officer
  noun: office
  parent: {label: the county}

breakdowns:
  department: {key: Department}

calendar: {grain: year, column: year, year_ends: 11, timezone: America/Chicago, history: 23}

measures:
  spending:
    column: amount
    where: {kind: Expenditures}
    aggregate: sum
    unit: USD
    good: down
    importance: 3
    synonyms: [expenditures]
    target: appropriations
    by: department
  appropriations:
    column: amount
    where: {kind: Appropriations}
    aggregate: sum
    unit: USD
    label: the budget
    synonyms: [appropriations]
  budget_used:
    formula: spending / appropriations
    unit: percent
    label: the spending rate
    note: The spending rate is spending as a share of the budget.

require:
  - appropriations > 0

flags:
  overspent: {title: overspending, when: budget_used > 105%, severity: critical}
  spending_jump: {title: rapid spending growth, when: growth(spending) > 25%, label: threshold}

ranks:
  - {measure: spending}

sections:
  - [spending]
