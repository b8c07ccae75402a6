"""Form and the table on real Spark, from a league small enough to work out by hand."""

MATCHES = """
league,day,home,away,scored,conceded
north,2025-05-01,Ash,Birch,0,9
north,2025-09-01,Ash,Birch,1,0
north,2025-09-01,Cedar,Dale,4,0
north,2025-09-08,Ash,Dale,1,0
north,2025-09-08,Birch,Cedar,0,2
north,2025-09-15,Cedar,Ash,0,1
north,2025-09-15,Dale,Birch,1,1
north,2025-09-22,Birch,Ash,5,0
south,2025-09-01,Elm,Fir,9,0
south,2025-09-05,Fir,Elm,0,9
south,2025-09-08,Elm,Fir,9,0
south,2025-09-10,Gum,Holly,,1
south,2025-09-12,Holly,Gum,2,1
south,2025-09-15,Fir,Elm,0,9
south,2025-09-15,Gum,Holly,0,1
"""
DEFINITION = """
name: league
vocabulary: [football, games]
sources:
  sides:
    file: matches.csv
    split:
      - {columns: {team: home, goals: scored}, values: {venue: home}}
      - {columns: {team: away, goals: conceded}, values: {venue: away}}
    key: [day, team]
subject: {key: [league, home], noun: match, plural: matches}
breakdowns:
  team: {key: team}
calendar: {grain: day, column: day, season_starts: 8, compare: []}
measures:
  goals: {of: team, column: goals, aggregate: given, unit: count}
contest:
  sides: team
  score: goals
  home: {venue: home}
  season: {competition: league, points: {win: 3, draw: 1}, order: [points, difference]}
"""


def test_a_report_sees_its_own_league_and_season_up_to_its_day(tieout, exported, write):
    write("matches.csv", MATCHES)
    run = tieout(
        "run", write("league.yaml", DEFINITION), "--date", "2025-09-15", "--writer", "draft", "--json"
    )
    assert (run.json["rejected"], run.json["skipped"]) == (0, 0)
    said = {report["subject"]: report["text"] for report in exported().values()}

    # Neither May's defeat nor next week's counts, and nor do Elm's 12 points in the other league.
    assert "Ash went top with nine points and have won three" in said["Cedar vs Ash"]
    assert "to second with six points" in said["Cedar vs Ash"]
    assert "Dale are bottom with one point" in said["Dale vs Birch"].replace("stayed", "are").replace(
        "remained", "are"
    )
    # One missing score leaves its two sides without points, and their league without places.
    assert "Elm have 12 points from four matches" in said["Fir vs Elm"]
    assert "point" not in said["Gum vs Holly"]
