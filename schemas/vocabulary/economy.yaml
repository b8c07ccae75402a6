# Other ways to say what statistical releases say.
en:
  - {means: gdp, kind: quantity, words: "GDP, gross domestic product", hints: "economy, economic, output"}
  - {means: unemployment, kind: count, good: down, words: "unemployment, jobless, joblessness, out of work"}
  - {means: employment, kind: count, words: "employment, jobs, payroll", hints: "workers, employers"}
  - means: population
    kind: count
    words: population, inhabitants, residents, populous
    hints: people, lived, living, home, persons
  - {means: women, words: "women, female"}
  - {means: men, words: "men, male"}
  - {means: wages, kind: quantity, words: "wages, pay, salary"}
  - {means: cpi, words: "consumer prices, CPI, inflation"}
  - {means: capita, words: "per capita, per head, per person, per inhabitant"}
  - {means: / population, words: "per capita, per head, per person, per inhabitant"}
  - {means: exports - imports, words: "trade balance, trade surplus", negative: trade deficit}
  - {means: exports + imports, words: "total trade, two-way trade, bilateral trade"}
  - {means: participation, words: "participation rate, labor force participation rate, labour force participation rate"}
  - {means: labor, words: "labor, labour"}
  - {means: us, words: "United States, U.S., USA"}
  - {means: uk, words: "United Kingdom, U.K., UK, Britain, British"}
  - {means: netherlands, words: "Netherlands, Dutch"}
  - {means: france, words: "France, French"}
  - {means: denmark, words: "Denmark, Danish"}

zh:
  - {means: gdp, kind: quantity, words: "地区生产总值, 国内生产总值, 生产总值, 经济总量, 经济规模", hints: 经济}
  - {means: unemployment, kind: count, words: 失业}
  - {means: employment, kind: count, words: 就业}
  - {means: population, kind: count, words: 人口, hints: 常住}
  - {means: cpi, words: "居民消费价格, 物价"}
  - {means: retail, words: "社会消费品零售总额, 社零"}
  - {means: rural, words: "乡村, 农村"}
  - {means: investment, kind: quantity, words: 投资}
  - {means: tertiary, words: "第三产业, 三产", hints: 服务业}
  - {means: / population, words: 人均}
  - {means: exports - imports, words: 顺差, negative: 逆差}
  - {means: exports + imports, words: "进出口, 贸易总额, 贸易额"}
