# A report per game, from the warehouse that `tieout demo` generates.
name: demo-league
title: League games
credit: a generated warehouse; the league and its players are fictional
schedule: 0 2 * * *
vocabulary: [games]

sources:
  sides:
    url: &warehouse sqlite:///${TIEOUT_HOME}/demo/warehouse.db
    table: team_games
    key: [game_id, team_id]
    identities:
      - {column: score, plus: [q1, q2, q3, q4, overtime], on_failure: set_aside}
    join:
      - {source: teams, on: team_id, columns: name}
  lines:
    url: *warehouse
    table: player_games
    key: [game_id, player_id]
    join:
      - {source: sides, on: [game_id, team_id], columns: day}
      - {source: players, on: player_id, columns: name}
  teams: {url: *warehouse, table: teams, key: team_id}
  players: {url: *warehouse, table: players, key: player_id}

subject: {key: game_id, noun: game}

breakdowns:
  team: {key: team_id, name: name, article: true}
  player: {source: lines, key: player_id, name: name, parent: team}

calendar: {grain: day, column: day, season_starts: 7, compare: []}

measures:
  score: {of: team, column: score, aggregate: given, unit: count}
  q1: {of: team, column: q1, aggregate: given, unit: count, label: the first quarter}
  q2: {of: team, column: q2, aggregate: given, unit: count, label: the second quarter}
  q3: {of: team, column: q3, aggregate: given, unit: count, label: the third quarter}
  q4: {of: team, column: q4, aggregate: given, unit: count, label: the fourth quarter}
  overtime: {of: team, column: overtime, aggregate: given, unit: count, label: in overtime}
  half: {of: team, formula: q1 + q2, unit: count, label: at halftime, synonyms: [at the half, at the break]}
  three_quarters: {of: team, formula: half + q3, unit: count, label: after three quarters}
  points: {of: player, column: points, aggregate: given, unit: count}
  rebounds: {of: player, column: rebounds, aggregate: given, unit: count}
  assists: {of: player, column: assists, aggregate: given, unit: count}

require:
  - sum(points) = score

contest:
  sides: team
  score: score
  home: {venue: home}
  checkpoints: [half, three_quarters]
  segments: [q1, q2, q3, q4]
  overtime: overtime
  close: 3
  wide: 20
  comeback: 6
  performance: points
  standout: 32
  notable: {rebounds: 10, assists: 10}
  season: {order: [win_share, difference]}
