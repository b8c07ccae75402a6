# A bulletin in Chinese per province and year. docs/examples.md says where to get the data.
name: china-provinces
title: 分省经济年报
credit: 国家统计局分省年度数据
note: 不含香港、澳门和台湾。
language: zh
vocabulary: [economy]

sources:
  gdp:
    # The series as revised after the fifth economic census. The 1993-2017 file beside it is an older
    # vintage, whose figures differ for the same years, so it is left out rather than spliced on.
    file: ${TIEOUT_DATA}/tables/china_provinces/地区生产总值.csv
    encoding: gbk
    skip_rows: 3
    skip_footer: 2
    unpivot: {columns: '(\d{4})年', period: 年份, value: 生产总值}
    key: [地区, 年份]
    join:  # the other series start later
      - {source: population, on: [地区, 年份], columns: 人口, unmatched: keep}
      - {source: employment, on: [地区, 年份], columns: 就业人员}
      - {source: investment, on: [地区, 年份], columns: 资金增速}
  population:
    file: ${TIEOUT_DATA}/tables/china_provinces/年末常住人口.csv
    encoding: gbk
    skip_rows: 3
    skip_footer: 2
    unpivot: {columns: '(\d{4})年', period: 年份, value: 人口}
    key: [地区, 年份]
  employment:
    file: ${TIEOUT_DATA}/tables/china_provinces/城镇单位就业人员.csv
    encoding: gbk
    skip_rows: 3
    skip_footer: 4
    unpivot: {columns: '(\d{4})年', period: 年份, value: 就业人员}
    key: [地区, 年份]
  investment:
    file: ${TIEOUT_DATA}/tables/china_provinces/固定资产投资到位资金增速.csv
    encoding: gbk
    skip_rows: 3
    skip_footer: 1
    unpivot: {columns: '(\d{4})年', period: 年份, value: 资金增速}
    key: [地区, 年份]

subject: {key: 地区, noun: 省份}

calendar: {grain: year, column: 年份, timezone: Asia/Shanghai, history: 18}

measures:
  gdp:
    column: 生产总值
    aggregate: given
    scale: 100000000
    unit: CNY
    prices: current
    good: up
    importance: 3
    label: 地区生产总值
    synonyms: [GDP, 经济总量]
    note: 地区生产总值为第五次全国经济普查修订后的数据。
  gdp_per_capita:
    formula: gdp / population
    unit: CNY
    prices: current
    good: up
    label: 人均地区生产总值
    synonyms: [人均GDP]
    note: 人均地区生产总值按年末常住人口计算，与按年平均人口计算的官方数据略有差异。
  population:
    column: 人口
    aggregate: closing
    scale: 10000
    unit: count
    counter: 人
    label: 年末常住人口
    synonyms: [常住人口]
  employment:
    column: 就业人员
    aggregate: closing
    scale: 10000
    unit: count
    counter: 人
    good: up
    label: 城镇单位就业人员
    note: 城镇单位不含私营单位。
  investment_growth:
    column: 资金增速
    aggregate: given
    scale: 0.01
    unit: percent
    good: up
    importance: 0.5
    label: 固定资产投资到位资金增速
    note: 固定资产投资不含农户。

flags:
  shrinking_economy: {title: 经济总量收缩, when: growth(gdp) < 0%, severity: critical}
  job_losses: {title: 就业收缩, when: growth(employment) < -3%}

ranks:
  - {measure: gdp}
  - {measure: gdp, by: growth}
  - {measure: gdp_per_capita}

sections:
  - [gdp, gdp_per_capita]
  - [population, employment, investment_growth]
