# Words for change, and for the commonest measures. Every definition has this pack.
en:
  - {sense: up, verb: [rise, rises, rose, rising], noun: rise, phrase: up}
  - {sense: up, verb: [increase, increases, increased, increasing], noun: increase}
  - {sense: up, verb: [grow, grows, grew, growing]}
  - {sense: up, verb: [climb, climbs, climbed, climbing]}
  - {sense: up, size: large, verb: [jump, jumps, jumped, jumping], noun: jump}
  - {sense: up, size: large, verb: [surge, surges, surged, surging], noun: surge}
  - {sense: up, size: small, verb: [edge up, edges up, edged up, edging up]}
  - {sense: up, gap: true, verb: [widen, widens, widened, widening]}
  - {sense: down, verb: [fall, falls, fell, falling], noun: fall, phrase: down}
  - {sense: down, verb: [decline, declines, declined, declining], noun: decline}
  - {sense: down, verb: [drop, drops, dropped, dropping], noun: drop}
  - {sense: down, verb: [decrease, decreases, decreased, decreasing], noun: decrease}
  - {sense: down, size: large, verb: [tumble, tumbles, tumbled, tumbling]}
  - {sense: down, size: large, verb: [slump, slumps, slumped, slumping], noun: slump}
  - {sense: down, size: small, verb: [slip, slips, slipped, slipping]}
  - {sense: down, size: small, verb: [dip, dips, dipped, dipping], noun: dip}
  - {sense: down, gap: true, verb: [narrow, narrows, narrowed, narrowing]}
  - {sense: swing, verb: [swing, swings, swung, swinging]}
  - {sense: swing, verb: [move, moves, moved, moving]}
  - sense: up
    also: >-
      rise+, risen, increase+, grown, gain+, advance+, expand+, expansion, add+, raise+, lift+, boost+,
      rebound+, recover+, strengthen+, tick+ up, inch+ up, move+ up, go+ up, went up, gone up,
      uptick+, upturn, uplift, upward, jump+, climb+, swell+, appreciate+, step+ up, bounce+ back, creep+ up, crept up
  - {sense: up, size: large, also: "soar+, spike+, skyrocket+, leap+, leapt, balloon+, shot up, rocket+"}
  - sense: down
    also: >-
      fall+, fallen, decline+, decrease+, drop+, reduce+, reduction+, shrink+, shrank, shrunk, contracted,
      contraction+, lose+, lost, loss, losses, shed+, cut+, slide+, slid, ease+, weaken+, retreat+, sink+,
      sank, tick+ down, inch+ down, edge+ down, edge+ lower, move+ down, go+ down, went down, gone down,
      downturn, downward, lowered, diminish+, dwindle+, soften+, erode+, recede+, dip+
  - {sense: down, size: large, also: "plunge+, plummet+, collapse+, crash+, dive+, crater+, slash+"}
  - {sense: swing, also: "turn+ to, return+ to, turn+ into"}

  - {means: total, words: "total, overall, all, aggregate, consolidated, whole, entire, grand total, subtotal"}
  - {means: total, words: "national, nationwide, nation, group total, worldwide, world"}
  - {means: actual, hints: actual}
  - {means: revenue, kind: quantity, flow: true, good: up, words: "revenue, sales, turnover, top line"}
  - {means: profit, kind: quantity, flow: true, good: up, words: "profit, income, earnings, earned, gain", negative: "loss, lost, unprofitable"}
  - {means: margin, kind: quantity, good: up, words: margin}
  - {means: cost, kind: outgoing, flow: true, good: down, words: "cost, expense, expenditure, spending, spend, spent, outlay, charge"}
  - {means: tax, kind: outgoing, flow: true, words: "tax, taxation, income tax"}
  - {means: output, flow: true, words: "output, production, produced, generation"}
  - {means: satisfaction, good: up, words: "satisfaction, satisfied"}
  - {means: efficiency, good: up, words: "efficiency, productivity"}
  - {means: occupancy, good: up, words: "occupancy, occupied, load factor"}
  - {means: price, kind: quantity, words: price}
  - {means: debt, kind: quantity, good: down, words: "debt, borrowings"}
  - {means: assets, kind: quantity, words: assets}
  - {means: liabilities, kind: quantity, good: down, words: liabilities}
  - {means: equity, kind: quantity, words: equity}
  - {means: cash, kind: quantity, words: "cash, cash and cash equivalents, cash and equivalents"}
  - {means: dividend, kind: outgoing, flow: true, words: dividend}
  - {means: backlog, kind: quantity, words: "backlog, order book"}
  - {means: exports, kind: quantity, flow: true, words: "exports, exporter", hints: "shipped, shipments, abroad"}
  - {means: imports, kind: quantity, flow: true, words: "imports, importer"}
  - {means: surplus, words: surplus, negative: deficit}
  - {means: inflow, words: "provided, generated, inflow, flow", negative: "used, outflow"}
  - means: impact
    words: impact, effect, tailwind
    negative: >-
      negative impact, negative effect, adverse impact, adverse effect, unfavorable impact, unfavourable impact,
      unfavorable effect, unfavourable effect, headwind
  - {means: orders, flow: true, words: orders}
  - {means: passengers, flow: true, words: "passengers, passenger traffic, ridership"}
  - {means: visitors, flow: true, words: "visitors, visits, footfall"}
  - {means: deliveries, flow: true, words: deliveries}
  - {means: users, words: "users, user base, audience"}
  - {means: subscribers, good: up, words: "subscribers, subscriber base"}
  - {means: respondents, words: "respondents, those surveyed, sample size"}
  - {means: churn, good: down, words: "churn, attrition"}
  - {means: complaints, good: down, words: complaints}
  - {means: defects, good: down, words: "defects, faults, errors"}
  - {means: accidents, good: down, words: "accidents, injuries, incidents"}
  - {means: waiting, good: down, words: "wait, waiting time, delay"}
  - {means: emissions, good: down, words: emissions}
  - {means: conversion, good: up, words: "conversion, converted"}
  - {means: retention, good: up, words: "retention, retained"}
  - {means: punctuality, good: up, words: "punctuality, on-time"}
  - {means: utilization, good: up, words: "utilization, utilisation"}
  - {means: votes, words: "votes, voters, ballots", hints: "support, polled, backed"}
  - {means: hired, kind: qualifier, words: "hired, recruited"}
  - {means: dismissed, kind: qualifier, words: "laid off, layoffs, dismissed, redundancies"}
  - {means: burned, kind: qualifier, words: "burned, burnt"}
  - {means: docked, kind: qualifier, words: docked}
  - {means: cancelled, kind: qualifier, words: "cancelled, canceled, cancellations"}
  - {means: adjusted, kind: qualifier, words: "adjusted, underlying, normalised, normalized"}
  - {means: organic, kind: qualifier, words: "organic, like-for-like"}
  - {means: per, kind: qualifier, words: per}
  - {means: non, kind: qualifier, words: non}
  - {means: excluding, kind: qualifier, words: "excluding, except, without, exclusive, apart from"}
  - {means: gross, kind: qualifier, words: gross}
  - {means: diluted, kind: qualifier, words: diluted}
  - {means: deferred, kind: qualifier, words: "deferred, unearned"}
  - {means: pretax, kind: qualifier, words: "pretax, pre-tax, before tax, before income tax"}
  - {means: net_debt, kind: qualifier, words: "net debt"}
  - {means: inventory, kind: quantity, words: "inventory, inventories"}
  - {means: median, kind: qualifier, words: median}
  - {means: target, kind: qualifier, words: "target, budget, plan, guidance, quota"}
  - {means: forecast, words: forecast}
  - {means: real, kind: qualifier, words: "real, inflation-adjusted"}
  - {means: won / played, words: "win rate, win percentage, winning percentage"}
  - {means: scored - conceded, words: goal difference}

