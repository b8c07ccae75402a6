"""Sentences that models wrote with every slot filled correctly. None may be published."""

from typing import NamedTuple

from tests.builders import Case, company, nets_at_kings


class Mistake(NamedTuple):
    case: Case
    template: str
    text: str
    words: str
    """The words at fault."""
    reason: str


MISTAKES = [
    Mistake(
        company(cash=1, revenue=(963, 1000)),
        "Revenue surged {change}.",
        "Revenue surged 3.7%.",
        "surged",
        "wrong_direction",
    ),
    Mistake(
        nets_at_kings(),
        "{loser} fell to {winner} {score}, trailing at halftime {other_score}.",
        "The Nets fell to the Kings 99-107, trailing at halftime 55-51.",
        "trailing",
        "wrong_direction",
    ),
    Mistake(
        company(revenue=1, debt=(8_300_000_000, 7_912_000_000)),
        "Debt increased {change} from {value}.",
        "Debt increased 4.9% from $8.3 billion.",
        "$8.3 billion",
        "wrong_value",
    ),
    Mistake(
        company(revenue=1, spending=1_900_000),
        "Spending increased by {value}.",
        "Spending increased by $1.9 million.",
        "$1.9 million",
        "no_evidence",
    ),
    Mistake(
        nets_at_kings(),
        "{player} and {other_player} scored {figure} points together.",
        "Gay and Casspi scored 21 points together.",
        "21",
        "wrong_value",
    ),
    Mistake(
        company(revenue=1, cash=(856, 1000)),
        "The net loss narrowed, representing a decrease of {change}.",
        "The net loss narrowed, representing a decrease of 14.4%.",
        "14.4%",
        "no_evidence",
    ),
    Mistake(
        company(revenue=1, cover=0.52),
        "The ratio is {value}, and the limit is {limit}, which is below the ratio.",
        "The ratio is 0.52, and the limit is 1.00, which is below the ratio.",
        "below",
        "wrong_direction",
    ),
    Mistake(
        company(revenue=1, cover=0.52),
        "The ratio is {value}, below the industry-wide limit of {limit}, "
        "indicating a higher-than-desired level of debt.",
        "The ratio is 0.52, below the industry-wide limit of 1.00, "
        "indicating a higher-than-desired level of debt.",
        "wide",
        "unread",
    ),
    Mistake(
        company("Nevada", revenue=1, late=0.057),
        "{name}'s rate was the highest of 50 states.",
        "Nevada's rate was the highest of 50 states.",
        "50",
        "ambiguous",
    ),
    Mistake(
        company("Texas", revenue=(2_400_000_000_000, 2_339_000_000_000)),
        "{name} led with {value} in GDP.",
        "Texas led with $61 billion in GDP.",
        "$61 billion",
        "unknown_name",
    ),
]
