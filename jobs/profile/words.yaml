# What headings say, beyond the vocabulary packs. Each entry is a regular expression, which is sought in a
# heading whose words have been parted by spaces and put into English. Letter case is ignored.

# Columns that hold no figure
code: >-
  \b(id|code|fips|key|no|nr|num|number|sku|ean|zip|zipcode|postcode|phone|latitude|longitude|lat|lon|lng|rank)\W*$|
  代码|编码|编号|序号|单号|排名|#$
numbered: '^(store|branch|invoice|order|document|item|line|row|week|weekday|hour|round|matchday)$|\b(account|cost cent(er|re))$'
identifier: '\b(id|code|fips|key|no|nr|number|sku)\W*$|代码|编码|编号|单号|#$'
unit: '^(units?( name)?|unit of measure|uom|单位|计量单位)$|\b(currency( code)?|ccy)$|^币种$'
currency: '\b(currency|ccy)\b|币种'
indicator: '\b(indicator|measure|metric|variable|series|line item|kpi|scenario|element)\b|指标'

# Time
dated: '\b(date|day|period|year|month|quarter|time|timestamp|fy)\b|[年月季]|日期|时间'
year: '\b(year|yr|fy)\b|^年[份度]?$'
month: '\bmonth\b|^月份?$'
quarter: '\b(quarter|qtr)\b|^季度$'
week: '\b(week|wk|kw)\b|^周次?$'
period: '^((fiscal|posting|accounting) )?period$'
whole_year: '^(fy|annual|full year|year|total|全年|合计)$'
fiscal: '\b(fy|fiscal|financial year)|财年'
side_date: '\b(load(ed)?|updated?|modified|extracted|ingested|crawl|ship(ped)?|due|birth|opened|hired?)\b|更新'

# What rows are about, from the likeliest subject of a report to the least
own_unit: >-
  \b(region|store|shop|branch|site|plant|location|department|dept|division|office|unit|cent(er|re)|territory|
  warehouse|fund|hospital|school|hotel)s?\b|大区|区域|门店|部门|分行|支行|分公司|事业部
place: '\b(country|state|province|county|city|district|area|market|company|team)\b|地区|省|市|国家'
offering: '\b(segment|channel|category|product|brand|line|plan|account|service|sector|industry)\b|产品|品类|类别|渠道|科目'
trait: '\b(status|type|mode|card|method|sex|gender|age|band|flag|currency|description|memo|notes?|email)\b|状态|方式|性别|备注'
truth: '^(true|false|yes|no|y|n|是|否)$'
status: '\bstatus\b|状态'
owner: '\b(name|company|institution|organi[sz]ation|entity|bank)\b|名称|公司'
filler: '\b(name|code|id|key|abbr|abbreviation|nr|no|number|fips|title|dim)\b\.?|名称|代码|编号'
vague: '^\W*(column \d+|row labels|entity|行标签)?\W*$'
geographic: '^\W*(geo\w*|ref area)\b'
compass: '^((north|south)?[- ]?(east|west)?(ern)?|central|midwest|emea|apac|americas|[华东西][东南西北中部])$'
total: >-
  ^((grand |sub-?|overall )?totals?( general)?|sum|overall|world|all( \w+s)?|both sexes|合计|总计|小计|全[国省市行]|汇总):?$
has_total: '\b(totals?|subtotal)\b|合计|总计|小计|汇总'

# Names of figures
named: '^(?:indicator|series|measure|指标) ?[:：] ?'
anonymous: '^(values?|obs value|data|total|数值|值)?$'
caption: '^(?:table|tab\.|figure|表)? ?[\dA-Z]{0,2}\d(?:[-.]\d+)*[.:]? +(?=\D)|^(?:table|表) ?\d+\W*'
title_aside: >-
  \b(?:by|per|por|par|nach|as of|as at|for|from|in) .*|[,:;–] .*| - .*|^(?:daily|weekly|monthly|quarterly|annual) |
  \b(?:report|summary|overview)\b|(?:19|20)\d\d年?(?:[-–/]\d+年?)?|[各分](?:地区|省|市|县|区|门店|部门|分?公司|[分支]行)|(?:情况|统计)?表$|情况$
