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
      GeoFIPS: {min: 1000, max: 56000}  # the nation and its regions are totals, not peers
      LineCode: [1, 3]
    key: [GeoFIPS, LineCode, quarter]
    expect:
      - type: expect_column_values_to_be_between
        kwargs: {column: millions, min_value: 0}

subject: {key: GeoFIPS, name: GeoName, noun: state}

calendar: {grain: quarter, column: quarter, timezone: America/New_York, compare: [year_ago, prior]}

measures:
  real_gdp:
    column: millions
    where: {LineCode: 1}
    aggregate: given
    scale: 1000000
    unit: USD
    basis: annual_rate
    good: up
    label: real GDP
    note: Real GDP is in chained 2012 dollars. Changes between quarters are not annualized.
  nominal_gdp:
    column: millions
    where: {LineCode: 3}
    aggregate: given
    scale: 1000000
    unit: USD
    basis: annual_rate
    good: up
    label: current-dollar GDP

ranks:
  - {measure: real_gdp, by: growth}
  - {measure: nominal_gdp}
