# A report per regular-season game. docs/examples.md says where to get the data.
name: nba-games
title: {en: NBA games, zh: NBA战报}
credit: {en: "NBA box scores, 2017-18 regular season", zh: NBA 2017-18赛季常规赛技术统计}
language: [en, zh]
vocabulary: [games]

sources:
  sides:  # each game appears twice, once for each team
    file: ${TIEOUT_DATA}/tables/nba_2017_18/2017-18_teamBoxScore.csv
    derive:
      host: {when: {teamLoc: Home}, then: teamAbbr, otherwise: opptAbbr}  # there is no game id
    key: [gmDate, teamAbbr]
    join:
      - {source: teams, on: {teamAbbr: code}, columns: nickname}
  players:
    file: ${TIEOUT_DATA}/tables/nba_2017_18/player_game_logs_2017-18.csv
    where: {SEASON_TYPE: Regular Season}  # playoff games have no team rows
    recode:
      TEAM_ABBREVIATION: {GSW: GS, NOP: NO, NYK: NY, SAS: SA, PHX: PHO}
    key: [GAME_DATE, PLAYER_ID]
    join:
      - source: sides
        on: {GAME_DATE: gmDate, TEAM_ABBREVIATION: teamAbbr}
        columns: [gmDate, teamAbbr, host]
  teams:
    key: code
    header: [code, nickname]
    rows: [[ATL, Hawks], [BKN, Nets], [BOS, Celtics], [CHA, Hornets], [CHI, Bulls], [CLE, Cavaliers],
           [DAL, Mavericks], [DEN, Nuggets], [DET, Pistons], [GS, Warriors], [HOU, Rockets], [IND, Pacers],
           [LAC, Clippers], [LAL, Lakers], [MEM, Grizzlies], [MIA, Heat], [MIL, Bucks], [MIN, Timberwolves],
           [NO, Pelicans], [NY, Knicks], [OKC, Thunder], [ORL, Magic], [PHI, 76ers], [PHO, Suns],
           [POR, Trail Blazers], [SA, Spurs], [SAC, Kings], [TOR, Raptors], [UTA, Jazz], [WAS, Wizards]]

subject: {key: host, noun: {en: game, zh: 比赛}}

breakdowns:
  team: {key: teamAbbr, name: nickname, article: true}
  player: {source: players, key: PLAYER_ID, name: PLAYER_NAME, parent: team}

calendar: {grain: day, column: gmDate, timezone: America/New_York, season_starts: 9, compare: []}

measures:
  score:
    {of: team, column: teamPTS, aggregate: given, unit: count, label: {en: score, zh: 比分},
     counter: {zh: 分}}
  q1: {of: team, column: teamPTS1, aggregate: given, unit: count, label: {en: the first quarter, zh: 首节}}
  q2: {of: team, column: teamPTS2, aggregate: given, unit: count, label: {en: the second quarter, zh: 第二节}}
  q3: {of: team, column: teamPTS3, aggregate: given, unit: count, label: {en: the third quarter, zh: 第三节}}
  q4: {of: team, column: teamPTS4, aggregate: given, unit: count, label: {en: the fourth quarter, zh: 末节}}
  ot1: {of: team, column: teamPTS5, aggregate: given, unit: count}
  ot2: {of: team, column: teamPTS6, aggregate: given, unit: count}
  ot3: {of: team, column: teamPTS7, aggregate: given, unit: count}
  ot4: {of: team, column: teamPTS8, aggregate: given, unit: count}
  half:
    {of: team, formula: q1 + q2, unit: count, label: {en: at halftime, zh: 半场结束时},
     synonyms: {en: [at the half, at the break, the first half], zh: [半场, 上半场]}}
  three_quarters: {of: team, formula: half + q3, unit: count, label: {en: after three quarters, zh: 三节过后}}
  overtime: {of: team, formula: ot1 + ot2 + ot3 + ot4, unit: count, label: {en: in overtime, zh: 加时}}
  threes:
    {of: team, column: team3PM, aggregate: given, unit: count, label: {en: three-pointers, zh: 三分球},
     counter: {zh: 记}}
  team_rebounds: {of: team, column: teamTRB, aggregate: given, unit: count, label: {en: rebounds, zh: 篮板}}
  turnovers:
    {of: team, column: teamTO, aggregate: given, unit: count, label: {en: turnovers, zh: 失误},
     good: down, counter: {zh: 次}}
  points:
    {of: player, column: PTS, aggregate: given, unit: count, label: {en: points, zh: 得分},
     counter: {zh: 分}}
  rebounds:
    {of: player, column: REB, aggregate: given, unit: count, label: {en: rebounds, zh: 篮板},
     counter: {zh: 个}}
  assists:
    {of: player, column: AST, aggregate: given, unit: count, label: {en: assists, zh: 助攻},
     counter: {zh: 次}}
  steals:
    {of: player, column: STL, aggregate: given, unit: count, label: {en: steals, zh: 抢断},
     counter: {zh: 次}}
  blocks:
    {of: player, column: BLK, aggregate: given, unit: count, label: {en: blocks, zh: 盖帽},
     counter: {zh: 次}}

