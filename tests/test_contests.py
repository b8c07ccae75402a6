"""The checker's reading of texts about a game, through tieout.check and an ordinary definition."""

import io
from pathlib import Path

import pandas as pd
import pytest

import tieout

DEFINITION = Path(__file__).parents[1] / "benchmarks" / "box_score.yaml"
# The Kings trail 25-30 after one quarter and 51-55 at halftime, lead 81-75 after three, and win 107-99.
TEAMS = """\
team,venue,PTS,WINS,LOSSES,PTS_QTR1,PTS_QTR2,PTS_QTR3,PTS_QTR4,REB,AST,TOV,FG_PCT,FG3_PCT,FT_PCT
Brooklyn Nets,home,99,10,20,30,25,20,24,40,20,15,44,30,70
Sacramento Kings,away,107,15,14,25,26,30,26,48,25,12,50,38,80
"""
PLAYERS = """\
player,team,started,PTS,REB,OREB,DREB,AST,STL,BLK,TO,PF,MIN,FGM,FGA,FG3M,FG3A,FTM,FTA
Rudy Gay,Sacramento Kings,1,21,6,1,5,3,1,0,2,3,35,8,15,2,5,3,4
DeMarcus Cousins,Sacramento Kings,1,30,14,4,10,4,2,3,5,4,38,11,24,0,1,8,10
Omri Casspi,Sacramento Kings,0,13,4,0,4,3,0,0,1,2,22,5,9,3,6,0,0
Brook Lopez,Brooklyn Nets,1,25,9,3,6,2,0,4,3,5,36,10,20,0,0,5,6
Joe Johnson,Brooklyn Nets,1,15,3,0,3,7,1,0,2,1,33,6,14,3,7,0,0
Shane Larkin,Brooklyn Nets,0,0,1,0,1,5,2,0,1,1,18,0,6,0,1,0,0
"""
TABLES = [pd.read_csv(io.StringIO(rows)).assign(game="g", date="2016-01-05") for rows in (TEAMS, PLAYERS)]


def check(text):
    return tieout.check(text, TABLES, DEFINITION)


# Each true text is beside one that differs only in what the words under test make of it.
PAIRS = [
    # Denials
    ("The Nets did not win.", "The Kings did not win."),
    ("The Nets failed to beat the Kings.", "The Kings failed to beat the Nets."),
    ("The Nets nearly beat the Kings.", "The Kings nearly beat the Nets."),
    ("Larkin was scoreless.", "Cousins was scoreless."),
    ("Gay did not have a double-double.", "Cousins did not have a double-double."),
    # Whose result it is
    ("The Nets were beaten by the Kings.", "The Kings were beaten by the Nets."),
    ("The Nets were outrebounded 48-40.", "The Kings were outrebounded 48-40."),
    ("Gay was outscored by Cousins.", "Cousins was outscored by Gay."),
    ("Nets被Kings击败。", "Kings被Nets击败。"),
    ("The Kings handed the Nets a 107-99 loss.", "The Kings handed the Nets a win."),
    ("Cousins led the Kings past the Nets 107-99.", "Lopez led the Nets to victory."),
    ("Gay had 21 points in the Kings' 107-99 win.", "Lopez had 25 points in the Nets' 107-99 win."),
    ("Cousins scored 30 of the Kings' 107 points.", "Cousins scored 30 of the Kings' 30 points."),
    (
        "Gay and Casspi had 6 and 4 rebounds, respectively.",
        "Gay and Casspi had 4 and 6 rebounds, respectively.",
    ),
    # Misses, attempts, and what the other side did
    ("Cousins missed 13 shots and 2 free throws.", "Cousins missed 11 shots and 8 free throws."),
    ("Gay missed 7 of 15 shots.", "Gay missed 8 of 15 shots."),
    ("Gay took 15 shots and made 2 threes.", "Gay took 8 shots."),
    ("Gay attempted 5 threes.", "Gay attempted 2 threes."),
    ("Gay scored 21 points on 15 shots.", "Gay scored 21 points on 8 shots."),
    ("The Kings forced 15 turnovers.", "The Kings forced 12 turnovers."),
    ("The Kings gave up 99 points and scored 107.", "The Kings gave up 107 points."),
    ("The Nets were held to 44 percent shooting.", "The Nets were held to 50 percent shooting."),
    (
        "The Kings' opponents shot 44 percent from the field.",
        "The Kings' opponents shot 50 percent from the field.",
    ),
    # Comparisons
    ("Cousins outscored Gay.", "Gay outscored Cousins."),
    ("Cousins outscored Gay 30-21.", "Cousins outscored Gay 30-13."),
    ("Cousins scored more points than Gay.", "Gay scored more points than Cousins."),
    ("Cousins scored 9 more points than Gay.", "Cousins scored 30 more points than Gay."),
    ("Gay had 8 points more than Casspi.", "Gay had 21 points more than Casspi."),
    ("Gay had 8 fewer rebounds than Cousins.", "Gay had 6 fewer rebounds than Cousins."),
    ("The Kings had more rebounds than the Nets.", "The Nets had more rebounds than the Kings."),
    ("The Kings shot better than the Nets.", "The Nets shot better than the Kings."),
    ("The Nets had fewer assists.", "The Kings had fewer assists."),
    ("The Kings outrebounded the Nets 48-40.", "The Kings outrebounded the Nets 107-99."),
    ("Gay had 3 assists, as did Casspi.", "Gay scored 21 points, as did Casspi."),
    ("Gay had 3 assists. Casspi matched him.", "Gay scored 21 points. Casspi matched him."),
    ("Cousins比Gay多得9分。", "Cousins比Gay多得30分。"),
    # Stages
    ("The Kings scored 30 in the third quarter.", "The Kings scored 107 in the third quarter."),
    (
        "In the first quarter, the Kings scored 25 points.",
        "In the first quarter, the Kings scored 107 points.",
    ),
    ("At halftime, the Nets led by 4 at halftime.", "At halftime, the Kings led by 4 at halftime."),
    (
        "After three quarters, the Kings led by 6, and won the fourth quarter 26-24.",
        "After three quarters, the Nets led by 6, but lost the fourth quarter 26-24.",
    ),
    (
        "The Kings trailed by 4 at halftime, then won the third 30-20 to beat the Nets 107-99.",
        "The Kings trailed by 4 at halftime, then won the second 30-20 to beat the Nets 107-99.",
    ),
    ("The Kings did not win every quarter.", "The Kings won every quarter."),
    # Who and where
    ("Gay started and scored 21 points.", "Casspi started and scored 13 points."),
    ("The Kings won 107-99 in Brooklyn.", "The Kings won 107-99 in Sacramento."),
    ("Lopez scored 25 points in a losing effort.", "Cousins scored 30 points in a losing effort."),
    ("The Nets suffered a 107-99 defeat.", "The Kings suffered a 107-99 defeat."),
    ("The Kings rallied past the Nets.", "The Nets rallied past the Kings."),
    ("The teams combined for 206 points.", "Both teams scored 107 points."),
    ("Sacramento's Rudy Gay scored 21 points.", "Brooklyn's Rudy Gay scored 21 points."),
    ("Cousins scored 30. Gay was next with 21.", "Cousins scored 30. Casspi was next with 13."),
    (
        "The Nets struggled from long range, where they shot just 30 percent.",
        "The Nets struggled from long range, where they shot just 44 percent.",
    ),
]


