import json
from pathlib import Path

import jsonschema
import pytest
import sqlalchemy as sa
import yaml

from jobs.settings import load_settings
from schemas.errors import DefinitionError
from schemas.load import DEMO_DEFINITIONS, _Loader, definitions_in, load_definition

ROOT = Path(__file__).parent.parent
SCHEMA = json.loads((ROOT / "docs/definition.schema.json").read_text())
VALID = """\
name: shop
sources:
  sales: {file: sales.csv, key: [shop, day]}
subject: {key: shop, noun: shop}
calendar: {grain: month, column: day}
measures:
  revenue: {column: amount, aggregate: sum, unit: USD}
  visits: {column: visits, aggregate: sum, unit: count}
  basket: {formula: revenue / visits, unit: USD}
flags:
  quiet: {when: visits < 10}
breakdowns:
  aisle: {key: aisle}
  shelf: {key: shelf, parent: aisle}
  item: {key: item}
"""


def test_the_published_schema_is_current(tieout):
    assert tieout("schema").json == SCHEMA, "Run make schema."


@pytest.mark.parametrize(
    "path", [*DEMO_DEFINITIONS.glob("*.yaml"), *ROOT.glob("examples/*.yaml")], ids=lambda p: p.stem
)
def test_shipped_definitions_load_and_fit_the_schema(path):
    assert load_definition(path).definition.name == path.stem
    jsonschema.validate(yaml.load(path.read_text(), _Loader), SCHEMA)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (
            "aggregate: sum, unit: USD",
            "agregate: sum, unit: USD",
            ":7: measures.revenue.agregate: No such field. Did you mean 'aggregate'?",
        ),
        ("grain: month", "grain: monthly", ":5: calendar.grain: Input should be 'day', 'week', 'month'"),
        (", noun: shop", "", ":4: subject.noun: This field is required."),
        (
            "unit: count",
            "unit: dollars",
            ":8: measures.visits.unit: 'dollars' is not allowed. Use a currency code",
        ),
        ("unit: count", "unit: percent", "do not add up"),
        ("unit: count", "unit: count, basis: annual_rate", "do not add up"),
        ("unit: count", "unit: count, label: revenue", "'revenue' also names revenue"),
        (
            "revenue / visits",
            "revenu / visits",
            "measures.basket.formula: 'revenu' is not a measure of the subject. Did you mean 'revenue'?",
        ),
        ("revenue / visits", "basket * 2", "basket -> basket"),
        ("revenue / visits", "'open(visits)'", "Cannot read 'open(visits)'"),
        ("visits < 10", "visits", ":11: flags.quiet.when: Compare a measure"),
        ("column: day", "column: day, timezone: Mars", "'Mars' is not a time zone"),
        ("file: sales.csv", "url: 'postgresql://me:secret@db/x', table: t", "Put it in the environment"),
        ("name: shop", "name: shop\nname: again", ":2: not valid YAML: 'name' is given twice"),
        (
            "file: sales.csv",
            "url: 'postgresql://db/x?password=secret', table: t",
            "Put it in the environment",
        ),
        ("day]}", "day], duplicates: {by: load}, where: {state: paid}}", "Set duplicates.settle"),
        (
            "aggregate: sum, unit: USD",
            "aggregate: given, basis: year_to_date, unit: USD",
            "Its inputs differ in basis",
        ),
        ("unit: USD}", "unit: USD, by: till}", "revenue.by: 'till' is not a breakdown"),
        ("sum, unit: USD}", "given, unit: USD, by: till}", "revenue is given as it is, so it has no parts"),
        ("sum, unit: USD}", "sum, unit: USD, by: [aisle, item]}", "Set breakdowns.item.parent: aisle."),
        ("sum, unit: USD}", "sum, unit: USD, by: shelf}", "put aisle first"),
        ("aisle: {key: aisle}", "aisle: {key: aisle, parent: shelf}", "These depend on each other"),
        ("item: {key: item}", "peer: {key: item}", "breakdowns.peer: Choose another name."),
        (
            "item: {key: item}",
            "item: {key: item, source: other, total: {item: All}}",
            "needs the subject's source",
        ),
        ("sum, unit: USD}", "sum, unit: USD, target: budget}", "revenue.target: 'budget' is not a measure"),
        ("sum, unit: USD}", "sum, unit: USD, target: revenue}", "cannot be its own target"),
        ("sum, unit: USD}", "sum, unit: USD, target: visits}", "The unit of visits is count, not USD."),
        ("noun: shop", "noun: shop, parent: {name: chain}", "Give a label for one whole, or a key"),
        (
            "shop}\ncalendar: {",
            "shop, parent: {label: the chain}}\ncalendar: {label: [fiscal], ",
            "subject.parent: Subjects with their own periods share no parent.",
        ),
        ("column: day", "column: day, trading_days: true", "trading_days: This is for daily reports."),
        ("grain: month", "grain: day, to_date: true", "to_date: A day is only reported on whole."),
        (
            "name: shop",
            "name: shop\nlanguage: [en, zh]",
            "measures.visits.label: Reports in zh need this too.",
        ),
        ("noun: shop", "noun: {zh: 门店}", "subject.noun: Reports in en need this too."),
        ("name: shop", "name: ../shop", "Use lower-case letters"),
        ("name: shop", "name: shop\nvocabulary: [game]", "Did you mean 'games'?"),
        ("name: shop", "name: [shop", "not valid YAML"),
        (VALID, "", "the file: Write this as fields"),
    ],
)
def test_a_mistake_names_the_file_the_field_and_the_fix(write, old, new, message):
    path = write("shop.yaml", VALID.replace(old, new) or "\n#")
    with pytest.raises(DefinitionError) as raised:
        load_definition(path)
    assert str(raised.value).startswith(str(path))
    assert message in str(raised.value)
    assert "secret" not in str(raised.value)


