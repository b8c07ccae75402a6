# A report per state and quarter. docs/examples.md says where to get the data.
name: us-state-gdp
title: State GDP
credit: US Bureau of Economic Analysis, table SQGDP1
note: The District of Columbia is counted as a state.

sources:
  gdp:
    file: ${TIEOUT_DATA}/tables/us_state_gdp/SQGDP1__ALL_AREAS_2005_2023.csv
    skip_footer: 4
    unpivot: {columns: '\d{4}:Q\d', period: quarter, value: millions}
    where:
      GeoFIPS: {max: 56000}  # leaves out the regions' rows
      LineCode: [1, 3]
    key: [GeoFIPS, LineCode, quarter]
    expect:
      - type: expect_column_values_to_be_between
        kwargs: {column: millions, min_value: 0}

subject:
  key: GeoFIPS
  name: GeoName
  noun: state
  # Chained dollars do not add up, so the nation's figures come from its own rows.
  parent: {label: the nation, rows: {GeoName: United States}}

calendar:
  grain: quarter
  column: quarter
  timezone: America/New_York
  compare: [prior, year_ago]
  history: 72

measures:
  real_gdp:
    column: millions
    where: {LineCode: 1}
    aggregate: given
    scale: 1000000
    unit: USD
    basis: annual_rate
    prices: constant
    good: up
    importance: 3
    label: real GDP
    note: Real GDP is in chained 2012 dollars. Changes between quarters are not annualized.
  nominal_gdp:
    column: millions
    where: {LineCode: 3}
    aggregate: given
    scale: 1000000
    unit: USD
    basis: annual_rate
    prices: current
    good: up
    label: current-dollar GDP

flags:
  contraction: {title: sustained contraction, when: growth(real_gdp) < 0%, periods: 2, label: threshold}

ranks:
  - {measure: real_gdp, by: growth}
  - {measure: nominal_gdp}
