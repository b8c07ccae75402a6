"""Reports on games, in both languages, from evidence built without Spark."""

import re
from collections import Counter
from datetime import date, timedelta

import pytest

from jobs.spark.matchday import side_by_side
from nlg.languages import language_of
from nlg.write.assemble import reads_back
from schemas.contest import Played, Standings
from schemas.report import lay_out
from tests import leagues
from tests.builders import Case

NBA, FOOTBALL = leagues.legends("nba-games"), leagues.legends("football-league")
SPORTS = {"basketball": (NBA, leagues.basketball), "football": (FOOTBALL, leagues.football)}


def cases(sport, language, seed, rounds, length="standard"):
    legends, play = SPORTS[sport]
    legend = legends[language].model_copy(update={"length": length})
    return [Case(legend, evidence) for evidence in leagues.season(legend, play, seed, rounds)]


def assert_reads_back(case):
    report = case.report()
    assert report.verdict.faults(report.text) == [], report.text
    for draft, span in zip(case.plan().drafts, lay_out(report.passages)[1], strict=True):
        assert reads_back(draft, span, report.verdict), report.text[span.start : span.stop]


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize("sport", SPORTS)
@pytest.mark.parametrize(("seed", "length"), [(1, "short"), (2, "standard"), (3, "long")])
def test_every_draft_reads_back_as_its_facts_and_fits_the_grammar(sport, language, seed, length):
    parsed = set()
    for case in cases(sport, language, seed, 15, length):
        assert_reads_back(case)
        for draft in case.plan().drafts:
            if draft.words and draft.template not in parsed:
                assert language_of(language).well_formed(draft.template, draft, case.legend), draft.template
                parsed.add(draft.template)
    assert parsed


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize("sport", SPORTS)
def test_no_pattern_opens_more_than_a_quarter_of_a_hundred_reports(sport, language):
    plans = [case.plan() for case in cases(sport, language, 4, 25)]
    assert len(plans) == 100
    for place in (0, 1):
        patterns = Counter(re.sub(r"\{\w+\}", "_", plan.drafts[place].template) for plan in plans)
        assert max(patterns.values()) <= 25


def test_a_longer_report_gives_more_facts():
    def facts(length):
        plans = (case.plan() for case in cases("basketball", "en", 5, 4, length))
        return sum(len(draft.facts) for plan in plans for draft in plan.drafts)

    assert facts("short") < facts("standard") < facts("long")


def test_a_comeback_leads_the_report():
    def side(quarters, **lines):
        own = {f"q{i + 1}": n for i, n in enumerate(quarters)} | {f"ot{i}": 0 for i in (1, 2, 3, 4)}
        figures = {who: dict(zip(("points", "assists"), line, strict=True)) for who, line in lines.items()}
        return own | {"score": sum(quarters)}, figures

    game = leagues.evidence(
        {
            "Warriors": side((30, 30, 30, 20), Cole=(25, 2), Dunn=(9, 1)),
            "Rockets": side((28, 27, 22, 34), Abara=(27, 11), Beck=(24, 3)),
        }
    )
    assert Case(NBA["en"], game).report().text.split("\n\n") == [
        "Rockets rally past Warriors 111-110",
        "The Rockets trailed by 13 after three quarters on September 1, 2023, "
        "then won the fourth 34-20 to squeeze past the Warriors 111-110 on the road.",
        "Abara led Houston with 27 points and 11 assists, and Beck contributed 24. "
        "Cole finished with a team-high 25 for Golden State.",
    ]
    assert Case(NBA["zh"], game).report().text.split("\n\n")[:2] == [
        "火箭111比110逆转勇士",
        "2023年9月1日，火箭三节过后落后13分，但末节打出34比20的攻势，最终客场以111比110险胜勇士。",
    ]


def matchdays(sport, language, left_out=0):
    games = cases(sport, language, 6, 8)
    days = ([case.evidence for case in games[i : i + 4]] for i in range(0, len(games), 4))
    return [Case(games[0].legend, side_by_side(day, 4 + left_out)) for day in days]


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize("sport", SPORTS)
def test_an_overview_reads_back_and_names_a_best_only_of_a_whole_day(sport, language):
    def bests(days):
        return [f for case in days for d in case.plan().drafts for f in d.facts if "best_of_day" in f.form]

    days = matchdays(sport, language)
    for case in days:
        assert_reads_back(case)
    assert bests(days)
    assert not bests(matchdays(sport, language, left_out=1))