require:  # a few box scores contradict themselves
  - three_quarters + q4 + overtime = score
  - sum(points) = score

contest:
  sides: team
  score: score
  home: {teamLoc: Home}
  checkpoints: [half, three_quarters]
  segments: [q1, q2, q3, q4]
  overtime: overtime
  close: 3
  wide: 20
  comeback: 6
  figures: {threes: {least: 17}, team_rebounds: {lead: 16}, turnovers: {least: 22}}
  performance: points
  standout: 38
  notable: {rebounds: 10, assists: 10, steals: 5, blocks: 5}
  season: {run: 3}  # no places: the conferences' tie-breaks are not in the data
  names:
    Hawks: {en: [Hawks, Atlanta], zh: 老鹰}
    Nets: {en: [Nets, Brooklyn], zh: 篮网}
    Celtics: {en: [Celtics, Boston], zh: 凯尔特人}
    Hornets: {en: [Hornets, Charlotte], zh: 黄蜂}
    Bulls: {en: [Bulls, Chicago], zh: 公牛}
    Cavaliers: {en: [Cavaliers, Cleveland], zh: 骑士}
    Mavericks: {en: [Mavericks, Dallas], zh: 独行侠}
    Nuggets: {en: [Nuggets, Denver], zh: 掘金}
    Pistons: {en: [Pistons, Detroit], zh: 活塞}
    Warriors: {en: [Warriors, Golden State], zh: 勇士}
    Rockets: {en: [Rockets, Houston], zh: 火箭}
    Pacers: {en: [Pacers, Indiana], zh: 步行者}
    Clippers: {zh: 快船}
    Lakers: {zh: 湖人}
    Grizzlies: {en: [Grizzlies, Memphis], zh: 灰熊}
    Heat: {en: [Heat, Miami], zh: 热火}
    Bucks: {en: [Bucks, Milwaukee], zh: 雄鹿}
    Timberwolves: {en: [Timberwolves, Minnesota], zh: 森林狼}
    Pelicans: {en: [Pelicans, New Orleans], zh: 鹈鹕}
    Knicks: {en: [Knicks, New York], zh: 尼克斯}
    Thunder: {en: [Thunder, Oklahoma City], zh: 雷霆}
    Magic: {en: [Magic, Orlando], zh: 魔术}
    76ers: {en: [76ers, Philadelphia], zh: 76人}
    Suns: {en: [Suns, Phoenix], zh: 太阳}
    Trail Blazers: {en: [Trail Blazers, Portland], zh: 开拓者}
    Spurs: {en: [Spurs, San Antonio], zh: 马刺}
    Kings: {en: [Kings, Sacramento], zh: 国王}
    Raptors: {en: [Raptors, Toronto], zh: 猛龙}
    Jazz: {en: [Jazz, Utah], zh: 爵士}
    Wizards: {en: [Wizards, Washington], zh: 奇才}
