# A report per crude oil benchmark and trading day. docs/examples.md says where to get the data.
name: oil-daily
title: Crude oil spot prices
credit: US Energy Information Administration

sources:
  prices:
    file:
      - ${TIEOUT_DATA}/tables/market_daily/wti-daily.csv
      - ${TIEOUT_DATA}/tables/market_daily/brent-daily.csv
    from_name: {benchmark: '(.+)-daily'}
    recode:
      benchmark: {wti: WTI crude, brent: Brent crude}
    key: [benchmark, Date]

subject: {key: benchmark, noun: benchmark}

calendar:
  grain: day
  column: Date
  timezone: America/New_York
  trading_days: true
  compare: [prior, year_ago]
  history: 260  # about a year

measures:
  price:
    column: Price
    aggregate: given
    unit: USD
    counter: a barrel
    label: the spot price
    synonyms: [price]

flags:
  sharp_fall: {title: sell-off, when: growth(price) < -5%, label: lower limit}
  sharp_rise: {title: price spike, when: growth(price) > 5%, label: upper limit}
  negative_price: {title: negative price, when: price < 0, severity: critical, label: floor}  # as WTI's was on 2020-04-20
