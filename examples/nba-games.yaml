# A report per regular-season game. docs/examples.md says where to get the data.
name: nba-games
title: NBA games
credit: NBA box scores, 2017-18 regular season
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

subject: {key: host, noun: game}

breakdowns:
  team: {key: teamAbbr, name: nickname, article: true}
  player: {source: players, key: PLAYER_ID, name: PLAYER_NAME, parent: team}

calendar: {grain: day, column: gmDate, timezone: America/New_York, compare: []}

measures:
  score: {of: team, column: teamPTS, aggregate: given, unit: count}
  q1: {of: team, column: teamPTS1, aggregate: given, unit: count, label: the first quarter}
  q2: {of: team, column: teamPTS2, aggregate: given, unit: count, label: the second quarter}
  q3: {of: team, column: teamPTS3, aggregate: given, unit: count, label: the third quarter}
  q4: {of: team, column: teamPTS4, aggregate: given, unit: count, label: the fourth quarter}
  ot1: {of: team, column: teamPTS5, aggregate: given, unit: count}
  ot2: {of: team, column: teamPTS6, aggregate: given, unit: count}
  ot3: {of: team, column: teamPTS7, aggregate: given, unit: count}
  ot4: {of: team, column: teamPTS8, aggregate: given, unit: count}
  half: {of: team, formula: q1 + q2, unit: count, label: at halftime, synonyms: [at the half, at the break]}
  three_quarters: {of: team, formula: half + q3, unit: count, label: after three quarters}
  overtime: {of: team, formula: ot1 + ot2 + ot3 + ot4, unit: count, label: in overtime}
  points: {of: player, column: PTS, aggregate: given, unit: count}
  rebounds: {of: player, column: REB, aggregate: given, unit: count}
  assists: {of: player, column: AST, aggregate: given, unit: count}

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
  performance: points
  notable: {rebounds: 10, assists: 10}
