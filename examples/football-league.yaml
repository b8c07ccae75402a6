# A report per Premier League or La Liga match. docs/examples.md says where to get the data.
name: football-league
title: {en: League football, zh: 足球联赛战报}
credit: football-data.co.uk
language: [en, zh]
vocabulary: [football, games]

sources:
  sides:  # a file for each league and season, and a row for each match
    file: ${TIEOUT_DATA}/tables/football_leagues/*.csv
    from_name: {league: '(.+)_\d+'}
    split:
      - columns: {team: HomeTeam, goals: FTHG, half: HTHG, shots: HS, on_target: HST, yellow: HY, red: HR}
        values: {venue: home}
      - columns: {team: AwayTeam, goals: FTAG, half: HTAG, shots: AS, on_target: AST, yellow: AY, red: AR}
        values: {venue: away}
    key: [Date, team]

subject:
  key: [league, HomeTeam]
  noun: {en: match, zh: 比赛}
  plural: {en: matches}

breakdowns:
  team: {key: team}

calendar: {grain: day, column: Date, season_starts: 8, compare: []}

measures:
  goals:
    {of: team, column: goals, aggregate: given, unit: count, label: {en: goals, zh: 进球},
     counter: {zh: 球}}
  half:
    {of: team, column: half, aggregate: given, unit: count, label: {en: at half-time, zh: 半场结束时},
     synonyms: {en: [at the break, at the interval, the first half], zh: [半场, 上半场]}}
  second_half: {of: team, formula: goals - half, unit: count, label: {en: the second half, zh: 下半场}}
  shots:
    {of: team, column: shots, aggregate: given, unit: count, label: {en: shots, zh: 射门次数},
     synonyms: {zh: [射门]}}
  on_target:
    {of: team, column: on_target, aggregate: given, unit: count, label: {en: shots on target, zh: 射正次数},
     synonyms: {zh: [射正]}}
  yellow_cards:
    {of: team, column: yellow, aggregate: given, unit: count, label: {en: yellow cards, zh: 黄牌},
     good: down, counter: {zh: 张}}
  red_cards:
    {of: team, column: red, aggregate: given, unit: count, label: {en: red cards, zh: 红牌},
     good: down, counter: {zh: 张}}

require:
  - half <= goals

contest:
  sides: team
  score: goals
  home: {venue: home}
  checkpoints: [half]
  segments: [half, second_half]
  close: 1
  wide: 4
  figures: {red_cards: {least: 1}, shots: {lead: 10}, on_target: {lead: 6}, yellow_cards: {least: 6}}
  season:
    competition: league
    points: {win: 3, draw: 1}
    order:
      premier-league: [points, difference, scored]
      la-liga: [points]  # then head-to-head results, so sides level on points get no place
    adjustments:  # the deductions of 2023-24, and Everton's appeal
      - {side: Everton, day: 2023-11-17, points: -10}
      - {side: Everton, day: 2024-02-26, points: 4}
      - {side: Nott'm Forest, day: 2024-03-18, points: -4}
      - {side: Everton, day: 2024-04-08, points: -2}
  names:
    Arsenal: {zh: 阿森纳}
    Aston Villa: {en: [Aston Villa, Villa], zh: 阿斯顿维拉}
    Bournemouth: {zh: 伯恩茅斯}
    Brentford: {zh: 布伦特福德}
    Brighton: {zh: 布莱顿}
    Burnley: {zh: 伯恩利}
    Chelsea: {zh: 切尔西}
    Crystal Palace: {en: [Crystal Palace, Palace], zh: 水晶宫}
    Everton: {zh: 埃弗顿}
    Fulham: {zh: 富勒姆}
    Ipswich: {zh: 伊普斯维奇}
    Leeds: {zh: 利兹联}
    Leicester: {zh: 莱斯特城}
    Liverpool: {zh: 利物浦}
    Luton: {zh: 卢顿}
    Man City: {en: Manchester City, zh: 曼城}
    Man United: {en: Manchester United, zh: 曼联}
    Newcastle: {zh: 纽卡斯尔}
    Nott'm Forest: {en: [Nottingham Forest, Forest], zh: 诺丁汉森林}
    Sheffield United: {zh: 谢菲尔德联}
    Southampton: {zh: 南安普顿}
    Tottenham: {en: [Tottenham, Spurs], zh: 热刺}
    West Ham: {zh: 西汉姆联}
    Wolves: {zh: 狼队}
    Alaves: {en: Alavés, zh: 阿拉维斯}
    Almeria: {en: Almería, zh: 阿尔梅里亚}
    Ath Bilbao: {en: [Athletic Bilbao, Athletic], zh: 毕尔巴鄂竞技}
    Ath Madrid: {en: [Atlético Madrid, Atlético], zh: 马德里竞技}
    Barcelona: {zh: 巴塞罗那}
    Betis: {en: [Real Betis, Betis], zh: 皇家贝蒂斯}
    Cadiz: {en: Cádiz, zh: 加的斯}
    Celta: {en: [Celta Vigo, Celta], zh: 塞尔塔}
    Elche: {zh: 埃尔切}
    Espanol: {en: Espanyol, zh: 西班牙人}
    Getafe: {zh: 赫塔费}
    Girona: {zh: 赫罗纳}
    Granada: {zh: 格拉纳达}
    Las Palmas: {zh: 拉斯帕尔马斯}
    Leganes: {en: Leganés, zh: 莱加内斯}
    Mallorca: {zh: 马略卡}
    Osasuna: {zh: 奥萨苏纳}
    Real Madrid: {zh: 皇家马德里}
    Sevilla: {zh: 塞维利亚}
    Sociedad: {en: Real Sociedad, zh: 皇家社会}
    Valencia: {zh: 瓦伦西亚}
    Valladolid: {zh: 巴拉多利德}
    Vallecano: {en: [Rayo Vallecano, Rayo], zh: 巴列卡诺}
    Villarreal: {zh: 比利亚雷亚尔}
