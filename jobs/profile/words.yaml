# What headings say, beyond the vocabulary packs. Each entry is a regular expression, which is sought in a
# heading whose words have been parted by spaces. Letter case is ignored.
code: '\b(id|code|fips|key|no|nr|number|zip|zipcode|postcode|latitude|longitude|lat|lon|lng|rank)\W*$|代码|编号|序号|^#$'
dated: '\b(date|day|period|year|month|quarter|time|timestamp|fy|datum|jahr|monat)\b|[年月季]|日期|时间'
year: '\b(year|yr|fy|jahr)\b|^年[份度]?$'
month: '\b(month|monat)\b|^月份?$'
quarter: '\b(quarter|qtr|quartal)\b|^季度$'
whole_year: '^(fy|annual|full year|year|全年)$'
unit: '^(units?|unit of measure|uom|currency( code)?|ccy|单位|计量单位|币种)$'
indicator: '\b(indicator|measure|metric|variable|series|line item|kpi|scenario)\b|指标|科目'
named: '^(?:indicator|series|measure|指标) ?[:：] ?'
filler: '\b(name|code|id|abbr|abbreviation|nr|no|number|fips|title)\b\.?|名称|代码'
anonymous: '^(value|obs value|data|数值|值)?$'
total: '^((grand |sub-?)?totals?|sum|summe|(ins)?gesamt|overall|world|all( \w+s)?|合计|总计|小计|全国|全省|汇总):?$'
has_total: '\b(totals?|subtotal|insgesamt|gesamt)\b|合计|总计|小计'
trailing_total: '\W+(total|level|insgesamt)$'
never_adds: >-
  \b(rate|ratio|index|indexes|price|average|avg|mean|median|per|je|margin|share|percent|pct|chained|real|
  constant|eps|yield|max\w*|min\w*|score|rating)\b|%|/|率|均|价格|指数|比重|增速|不变价
rate: '\b(rate|margin|share|percent|pct)\b|%|率|比重'
flow: '\b(sold|units|quantity|qty|orders|visits|transactions|cogs|discounts?|appropriations?)\b|销量|数量|订单'
balance: >-
  \b(balances?|deposits|loans|assets|liabilities|equity|debt|inventory|population|headcount|employees|staff|
  labou?r force|employment|unemployment|bevölkerung)\b|余额|存款|贷款|人口|人员|库存
count: >-
  \b(units|quantity|qty|orders|visits|visitors|transactions|count|number of|anzahl|persons|people|
  labou?r force|bevölkerung)\b|人数|数量|销量|订单数
plain: '^(count|number|index|points|anzahl)$'
fraction: '^fraction$'
per: '\b(?:per|je) [^\W\d][\w ]*|/[^\W\d]\w*'
scale_words: '\b(in|of|thousands?|millions?|billions?|1,?000)\b'
thousands: '\bin 1[,. ]?000\b'
constant_prices: '\b(chained|constant|real)\b|不变价'
annual_rate: '\b(annual rates?|annuali[sz]ed|saar)\b'
year_to_date: '\b(ytd|year.to.date|cumulative)\b|累计'
target: '\b(budget(ed)?|target|plan(ned)?|quota|appropriations?)\b|预算|目标|计划'
actual: '\b(actuals?|spent|spending|expenditures?)\b|实际|决算'
remainder: '\b(profit|net|surplus|margin|variance|difference|income)\b|利润|净|差'
credit: '^(?:data source|sources?|quelle|数据来源|资料来源)\b[ :：]+'
home: '^(h|home|host|主场?)$'
away: '^(a|away|visitor|visiting|road|客场?)$'
won: '^(w|win|won|h|home|胜)$'
lost: '^(l|loss|lost|a|away|负)$'
score: '\b(score|goals|pts|points)\b|比分|得分|进球'
currency: '^(currency|ccy|币种)'
identifier: '\b(id|code|fips|key|no|nr|number)\W*$|代码|编号'
vague: '^\W*(geo|column \d+)\W*$'
secondary: '^(gross (sales|revenue)|open|high|low)\b'
