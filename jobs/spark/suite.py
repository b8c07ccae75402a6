"""The Great Expectations suite of one source: what the definition implies, then the user's own."""

import os
from collections.abc import Iterator
from functools import reduce
from operator import add, mul
from typing import Any, NamedTuple

import great_expectations as gx
from great_expectations.data_context.types.base import ProgressBarsConfig
from great_expectations.exceptions.exceptions import GreatExpectationsError
from great_expectations.expectations.expectation_configuration import ExpectationConfiguration
from pyspark.sql import Column, DataFrame
from pyspark.sql import functions as F

from jobs.sources.columns import number_columns
from jobs.spark.columns import NUMBER, column, number, sample_rows
from jobs.tables.table import show_rows
from schemas.definition import Definition
from schemas.errors import DataError, DefinitionError, first_line
from schemas.source import Identity

_SAMPLE_ROWS = 6


class _Check(NamedTuple):
    type: str
    kwargs: dict[str, Any]
    failure: str


def run_suite(definition: Definition, name: str, rows: DataFrame) -> int:
    """Gives the number of expectations met, or stops with sample rows of those that fail."""
    source = definition.sources[name]
    numbers = number_columns(definition, name)
    # The derived checks read copies, since the user's need real numbers and any column name may occur.
    copies: dict[str, Column] = {f"_key{i}": column(key) for i, key in enumerate(source.key)}
    copies |= {f"_text{i}": column(text) for i, text in enumerate(numbers)}
    copies |= {f"_gap{i}": _gap(identity) for i, identity in enumerate(source.identities)}
    typed = {c for check in source.expect for c in check.columns if c in numbers or check.compares_numbers}
    frame = rows.withColumns(copies).withColumns({c: number(column(c)).cast("double") for c in typed})
    checks = list(_derived(definition, name, numbers))
    checks += [_Check(own.type, own.kwargs, f"{own.type} {own.kwargs} failed") for own in source.expect]
    if not checks:
        return 0

    batch = _batch(frame)
    suite = gx.ExpectationSuite(name, [_expectation(name, i, check) for i, check in enumerate(checks)])
    results = batch.validate(suite, result_format="BOOLEAN_ONLY").results
    failed = sorted(result.expectation_config.meta["index"] for result in results if not result.success)
    if failed:
        originals = {text: f"_text{i}" for i, text in enumerate(numbers)}
        shown = {c: originals.get(c, c) for c in rows.columns if not c.startswith("_")}
        raise DataError("\n".join(_explain(name, i, checks[i], batch, frame, shown) for i in failed[:5]))
    return len(checks)


def _derived(definition: Definition, name: str, numbers: list[str]) -> Iterator[_Check]:
    source = definition.sources[name]
    keys = [f"_key{i}" for i in range(len(source.key))]
    for copy, key in zip(keys, source.key, strict=True):
        yield _Check(
            "expect_column_values_to_not_be_null", {"column": copy}, f"the key column {key!r} has empty cells"
        )
    if keys and not source.duplicates:
        failure = f"the key ({', '.join(source.key)}) repeats. Add to it, or add a duplicates rule"
        if len(keys) == 1:
            yield _Check("expect_column_values_to_be_unique", {"column": keys[0]}, failure)
        else:
            yield _Check("expect_compound_columns_to_be_unique", {"column_list": keys}, failure)
    for i, text in enumerate(numbers):
        failure = (
            f"column {text!r} has values that are not plain numbers such as -1234.5, with at most 19 digits "
            "before the point. Mend them, set the source's decimal mark, or list them under missing"
        )
        yield _Check("expect_column_values_to_match_regex", {"column": f"_text{i}", "regex": NUMBER}, failure)
    for i, identity in enumerate(source.identities):
        limits = {"max_value": float(identity.within), "mostly": identity.mostly}
        failure = f"rows break {identity}. Mend them, or change it under identities"
        yield _Check("expect_column_values_to_be_between", {"column": f"_gap{i}", **limits}, failure)


def _gap(identity: Identity) -> Column:
    """How far apart the two sides are, less the error of floating point. Null if a figure is missing."""
    cells = {name: number(column(name)).cast("double") for name in identity.columns}
    terms = [*(cells[name] for name in identity.plus), *(-cells[name] for name in identity.minus)]
    worked = reduce(
        mul, (cells[name] for name in identity.times), reduce(add, terms) * float(identity.factor)
    )
    worked = reduce(F.try_divide, (cells[name] for name in identity.over), worked)
    return F.abs(cells[identity.column] - worked) - reduce(add, map(F.abs, cells.values())) * 1e-14


def _batch(frame: DataFrame) -> Any:
    os.environ.setdefault("GX_ANALYTICS_ENABLED", "false")
    context = gx.get_context(mode="ephemeral")
    context.variables.progress_bars = ProgressBarsConfig(globally=False)
    asset = context.data_sources.add_spark("snapshot", persist=False).add_dataframe_asset("rows")
    return asset.add_batch_definition_whole_dataframe("all").get_batch({"dataframe": frame})


def _expectation(name: str, index: int, check: _Check) -> Any:
    try:
        return ExpectationConfiguration(check.type, dict(check.kwargs), meta={"index": index}).to_domain_obj()
    except (GreatExpectationsError, ValueError, TypeError) as error:
        detail = " ".join(str(error.__cause__ or error).split())
        raise DefinitionError(f"sources.{name}.expect: {check.type} is not usable: {detail}") from None


def _explain(
    name: str, index: int, check: _Check, batch: Any, frame: DataFrame, shown: dict[str, str]
) -> str:
    """Runs one failed expectation again, this time for its details."""
    result = batch.validate(
        _expectation(name, index, check),
        result_format={"result_format": "BASIC", "include_unexpected_rows": True},
    )
    details = result.result
    heading = f"Source {name}: {check.failure}."
    if unexpected := details.get("unexpected_rows"):
        rows = sorted(([row.get(c) for c in shown.values()] for row in unexpected), key=str)[:_SAMPLE_ROWS]
        return f"{heading} Rows affected: {details['unexpected_count']:,}.\n{show_rows(list(shown), rows)}"
    if "observed_value" in details:
        return f"{heading} Found {str(details['observed_value'])[:300]}.\n{sample_rows(frame)}"
    errors = (
        info.get("exception_message") for info in result.exception_info.values() if isinstance(info, dict)
    )
    return f"{heading} {first_line(Exception(next(errors, '')))}"
