"""Bad data stops the run before anything is published, and shows sample rows."""

import pytest

ROWS = "shop,month,amount\nNorth,2026-01,10\nSouth,2026-01,20\n"
DEFINITION = """
name: test
sources:
  sales:
    file: sales.csv
    key: [shop, month]
    #more
subject: {key: shop, noun: shop}
calendar: {grain: month, column: month}
measures:
  revenue: {column: amount, aggregate: sum, unit: USD}
"""
JOIN = "join: [{source: towns, on: shop}]\n  towns: {header: [shop], key: [], rows: %s}"
EXPECT = "expect: [{type: %s, kwargs: {%s}}]"


@pytest.mark.parametrize(
    ("rows", "more", "messages"),
    [
        (
            ROWS.replace("amount", "amounts"),
            "",
            ["no column 'amount'", "measures.revenue.column", "Did you mean 'amounts'?", "North"],
        ),
        (ROWS.replace(",", ";"), "", ["separated by ';': set delimiter"]),
        (ROWS + "South,2026-01,21\n", "", ["the key (shop, month) repeats", "South  2026-01  21"]),
        (ROWS + ",2026-01,5\n", "", ["'shop' has empty cells", "2026-01  5"]),
        (ROWS + 'East,2026-01,"1,234"\nWest,2026-01,NaN\n', "", ["not plain numbers", "1,234", "NaN"]),
        (ROWS + "East,01/02/2026,5\n", "", ["cannot read '01/02/2026'", "calendar.format", "East"]),
        (ROWS.replace("2026-01", "2025"), "", ["The data is annual"]),
        ("shop,month,amount\n", "", ["has no rows"]),
        (ROWS + 'East,2026-01,"1,200"\n', "where: {amount: {min: 0}}", ["not plain numbers", "1,200"]),
        (
            "shop,month,amount\n" + "".join(f"N,2026-W{week},7\n" for week in range(14, 28)),
            "",
            ["do not combine into a month"],
        ),
        (
            "shop,month,amount,size\nNorth,2026-01,10,big\n",
            "derive: {owner: {when: {size: {min: 5}}, then: shop, otherwise: month}}",
            ["column 'size'", "not plain numbers", "big"],
        ),
        (ROWS, "duplicates: {by: shop}", ["duplicates.by needs numbers", "North"]),
        (ROWS, JOIN % "[[North]]", ["match no row there", "unmatched", "South"]),
        (ROWS, JOIN % "[[North], [North], [South]]", ["more than one row", "North"]),
        (
            ROWS,
            EXPECT % ("expect_column_values_to_be_between", "column: amount, max_value: 15"),
            ["failed", "South  2026-01  20"],
        ),
        (ROWS, EXPECT % ("expect_table_row_count_to_be_between", "min_value: 3"), ["Found 2", "North"]),
        (ROWS, EXPECT % ("expect_miracles", ""), ["sources.sales.expect: expect_miracles is not usable"]),
    ],
    ids=lambda value: value[0][:30] if isinstance(value, list) else "",
)
def test_the_run_stops(tieout, write, exported, rows, more, messages):
    write("sales.csv", rows)
    result = tieout("run", write("test.yaml", DEFINITION.replace("#more", more)), "--writer", "draft")
    assert result.status == 2
    for message in messages:
        assert message in result.err
    assert not exported()


def test_a_date_that_misses_the_declared_format_is_not_read_as_iso(tieout, write):
    write("sales.csv", "shop,month,amount\nNorth,2026-01-02,10\nNorth,2026-01-31,20\n")
    definition = DEFINITION.replace("column: month}", "column: month, format: '%Y-%d-%m', sparse: true}")
    result = tieout("run", write("test.yaml", definition), "--writer", "draft")
    assert result.status == 2
    assert "cannot read '2026-01-31" in result.err


def test_a_parent_s_rows_must_exist(tieout, write):
    write("sales.csv", ROWS)
    definition = DEFINITION.replace(
        "noun: shop", "noun: shop, parent: {label: the chain, rows: {shop: Totl}}"
    )
    result = tieout("run", write("test.yaml", definition), "--writer", "draft")
    assert result.status == 2
    assert "subject.parent.rows matches no row" in result.err
