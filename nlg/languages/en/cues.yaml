# English's grammatical words, by kind and value. A + marks a regular verb or noun.
# Words of a domain, and the verbs of change, are in the vocabulary packs.

# Parts of a figure
SCALE 12: trillion, trillions, tn, trn
SCALE 9: billion, billions, bn, bln
SCALE 6: million, millions, mn, mln, mm
SCALE 7: crore, crores
SCALE 5: lakh, lakhs
SCALE 3: thousand, thousands, 000s
SCALE 2: hundred
LETTER 9: b
LETTER 6: m
LETTER 3: k
SIGN $: $
SIGN USD: us$, us $, u.s.$, u.s. $, usd
SIGN EUR: €, eur
SIGN GBP: £, gbp
SIGN ¥: ¥
SIGN CNY: rmb, cny, cn¥
SIGN JPY: jpy, jp¥
SIGN CAD: c$, ca$, cad
SIGN AUD: a$, au$, aud
SIGN HKD: hk$, hkd
SIGN SGD: s$, sgd
SIGN NZD: nz$, nzd
SIGN BRL: r$, brl
SIGN INR: ₹, inr, rs, rs.
SIGN KRW: ₩, krw
SIGN CHF: chf
UNIT $: dollar, dollars
UNIT USD: u.s. dollars, us dollars, u.s. dollar, us dollar
UNIT CAD: canadian dollars
UNIT AUD: australian dollars
UNIT EUR: euro, euros
UNIT GBP: pounds, pounds sterling, british pounds
UNIT CNY: yuan, renminbi
UNIT JPY: yen
UNIT CHF: swiss francs
UNIT INR: rupees
UNIT cents: cent, cents
UNIT percent: >-
  %, percent, per cent, pct
UNIT points: >-
  percentage point, percentage points, percentage-point, percent points, % points, pp, ppt, ppts, of a
  percentage point