def test_an_overview_keeps_its_games_apart():
    def game(home, scored, away, conceded):
        return leagues.evidence({home: ({"goals": scored}, {}), away: ({"goals": conceded}, {})})

    day = side_by_side([game("Arsenal", 3, "Luton", 0), game("Chelsea", 4, "Fulham", 3)], 2)
    case = Case(FOOTBALL["en"], day)
    assert case.reasons("Arsenal beat Luton 3-0, for the biggest win of the day.") == {}
    assert case.reasons("Chelsea beat Fulham 4-3, with the highest score of the day.") == {}
    assert case.reasons("Arsenal beat Fulham 3-0.") == {"Fulham": "false_statement"}
    assert not case.check("Chelsea beat Fulham 4-3, for the biggest win of the day.").ok
    assert not case.check("Arsenal beat Luton 3-0, with the highest score of the day.").ok


SCORES = {"W": (2, 0), "w": (1, 0), "D": (1, 1), "L": (0, 1), "?": (None, None)}


def league(start=leagues.START, competition="premier-league", **results):
    """Each side's results, a letter a day. The last day's game is Arsenal's 2-0 at home to Everton."""
    played = {
        name: [
            Played(day=start + timedelta(days=i), scored=SCORES[letter][0], conceded=SCORES[letter][1])
            for i, letter in enumerate(letters)
        ]
        for name, letters in results.items()
    }
    standings = Standings(
        competition=competition,
        start=start,
        games={f"team:{name}": played[name] for name in ("Arsenal", "Everton")},
        table=leagues.table(played),
        before=leagues.table({name: games[:-1] for name, games in played.items()}),
    )
    game = {"Arsenal": ({"goals": 2, "half": 1}, {}), "Everton": ({"goals": 0, "half": 0}, {})}
    return Case(FOOTBALL["en"], leagues.evidence(game, played["Arsenal"][-1].day, standings))


# Arsenal go from 13 points to 16, and pass Chelsea on 15. Everton stay on 11, ahead of Luton.
LEAGUE = league(Arsenal="WLDWWWW", Everton="LWDWDWL", Chelsea="WWWLWWL", Luton="LLLLLLD")


@pytest.mark.parametrize(
    ("true", "false"),
    [
        ("Arsenal have won four in a row.", "Arsenal have won three in a row."),
        ("Arsenal are unbeaten in five.", "Everton are unbeaten in five."),
        (
            "Arsenal ended Everton's five-match unbeaten run.",
            "Everton ended Arsenal's five-match unbeaten run.",
        ),
        ("Everton have won two of their last four.", "Everton have won three of their last four."),
        ("Arsenal went top with 16 points.", "Arsenal stayed top with 16 points."),
        ("Everton remained third.", "Everton slipped to third."),
        ("Everton are third in the table.", "Everton are bottom of the table."),
        ("Everton have 11 points from seven matches.", "Everton have 11 points from six matches."),
        ("Arsenal improved to 5-1-1.", "Arsenal fell to 5-1-1."),
        ("阿森纳取得4连胜，积16分，升至榜首。", "埃弗顿积11分，升至第3位。"),
    ],
)
def test_claims_about_the_season(true, false):
    assert LEAGUE.reasons(true) == {}
    assert "contradicted" in {claim.verdict for claim in LEAGUE.check(false).claims}


@pytest.mark.parametrize(
    "text",
    [
        "Arsenal have won four in a row at home.",
        "Arsenal have won four in a row against Everton.",
        "Arsenal are first in goals.",
        "Arsenal are 16 points clear.",
        "Arsenal had 16 points last season.",
    ],
)
def test_a_narrower_claim_does_not_pass_as_the_wider_one(text):
    assert not LEAGUE.check(text).ok


def test_sides_that_the_declared_order_leaves_level_get_no_place():
    level = {"Arsenal": "WWLW", "Everton": "LLLL", "Chelsea": "wwwL"}
    assert league(**level).check("Arsenal are top.").ok
    undeclared = league(competition="la-liga", **level)
    assert undeclared.reasons("Arsenal are top.") == {"top": "no_evidence"}
    assert "Arsenal have nine points from four matches" in undeclared.report().text


def test_an_unknown_result_leaves_out_only_what_rests_on_it():
    case = league(Arsenal="?LWWW", Everton="WWDLL")
    assert case.reasons("Arsenal have won three straight. Everton have 7 points from five matches.") == {}
    assert case.reasons("Arsenal have 9 points from five matches.").keys() == {"9", "five"}
    assert case.reasons("Everton are second.") == {"second": "no_evidence"}
    assert not league(Arsenal="L?WWW", Everton="WWDLL").check("Arsenal have won three straight.").ok


@pytest.mark.parametrize(("start", "points"), [("2023-11-12", 12), ("2023-11-13", 2), ("2024-11-13", 12)])
def test_a_deduction_counts_from_its_day_to_the_end_of_its_season(start, points):
    case = league(date.fromisoformat(start), Arsenal="LLLLW", Everton="WWWWL")
    assert case.reasons(f"Everton have {points} points from five matches.") == {}
