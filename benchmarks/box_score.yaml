# One basketball game, from the two tables that accuracy_task.py makes of a RotoWire box score.
name: box-score
vocabulary: [games, basketball.yaml]

sources:
  teams: {file: teams.csv, key: [game, team]}
  players: {file: players.csv, key: [game, player]}

subject: {key: game, noun: game}

breakdowns:
  team: {key: team, article: true}
  player: {source: players, key: player, parent: team}

calendar: {grain: day, column: date, compare: []}

measures:
  score: {of: team, column: PTS, aggregate: given, unit: count, label: points, synonyms: [score]}
  wins: {of: team, column: WINS, aggregate: given, unit: count, label: season wins}
  losses: {of: team, column: LOSSES, aggregate: given, unit: count, label: season losses}
  q1:
    {of: team, column: PTS_QTR1, aggregate: given, unit: count, label: the first quarter,
     synonyms: [after one quarter, the opening quarter, the first period, the first 12 minutes]}
  q2: {of: team, column: PTS_QTR2, aggregate: given, unit: count, label: the second quarter, synonyms: [the second period]}
  q3: {of: team, column: PTS_QTR3, aggregate: given, unit: count, label: the third quarter, synonyms: [the third period]}
  q4:
    {of: team, column: PTS_QTR4, aggregate: given, unit: count, label: the fourth quarter,
     synonyms: [the final quarter, the fourth period, the final period, the final 12 minutes, the final frame]}
  half:
    {of: team, formula: q1 + q2, unit: count, label: at halftime,
     synonyms: [the first half, at the half, at the break, the first two quarters, the first 24 minutes]}
  second_half:
    {of: team, formula: q3 + q4, unit: count, label: the second half,
     synonyms: [after halftime, the final two quarters, the final 24 minutes]}
  middle: {of: team, formula: q2 + q3, unit: count, label: the second and third quarters}
  three_quarters:
    {of: team, formula: half + q3, unit: count, label: after three quarters,
     synonyms: [the end of the third quarter, the first three quarters, entering the fourth quarter]}
  overtime: {of: team, formula: score - three_quarters - q4, unit: count, label: in overtime}
  team_rebounds: {of: team, column: REB, aggregate: given, unit: count, label: rebounds, synonyms: &rebounds [boards]}
  team_assists: {of: team, column: AST, aggregate: given, unit: count, label: assists, synonyms: &assists [dimes]}
  team_turnovers: {of: team, column: TOV, aggregate: given, unit: count, good: down, label: turnovers}
  field_percent:
    {of: team, column: FG_PCT, aggregate: given, unit: percent, scale: 0.01, label: field goals,
     synonyms: &field [from the field, from the floor, shooting, FG, shots]}
  three_percent:
    {of: team, column: FG3_PCT, aggregate: given, unit: percent, scale: 0.01, label: three-pointers,
     synonyms: &three [from three-point range, from the three-point line, from long range, from deep, from distance,
                       from beyond the arc, from behind the arc, from downtown, three-point shooting, 3Pt, threes]}
  free_percent:
    {of: team, column: FT_PCT, aggregate: given, unit: percent, scale: 0.01, label: free throws,
     synonyms: &free [from the free throw line, from the line, from the charity stripe, FT]}

  started: {of: player, column: started, aggregate: given, unit: count, label: games started}
  points: {of: player, column: PTS, aggregate: given, unit: count, synonyms: [scoring]}
  rebounds: {of: player, column: REB, aggregate: given, unit: count, synonyms: *rebounds}
  offensive_rebounds: {of: player, column: OREB, aggregate: given, unit: count}
  defensive_rebounds: {of: player, column: DREB, aggregate: given, unit: count}
  assists: {of: player, column: AST, aggregate: given, unit: count, synonyms: *assists}
  steals: {of: player, column: STL, aggregate: given, unit: count}
  blocks: {of: player, column: BLK, aggregate: given, unit: count, synonyms: [blocked shots]}
  turnovers: {of: player, column: TO, aggregate: given, unit: count}
  fouls: {of: player, column: PF, aggregate: given, unit: count, synonyms: [personal fouls]}
  minutes: {of: player, column: MIN, aggregate: given, unit: count}
  field_goals: {of: player, column: FGM, aggregate: given, unit: count, out_of: field_goal_attempts, synonyms: *field}
  field_goal_attempts: {of: player, column: FGA, aggregate: given, unit: count}
  threes:
    {of: player, column: FG3M, aggregate: given, unit: count, out_of: three_attempts, label: three-pointers,
     synonyms: *three}
  three_attempts: {of: player, column: FG3A, aggregate: given, unit: count, label: three-point attempts}
  free_throws: {of: player, column: FTM, aggregate: given, unit: count, out_of: free_throw_attempts, synonyms: *free}
  free_throw_attempts: {of: player, column: FTA, aggregate: given, unit: count}

contest:
  sides: team
  score: score
  home: {venue: home}
  checkpoints: [half, three_quarters]
  segments: [q1, q2, q3, q4]
  overtime: overtime
  performance: points
  notable: {rebounds: 10, assists: 10, steals: 10, blocks: 10}
  record: [wins, losses]
  roles:
    starter: {when: started = 1, words: [starter, starters, starting lineup, started]}
    reserve: {when: started = 0, words: [bench, second unit, reserve, reserves]}
