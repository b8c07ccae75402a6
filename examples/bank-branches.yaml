# A report per state and year on one bank's branches. docs/examples.md says where to get the data.
name: bank-branches
title: Chase branch deposits
credit: FDIC Summary of Deposits
note: Deposits are as of June 30, at branches still open in 2016.

sources:
  branches:
    file: ${TIEOUT_DATA}/tables/bank_branches/chase.csv
    unpivot:
      columns: '(\d{4}) Deposits'
      period: year
      value: thousands
      empty: no_row  # the branch had not opened
    recode:
      State: {AZ: Arizona, CA: California, CO: Colorado, CT: Connecticut,
              FL: Florida, GA: Georgia, ID: Idaho, IL: Illinois, IN: Indiana, KY: Kentucky, LA: Louisiana,
              MI: Michigan, NJ: New Jersey, NV: Nevada, NY: New York, OH: Ohio,
              OK: Oklahoma, OR: Oregon, TX: Texas, UT: Utah, WA: Washington,
              WI: Wisconsin, WV: West Virginia}
    where:
      State: {none_of: [DC, MA, PA]}  # one office each, with no deposits
    key: [Branch Number, year]

subject:
  key: State
  noun: state
  parent: {label: the bank, rows: {Main Office: 1}}  # that row holds the whole bank's deposits

breakdowns:
  county: {key: County, plural: counties}
  branch: {key: Branch Number, name: Branch Name, parent: county, plural: branches}

calendar: {grain: year, column: year, year_ends: 6, timezone: America/New_York, history: 6}

measures:
  deposits:
    column: thousands
    aggregate: closing
    scale: 1000
    unit: USD
    good: up
    by: [county, branch]

flags:
  outflow: {title: deposit outflow, when: growth(deposits) < -5%, label: threshold}
  behind_peers: {title: lagging growth, when: growth(deposits) < peers(-3), severity: info, label: peer floor}

ranks:
  - {measure: deposits}
  - {measure: deposits, by: growth}
