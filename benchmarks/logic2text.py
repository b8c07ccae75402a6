"""The share of Logic2Text's forms that execute to true: python -m benchmarks.logic2text [SPLIT...]"""

import sys
from collections import Counter

from benchmarks.data import examples_of
from nlg.logic.text_table import Text, TextTable
from schemas.fact import Form, parse_form

_LOOSE = 0.15


def failure(table: TextTable, form: Form) -> str:
    """The kind of the first part that does not hold."""
    if form.op == "and":
        return next(failure(table, p) for p in form.args if isinstance(p, Form) and not table.evaluate(p))
    if table.evaluate(form) is None:
        return "no such row, column or number"
    if form.op.startswith("most_"):
        return "'most' is half or fewer"
    if form.op.startswith("all_") or form.op == "only":
        return "'all' or 'only' has exceptions"
    first = form.args[0].op if isinstance(form.args[0], Form) else ""
    if first == "count":
        return "another count"
    if form.op == "round_eq":
        found, said = map(table.number, form.args)
        near = found is not None and said is not None and abs(found - said) <= _LOOSE * abs(found)
        return "within 15%, but not honestly rounded" if near else "another sum or mean"
    said = table.evaluate(form.args[1])
    if first == "diff" and isinstance(said, Text):
        return "another difference, or one in units of time"
    return "another value or order"


def main(splits: list[str]) -> None:
    for split in splits:
        outcomes: Counter[str] = Counter()
        for example in filter(lambda example: example["table_cont"], examples_of("logic2text", split)):
            table = TextTable(example["table_header"], example["table_cont"])
            try:
                form = parse_form(example["logic_str"])
                outcomes["true" if table.evaluate(form) else failure(table, form)] += 1
            except (ValueError, TypeError):
                outcomes["not in the notation"] += 1
        total = outcomes.total()
        print(f"{split}: {outcomes.pop('true', 0) / total:.1%} of {total:,} forms are true. The rest:")
        for kind, count in outcomes.most_common():
            print(f"  {count:4}  {kind}")


if __name__ == "__main__":
    main(sys.argv[1:] or ["valid", "test"])