zh:
  - {sense: up, phrase: 增长}
  - {sense: up, phrase: 上涨}
  - {sense: up, phrase: 上升}
  - {sense: up, phrase: 提高}
  - {sense: up, phrase: 增加}
  - {sense: down, phrase: 下降}
  - {sense: down, phrase: 下跌}
  - {sense: down, phrase: 回落}
  - {sense: down, phrase: 减少}
  - sense: up
    also: >-
      增长, 增加, 上升, 上涨, 提高, 提升, 增, 涨, 升, 回升, 攀升, 扩大, 扩张, 新增, 净增, 走高, 上行, 正增长, 抬升,
      反弹, 上扬, 递增, 增收, 上调, 上浮, 走阔, 微增, 略增, 微涨, 微升, 略升, 增产, 多支出
  - {sense: up, size: large, also: "大增, 激增, 猛增, 暴涨, 飙升, 暴增, 大涨"}
  - sense: down
    also: >-
      下降, 减少, 下跌, 降低, 下滑, 降, 跌, 减, 回落, 萎缩, 缩小, 缩减, 收窄, 收缩, 走低, 下行, 负增长, 压降, 递减,
      下调, 缩水, 微降, 略降, 微跌, 略减, 净减, 滑落, 减产, 少支出
  - {sense: down, size: large, also: "大跌, 暴跌, 锐减, 骤降, 大降, 大减, 跳水"}
  - {sense: swing, also: "由正转负, 由负转正, 扭亏为盈, 由盈转亏, 由亏转盈, 扭亏, 转亏, 转正, 转负"}

  - {means: total, words: "合计, 总计, 小计, 总额, 总量, 总数, 总, 全国, 全省, 全区, 全市, 全县, 全部, 整体, 总体"}
  - {means: revenue, kind: quantity, words: "营业收入, 营收, 收入, 销售额, 营业额, 销售收入"}
  - {means: actual, hints: "决算, 实际"}
  - {means: sold, flow: true, words: "销量, 销售量, 售出, 卖出", hints: 销售}
  - {means: profit, kind: quantity, words: "利润, 盈利, 收益, 净利, 损益", negative: "亏损, 损失, 损益"}
  - {means: cost, kind: outgoing, words: "成本, 费用, 支出, 开支"}
  - {means: price, kind: quantity, words: 价格}
  - {means: assets, kind: quantity, words: 资产}
  - {means: liabilities, kind: quantity, words: 负债}
  - {means: exports, kind: quantity, words: 出口}
  - {means: imports, kind: quantity, words: 进口}
  - {means: surplus, words: "顺差, 盈余", negative: "逆差, 赤字"}
  - {means: inflow, words: "流入, 流量净额, 净流量", negative: 流出, hints: 流量}
  - {means: output, words: 产量, hints: 生产}
  - {means: per, kind: qualifier, words: "人均, 每股, 户均, 日均, 月均"}
  - {means: non, kind: qualifier, words: 非}
  - {means: excluding, kind: qualifier, words: "扣除, 剔除, 不含, 扣非, 除外"}
  - {means: abroad, kind: qualifier, words: "海外, 境外, 国外"}
  - {means: target, kind: qualifier, words: "目标, 预算"}
  - {means: rural, kind: qualifier, words: "农村, 乡村"}
  - {means: urban, kind: qualifier, words: 城镇}
  - {means: subsidiary, kind: qualifier, words: 子公司}
  - {means: non_operating, kind: qualifier, words: 营业外}
  - {means: won / played, words: 胜率}