@pytest.mark.parametrize(
    ("compare", "message"), [("[]", "A change needs an earlier period"), ("[prior]", "Put year_ago first")]
)
def test_a_flag_on_a_change_needs_a_base_that_compares(write, compare, message):
    text = VALID.replace("visits < 10", "growth(visits) < 0").replace("day}", f"day, compare: {compare}}}")
    with pytest.raises(DefinitionError, match=message):
        load_definition(write("shop.yaml", text.replace("sum", "given, basis: year_to_date")))


@pytest.mark.parametrize("words", ["branch branches", "county counties", "day days", "门店 门店"])
def test_a_noun_has_a_regular_plural_by_default(write, words):
    one, many = words.split()
    assert (
        load_definition(write("shop.yaml", VALID.replace("noun: shop", f"noun: {one}"))).legend.plural == many
    )


def test_codes_stay_as_they_were_typed(write):
    path = write(
        "shop.yaml", VALID.replace("key: [shop, day]", "key: [], where: {code: [NO, 01000, 1.10, on]}")
    )
    assert load_definition(path).definition.sources["sales"].where["code"].one_of == [
        "NO",
        "01000",
        "1.10",
        "on",
    ]


def test_a_user_s_pack_comes_before_the_built_in_words(write):
    write("house.yaml", "en:\n  - {sense: up, verb: [advance, advances, advanced, advancing]}")
    legend = load_definition(write("shop.yaml", VALID + "vocabulary: [house.yaml]")).legend
    assert legend.terms[0].verb[2] == "advanced"
    assert [path.name for path in definitions_in(write("shop.yaml", VALID).parent)] == ["shop.yaml"]


def test_a_formula_takes_the_basis_of_its_inputs(write):
    path = write("shop.yaml", VALID.replace("aggregate: sum", "aggregate: given, basis: year_to_date"))
    assert load_definition(path).legend.measures["basket"].basis == "year_to_date"


def test_a_balance_needs_the_date_in_its_key(write):
    with pytest.raises(DefinitionError, match="Put 'day' in its source's key"):
        load_definition(write("shop.yaml", VALID.replace("[shop, day]", "id").replace("sum", "closing")))


def test_a_password_from_the_environment_may_hold_any_character(monkeypatch):
    monkeypatch.setenv("PASSWORD", "p@ss/w:rd")
    assert sa.make_url(load_settings().expand("postgresql://me:${PASSWORD}@db/x")).password == "p@ss/w:rd"


def test_only_what_shapes_the_content_changes_the_legend(write):
    def hashed(text):
        return load_definition(write("shop.yaml", text)).legend.hash

    assert hashed(VALID) == hashed(VALID.replace("sales.csv", "moved.csv") + "schedule: 0 3 * * *")
    assert hashed(VALID) != hashed(VALID.replace("< 10", "< 11"))
