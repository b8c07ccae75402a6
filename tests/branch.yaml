name: branch
title: {en: Branch results, zh: 网点经营情况}
language: [en, zh]
length: long
sources:
  rows: {file: rows.csv, key: [id, desk, month]}
subject:
  key: id
  noun: {en: branch, zh: 网点}
  plural: {en: branches}
  parent: {label: {en: the whole bank, zh: 全行}}
breakdowns:
  product: {key: product, noun: {en: product, zh: 产品}}
  desk: {key: desk, parent: product, noun: {en: desk, zh: 柜组}}
calendar: {grain: month, column: month}
measures:
  fees:
    {column: fees, aggregate: sum, unit: USD, good: up, by: [product, desk], target: budget,
     label: {en: fee income, zh: 手续费收入}}
  budget: {column: budget, aggregate: sum, unit: USD, label: {en: the budget, zh: 预算}}
  loans: {column: loans, aggregate: closing, unit: USD, good: up, by: product, label: {en: loans, zh: 贷款余额}}
  arrears: {column: arrears, aggregate: closing, unit: USD, good: down, label: {en: arrears, zh: 逾期贷款}}
  late:
    {formula: arrears / loans, unit: percent, good: down, by: product,
     label: {en: the arrears ratio, zh: 逾期率}}
  profit:
    {column: profit, aggregate: sum, unit: USD, good: up, label: {en: profit, zh: 净利润},
     negative: {en: the loss, zh: 净亏损}}
  staff: {column: staff, aggregate: closing, unit: count, label: {en: headcount, zh: 员工人数}, counter: {zh: 人}}
flags:
  high_arrears: {when: late > 6%, severity: critical, title: {zh: 逾期偏高}}
  fees_slide: {when: growth(fees) < -20%, title: {zh: 收入下滑}}
  shrinking: {when: growth(loans) < 0, periods: 2, title: {zh: 贷款收缩}}
  outlier: {when: late > peers(2), label: {en: peer limit, zh: 同业上限}, title: {zh: 偏离同业}}
  strained: {when: profit < 0 and change(late) > 0.5%, label: {en: threshold, zh: 阈值}, title: {zh: 经营承压}}
ranks:
  - {measure: loans}
  - {measure: fees, by: growth}
sections:
  - [fees, profit, loans]
  - [late, staff]