UNIT basis_points: basis point, basis points, basis-point, bps, bp
UNIT times: times, x, ×, fold, -fold
UNIT 吨: ton, tons, tonne, tonnes, metric tons, metric ton, metric tonnes
UNIT 平方米: square meters, square metres, sq m
UNIT 公里: km, kilometers, kilometres
UNIT 千克: kg, kilograms
UNIT 升: liters, litres
UNIT 百升: hectoliters, hectolitres
UNIT 桶: barrels
UNIT 千瓦时: kwh, kilowatt-hour+
UNIT mwh: megawatt-hour+, mwh
UNIT gwh: gigawatt-hour+, gwh
UNIT twh: terawatt-hour+, twh
UNIT 千瓦: kilowatt+, kw
UNIT mw: megawatt+, mw
UNIT gw: gigawatt+, gw
POINT: point, points, pts, of a point
MINUS: minus, negative
NUMBER 2: pair of, couple of, a pair of, a couple of, a brace of
NUMBER 3: a trio of, trio of
NUMBER 12: a dozen
NUMBER 6: half a dozen, a half-dozen
MULTIPLE 2: double+, twice, twofold
MULTIPLE 3: triple+, treble+, thrice, threefold
MULTIPLE 4: quadruple+, fourfold
MULTIPLE 5: fivefold, quintuple+
MULTIPLE 6: sixfold
MULTIPLE 10: tenfold
MULTIPLE 1/2: halve+
DIGITS 1: single digit, single digits, single-digit
DIGITS 2: double digit, double digits, double-digit, double-digits, double figures
DIGITS 3: triple digit, triple digits, triple-digit
UNREADABLE: dozens, hundreds, tens of, nan, null, undefined, {
HEDGE about: >-
  about, around, approximately, approx., roughly, some, circa, an estimated, estimated, ~, close to, near
HEDGE nearly: >-
  nearly, almost, just under, just below, just shy of, just short of, slightly under, slightly below, slightly
  less than, a little under, a little less than, approach+
HEDGE just_over: >-
  just over, just above, slightly over, slightly above, slightly more than, a little over, a little more than,
  barely over
HEDGE over: more than, over, greater than, in excess of, upwards of, well over, better than, >
HEDGE under: less than, fewer than, under, well under, <
HEDGE above: >-
  above, higher than, exceed+, surpass+, pass+, beyond, cross+, well above, broke, north of, tops, topped,
  topping, edged past, climbed past, rose past, went past, moved past, pushed past, broke through, breach+
HEDGE below: below, lower than, well below, short of
HEDGE at_least: at least, no less than, no fewer than, not less than, ≥
HEDGE at_most: at most, no more than, not more than, ≤
AFTER at_least: or more, or higher, or above, or greater, or better, and over, and above, plus, -plus
AFTER at_most: or less, or fewer, or lower, or below
AFTER about: or so

# Time
AGO year: >-
  year earlier, year before, year ago, year-ago, year-earlier, prior year, prior-year, previous year, last
  year, preceding year, prior fiscal year, previous fiscal year, last fiscal year, one year earlier, one year
  ago, 12 months earlier, twelve months earlier, same period last year, same quarter last year, previous
  season, same days a year earlier, same months a year earlier, same quarters a year earlier, last season
AGO quarter: >-
  quarter earlier, quarter before, quarter ago, prior quarter, previous quarter, last quarter, preceding
  quarter, same days a quarter earlier
AGO month: >-
  month earlier, month before, month ago, prior month, previous month, last month, preceding month, same days
  a month earlier
AGO week: >-
  week earlier, week before, week ago, prior week, previous week, last week, same days a week earlier
AGO day: >-
  day earlier, day before, prior day, previous day, previous trading day, prior trading day, previous session
AGO period: prior period, previous period, preceding period, previously, prior
AGO year_end: last year-end, prior year-end, previous year-end, start of the year, beginning of the year
ON year: >-
  year over year, year-over-year, year on year, year-on-year, year to year, year-to-year, yr.-to-yr., yoy,
  y/y, over the year, over-the-year, on the year, over the past year, over the last year, annually
ON quarter: >-
  quarter over quarter, quarter-over-quarter, quarter on quarter, quarter-on-quarter, qoq, q/q, over the
  quarter
ON month: >-
  month over month, month-over-month, month on month, month-on-month, m/m, over the month, over-the-month, on
  the month
ON week: week over week, week-over-week, week on week, week-on-week, over the week
ON day: day over day, day-over-day, day on day, day-on-day
ON period: sequentially, sequential
THROUGHOUT: >-
  over the period, during the period shown, in the period shown, throughout, observed period, observation
  period, period shown, period under review, given period, whole period, entire period, years shown, decade,
  in the series
LATER year: following year, next year, year later, year after
SPAN year: year, years
SPAN quarter: quarter, quarters
SPAN month: month, months
SPAN week: week, weeks
SPAN day: day, days
RECENT: last, past, latest, most recent, previous
SINCE: since
BASIS annual_rate: at an annual rate, annualized, annualised
BASIS year_to_date: for the year to date, year to date, year-to-date, ytd
FUTURE: >-
  will, 'll, expect+, forecast+, plan+ to, aim+, would, could, might, should, predict+, if, anticipate+,
  need+, projected, projecting, projects that, projection+

# What a clause does. WORD keeps a word out of the kinds after it, for labels to use.
WORD: other, current, balances, levels, numbers, volumes, outstanding
BE: >-
  is, was, are, were, be, been, being, has, have, had, having, 've, 're, stand+, stood, stay+, came in, come+
  in, reach+, hit, hits, hitting, amount+ to, report+, post+, recorded, recording, register+, saw, see, sees,
  seen, experience+, generate+, deliver+, achieve+, earn+, log+, book+, incur+, recognize+, recognise+, held,
  hold+, end+, close+, finish+, came, come+, equal+, equalled, show+, shown, made, make+, brought, bring+,
  produce+, collect+, amass+, manage+, occur+, got, took, numbered, counted, measured, valued, yield+,
  realize+, realise+, suffer+, contribute+, represent+, constitute+, give+, gave, sat, sit+, bringing,
  leaving, boast+, receive+, peg+, became, become+, mark+, accumulate+, pick+ up, rack+ up, secure+, ran,
  claim+, note+, enjoy+, equivalent to, equate+ to, read, sold, sell+, came to, come+ to, brought in, bring+
  in, settle+ for, turn+ out, serve+, handle+, carry, carried, remain, remains, remained, records, entered,
  began, started, end+ up, wound up, work+ out at, supplied, attract+
TO: to, through, until, till
FROM: from
BY: by
AT: at
OF: of
IN: in, for, on, during, within, as of, as at, across, into, via, under
VS: >-
  compared with, compared to, in comparison with, in comparison to, comparison with, versus, vs, vs., against,
  than, relative to, over, as opposed to, as many as, as much as, as large as, as high as, as big as, that of,
  the size of, same as, differ+ from, that in, that for, those of, when compared to, when compared with, as
  compared to, as compared with, as against
AS: as
AFTERWARDS: after, following
AMONG: among, amongst, out of, in terms of
BETWEEN: between
AND: and, &, as well as, along with, together with, plus, alongside, to go along with, to go with
OR: or
COMMA: which, who, that, where
BREAK: >-
  while, whilst, but, whereas, although, though, however, meanwhile, yet, then, before, when, by contrast, in
  contrast, conversely, so
WITH: >-
  with, including, include+, consisting of, consist+ of, comprising, comprise+, comprised of, of which, led
  by, namely, made up of, composed of, split between
CAUSE: >-
  due to, because, because of, driven by, attributable to, attributed to, as a result of, result+ from,
  reflect+, owing to, thanks to, offset by, offset, despite, amid, helped by, caused by, on the back of,
  related to, result of, in spite of, contributing to, which made, leading to, led to, resulting in, resulted
  in, cause+, helping, hurt by, due primarily to, due mainly to, due largely to, due in part to, attributable
  primarily to, driven primarily by, driven mainly by, driven largely by, result+ primarily from, related
  primarily to, as a consequence of, on account of, arising from, stemming from, fuelled by, fueled by,
  supported by, impacted by, affected by, benefiting from
NOT: not, n't, never, neither, nor, cannot, failed to, no longer, hardly, without, stopped, ceased
PRONOUN: it, its, they, their, them, he, his, him, she, her, this, these, those, itself, whose
FORMER 0: the former
FORMER -1: the latter
ARTICLE: a, an
CHANGE: change, changes, changed, variance, movement, difference, inc, dec, delta, chg, +/-
GROWTH: growth, growth rate, rate of growth, growth rates, pace, rate of change
COMPOUND: >-
  cagr, compound annual growth rate, compound annual rate, compound annual growth, compounded annually
MORE up: up, higher, more, greater, larger, bigger, stronger, wider, additional, extra
MORE down: down, lower, less, fewer, smaller, weaker, narrower
PAST up: >-
  above, exceed+, surpass+, ahead of, clear of, outstrip+, overtook, outnumber+, beat, over, outweigh+, more
  than, greater than, higher than, in excess of, well above, just above, slightly above, better than,
  overshot, overshoot+, overran, beyond, overtake+, overtaken, leapfrog+, outsold, outsell+, overspent,
  overspend+, dwarf+, eclipse+
PAST down: >-
  below, under, behind, trail+, lag+, short of, adrift of, less than, fewer than, lower than, well below, just
  below, slightly below, undershot, miss+, fell short of, underspent, underspend+, shy of
PACE up: accelerate+, faster, quicken+, sped up, pick+ up by, gather+ pace
PACE down: slow+, slower, decelerate+, slowdown, moderated, moderating, cooled
BETTER up: improve+, improvement+, better
BETTER down: worsen+, deteriorate+, deterioration, worse
STEADY eq: unchanged, no change, same level, stayed the same, remained the same, level with, equal to
STEADY steady: >-
  little changed, changed little, about flat, nearly unchanged, essentially unchanged, virtually unchanged,
  relatively unchanged, flat, steady, stable, consistent, in line, constant, little change, about the same,
  barely changed, barely moved, hardly changed, in line with, on a par with
SLIGHT small: slightly, slight, marginally, marginal, fractionally
SLIGHT large: sharply, sharp, steeply, dramatically
MOST up: >-
  highest, largest, biggest, greatest, most, maximum, strongest, steepest, sharpest, widest, heaviest,
  leading, main, high of, richest, wealthiest, busiest, longest, most expensive, furthest, deepest, dearest,
  priciest, costliest, tallest, hottest, warmest, wettest, oldest, loftiest, healthiest
MOST down: >-
  lowest, smallest, least, fewest, minimum, weakest, narrowest, low of, poorest, cheapest, shortest,
  shallowest, mildest, slimmest, thinnest, lightest, quietest, coldest, coolest, driest, youngest, tiniest
FASTEST up: fastest, quickest
FASTEST down: slowest
BEST up: best, meanest, tightest, stingiest
BEST down: worst, leakiest
PLACE up: top, led, leads, lead, topped, tops, champions, headed
PLACE down: bottom, last place, came last, finished last, ranked last, was last, were last, placed last
RECORD up: record, record high, record-high, all-time high, peak+, new high, highest ever
RECORD down: record low, record-low, all-time low, trough, bottomed, new low, lowest ever
RANK: rank+, place+, position, spot
FOLLOWED: followed by, follow+, next
TIED: tied, joint, jointly, level, tie, shared, the same, identical
STREAK: straight, consecutive, successive, in a row, running
ONLY: only, sole, alone, lone
EVERY: all, every, each, both, apiece, a piece
MAJORITY: most of, majority of
NONE: no, none
RESPECTIVELY: respectively, in that order
SUM: >-
  combined, combine+ for, together, between them, collectively, total, totaled, totalled, totaling, totalling,
  totals, altogether, cumulative, cumulatively, sum, in all, add+ up to, aggregate, jointly accounted for
MEAN: average+, mean
GAP: gap, spread, separate+, margin of
SHARE: >-
  share, proportion, portion, account+ for, made up, make+ up, as a percentage of, as a percent of, as a share
  of, as a % of, as a proportion of, percentage of, percent of, % of, contribution
PER: per
LIMIT: limit, threshold, ceiling
CLASS: >-
  state, states, company, companies, region, regions, country, countries, province, provinces, territory,
  territories, segment, segments, team, teams, club, clubs, side, sides, category, categories, sector,
  sectors, industry, industries, branch, branches, city, cities, county, counties, group, groups, division,
  divisions, market, markets, line, lines, item, items, area, areas, component, components, source, sources,
  unit, units, geography, geographies, nations, business, businesses, store, stores, product, products,
  jurisdictions, peers, others, players, rest, hospital, hospitals, plants, airports, schools, sites,
  departments, funds, universities, brands, districts, offices, factories, locations, channels, towns,
  subsidiaries, programs, programmes, projects, schemes, faculties, parties, routes, models, warehouses,
  outlets, shops, hotels, ports, stations, agencies, ministries, municipalities, boroughs, wards, campuses,
  clinics, platforms, tiers, cohorts, fleets, depots, mines, farms, banks, firms, economies
AWAY up: earlier, ago, before
AWAY down: later, after
PEAK: peak+, trough, bottomed
RELATIVE: percentage, in percentage terms, relative
TOWARDS up: return+ to
VAGUE: one of the
ANY: any other, any, all other, all the other, every other
ZERO over: was positive, were positive, is positive, in the black, turned positive, in positive territory
ZERO under: in the red, turned negative, in negative territory
PERIODIC year: annual, yearly, full-year, full year, per annum
PERIODIC quarter: quarterly
PERIODIC month: monthly
PERIODIC week: weekly
PERIODIC day: daily
NOW: >-
  now, today, currently, at present, this year, current year, current quarter, current period, latest year
STILL: again, still, continue+, kept, remain+, stay+, further
NEWLY: newly
BACK: back
STEADILY: steadily, consistently, continuously, uninterrupted, throughout, stay+, remain+
START: start of, beginning of, entered, began, started
REST: other, others, remaining, rest
DITTO: >-
  as did, so did, as do, so do, as does, so does, as was, so was, as were, so were, did too, followed suit,
  did the same, did likewise
EXCEPT: except, except for, excluding, apart from, other than, outside, aside from
EVERYWHERE: everywhere, across the board
MEDIAN: median
BASELINE: seasonal baseline, baseline
EFFECT rate: rate effect
EFFECT mix: mix effect
UNALLOCATED: unallocated, unallocated amount
PRESENCE new: is new, was new, are new, were new
PRESENCE gone: no longer appears, no longer appear, dropped out
ELAPSED: year gone, quarter gone, month gone, week gone
FLAG: flag
STATE new: new, is new, was new, newly raised
STATE continuing: continuing, still raised
STATE cleared: cleared
PLACES: places, spots, positions, place
CAPTION: table, figure, chart, exhibit, note, footnote, section, page, appendix
NUMBERED: no, number
PLACED 2: runner-up, runners-up
NUMBER 0: nil
OUTRUN up: outpace+, outgrew, outgrow+, outgrown
FIRST: first time
NARROWS: net, current
RANGE: range+, vary, varied, varies
TALK: takeaway+, reason+, thing+, highlight+, factor+, lesson+, caveat+, theme+, observation+
GETS: raise+
CLOSES: end+, close+, finish+
CREDIT: benefit+, credit+, recovery, recoveries, reversal+, provision+
REVERSES: overtook, overtake+, overtaken, leapfrog+, rebound+, bounce+ back
BUDGETED: overspent, overspend+, underspent, underspend+
IN_ORDER: in that order
CUMULATIVE: cumulative, cumulatively
RATIO: ratio
ALTERS: opened, closed, shut, built
OVERALL: overall
SKIP: the, 's
PLAIN: >-
  our, we, us, also, just, still, again, now, there, already, further, approximately, about, around, some,
  roughly, nearly, almost, respective, same, corresponding, comparable, comparative, period, periods, fiscal,
  annual, quarterly, monthly, full, full-year, current, amount, amounts, number, figure, figures, value,
  volume, size, sum of, worth, basis, terms, overall, net, other, such, what, here, did, does, do, able, own,
  statistic, table, data, according, season, campaign, league, time, point in time, year-end, ended, ending,
  significant, significant amount, substantial, strong, solid, modest, mere, healthy, robust, impressive,
  good, major, key, by far, far, much, well, very, absolute, rate, rates, ratio, balance, result, results,
  continue+, went, firm, bank, in turn, in fact, in addition, too, ever, out, off, distant, the same period,
  the same quarter, the same month, the same time, the same year, many, mark, barrier, single, as reported, on
  a reported basis, weight, current year, current period, current quarter, on the other hand, at the other,
  way, jr, sr, nevertheless, nonetheless, moreover, furthermore, therefore, thus, indeed, instead, likewise,
  otherwise, besides, rather, quite, somewhat, thereafter, today, afterwards, actual, sizable, sizeable,
  notable, large, small, slim, steep, gradual, count, tally, yearly, full year, per annum, weekly, daily,
  currently, at present, this year, latest year, kept, newly, back, steadily, consistently, continuously,
  uninterrupted, start of, beginning of, by comparison, in comparison, remaining, rest, even as, even though,
  even so, said, say, says, said they, said that they, say they, primarily, mainly, largely, mostly,
  principally, partly, partially, on hand, levels, balances, numbers, volumes, carrying amount, carrying
  value, outstanding, positive