document: '\b(report|statement|sheet|summary|table|data|export|area|statistics)\b'
by: '\bby ([a-z]+)'
pivoted: '^(?:sum of |求和项[:：])'
label_aside: '^(number|no\.) of |\W+(total|level)$|\bin lc$'
takes_article: '^(?!the )(?:.* )?(rate|ratio|index|price|balance|budget|target|share|close|open|high|low|amount|variance)$'
abbreviation: '^(gdp|cpi|mrr|arr|eps|cogs|ebit|ebitda|npl|vat|fte|nps|roi|ctr|cpc|aov|gmv|co2)$'
headline: '\b(revenues?|sales|turnover|gdp|close|unemployment rate|mrr|amount|spend)\b|^total\b|收入|销售额|生产总值|金额'
secondary: '^(gross (sales|revenue)|open|high|low|adj)\b|\b(cost of|tax|variance|difference|change|growth)\b|同比|环比'
remainder: '\b(profit|net|surplus|margin|variance|difference|income)\b|利润|净|差'
scenario: '^(actuals?|forecast|实际)$'
variance: '\b(variance|var|difference)\b|差异'
target: '\b(budget(ed)?|target|plan(ned)?|quota|appropriations?)\b|预算|目标|计划'
actual: '\b(actuals?|spent|spending|expenditures?)\b|实际|决算'

# Whether they add up
never_adds: >-
  \b(rate|ratio|index|indexes|price|average|avg|mean|median|per|margin|share|percent|percentage|pct|chained|real|
  constant|eps|yield|max(imum)?|min(imum)?|score|rating|growth|unit cost|unique|distinct|ytd|cumulative)\b|
  %|/|率|均|价格|单价|指数|比重|占比|增速|同比|环比|不变价|累计
rate: '\b(rate|margin|share|percent|percentage|pct|growth)\b|%|率|比重|占比|增速|同比|环比'
ratio: '\bratio$'
flow: >-
  \b(sold|units|quantity|qty|orders|visits|transactions|cogs|discounts?|appropriations?|refunds?|fees?|purchases|
  payments|withdrawals|debits?|credits?|(money|paid) (in|out)|admissions|clicks|impressions|sessions|signups|
  bookings|tickets|calls|shipments|consumption|emissions|hours)\b|销量|数量|订单|客流|人次
entry: '\b(amount|amt|total)\b|金额'
balance: >-
  \b(balances?|deposits|loans|assets|liabilities|equity|debt|inventory|stock|on hand|population|headcount|
  employees|staff|labou?r force|employment|unemployment)\b|余额|存款|贷款|人口|人员|库存
movement: '\b(new|sold|added|issued|income|expenses?|costs?|change)\b|新增|发放'
annual_rate: '\b(annual rates?|annuali[sz]ed|saar)\b'
year_to_date: '\b(ytd|year.to.date|cumulative)\b|累计'

# Units
count: >-
  \b(units|quantity|qty|orders|visits|visitors|transactions|count|number of|persons|people|labou?r force|
  admissions|beds|clicks|impressions|sessions|signups|tickets|calls|users|subscribers|passengers|students)\b|
  人数|数量|销量|订单数
money: '\b(amount|total|value|budget|actual|target|plan|open|high|low|close|fee|rent|salary|mrr|arr|eps)\b|金额|目标|预算'
plain: '^(count|number|index|points|units|persons)$'
physical: >-
  ^(mm|cm|km|km[2²]|m[23²³]|ha|sq ?(ft|km|m)|kg|lbs?|t|tonnes|tons|l|lit(re|er)s|gallons|barrels|°[cf]|ppm|
  [kmgt]wh?|seconds|minutes|mins|hours|hrs|days|years|miles|人次|件|台|辆|吨|万?平方米)$
per: '\b(?:per|je) [^\W\d][\w ]*|/[^\W\d]\w*'
scale_words: '\b(in|of|thousands?|millions?|billions?|1,?000)\b'
thousands: '(?:\bin|\ben|\bx|×) ?1[,. ]?000\b(?![,. ]000)'
constant_prices: '\b(chained|constant|real)\b|不变价'
credit: '^(?:data source|sources?|quelle|fuente|fonte|数据来源|资料来源)\b[ :：]+'

# Games
home: '^(h|home|host|主场?)$'
away: '^(a|away|visitor|visiting|road|客场?)$'
won: '^(w|win|won|h|home|胜)$'
lost: '^(l|loss|lost|a|away|负)$'
score: '\b(score|goals?|pts|points|runs)\b|比分|得分|进球'
halftime: '^ht|\bht\b|\bhalf|半场'