@pytest.mark.parametrize(("true", "false"), PAIRS)
def test_the_words_around_a_figure_change_the_claim(true, false):
    verdict = check(true)
    assert verdict.claims
    assert verdict.ok, verdict.faults(true)
    assert "contradicted" in {claim.verdict for claim in check(false).claims}


@pytest.mark.parametrize(
    "text",
    [
        "Cousins scored 30 points in the paint.",
        "Cousins scored 30 points from the free throw line.",
        "In the first quarter, Cousins scored 30 points.",
        "The Kings had 30 rebounds in the third quarter.",
        "The Kings scored 107 points per quarter.",
        "Gay drew 3 fouls.",
        "Gay forced 2 turnovers.",
        "Gay scored 21 points. Another starter scored 21 points.",
        "Gay scored 21 points. The rookie added 21 points.",
        "Gay scored 21 points and the rookie added 21 points.",
        "Gay得到21分。库里得到21分。",
        "Gay scored 21 points. Suns beat the Nets.",
        "Cousins' backup scored 30 points.",
        "The Kings' bench scored 107 points.",
        "The Kings got 107 points from their bench.",
        "Gay assisted on 21 points.",
        "Gay scored the last 21 points.",
        "Gay could have scored 21 points.",
        "The Nets should have lost.",
        "Cousins did not play.",
        "The Nets played without Brook Lopez.",
        "The Kings led wire to wire.",
        "The Kings never trailed.",
        "The Kings led throughout the second half.",
        "The Kings have won five straight.",
        "The Kings won 107-99 for their third straight win.",
        "The Kings won, as did the Nets.",
    ],
)
def test_what_one_box_score_cannot_show_is_refused(text):
    assert not check(text).ok


@pytest.mark.parametrize(
    ("text", "word"),
    [
        ("The Kings led.", "led"),
        ("The Kings won again.", "again"),
        ("Gay scored 21 points, and Casspi too.", "Casspi"),
        ("The Kings won 107-99, their biggest margin.", "biggest"),
        ("The Kings had a double-double and 107 points.", "double-double"),
        ("Gay scored 21 points in the rebounds.", "rebounds"),
    ],
)
def test_a_known_word_that_no_claim_uses_is_unread(text, word):
    assert word in [text[span.start : span.end] for span in check(text).unread]


def test_a_record_limits_what_can_be_said_of_other_games():
    assert [claim.verdict for claim in check("The Nets have 8 wins in 25 games.").claims] == ["unsupported"]
    assert check("The Nets have 12 wins in 25 games.").claims[0].verdict == "contradicted"


@pytest.mark.parametrize(
    ("text", "right"),
    [
        ("Casspi had 30 points, 14 rebounds and 4 assists.", "DeMarcus Cousins"),
        ("Larkin had 9 points, 2 blocks and 3 free throws.", None),
    ],
)
def test_a_whole_line_of_wrong_figures_is_one_wrong_name(text, right):
    (fault,) = check(text).claims
    assert (fault.reason, fault.expected or None) == ("wrong_subject", right)
