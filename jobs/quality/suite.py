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
from great_expectations.expectations.registry import get_metric_kwargs
from great_expectations.validator.metric_configuration import MetricConfiguration
from pyspark.sql import Column, DataFrame
from pyspark.sql import functions as F

from jobs.quality.results import Results
from jobs.sources.columns import number_columns
from jobs.spark.columns import MARKS, NUMBER, column, number, sample_rows
from schemas.definition import Definition
from schemas.errors import DefinitionError, first_line
from schemas.source import Identity, OnFailure, Source


class _Check(NamedTuple):
    name: str
    type: str
    kwargs: dict[str, Any]
    failure: str
    on_failure: OnFailure = "stop"


def run_suite(definition: Definition, rows: DataFrame, results: Results) -> DataFrame:
    """Gives the rows, with those that are set aside marked, or stops with a sample of those that fail."""
    source = definition.sources[results.source]
    numbers = number_columns(definition, results.source)
    checks = [*_derived(source, numbers), *_own(source)]
    if not checks:
        return rows
    whole = F.struct(*(column(name) for name in rows.columns if name not in MARKS))
    # The derived checks read copies, since the user's need real numbers and any column name may occur.
    copies: dict[str, Column] = {f"_key{i}": column(key) for i, key in enumerate(source.key)}
    copies |= {f"_text{i}": column(text) for i, text in enumerate(numbers)}
    copies |= {f"_gap{i}": _gap(identity) for i, identity in enumerate(source.identities)}
    typed = {c for check in source.expect for c in check.columns if c in numbers or check.compares_numbers}
    frame = rows.withColumns(copies | {"_row": whole})
    validator = _validator(frame.withColumns({c: number(column(c)).cast("double") for c in typed}))

    expectations = [_expectation(results.source, i, check) for i, check in enumerate(checks)]
    suite = gx.ExpectationSuite(results.source, expectations)
    outcomes = validator.validate(suite, result_format="BOOLEAN_ONLY", catch_exceptions=True).results
    by_index = {outcome.expectation_config.meta["index"]: outcome for outcome in outcomes}
    failures = {}
    for i, (check, expectation) in enumerate(zip(checks, expectations, strict=True)):
        # A suite keeps only the first of two equal expectations.
        outcome = by_index.get(i) or validator.graph_validate([expectation.configuration])[0]
        heading, tolerant = f"{check.failure}.", getattr(expectation, "mostly", 1) < 1
        if outcome.success and not (tolerant and check.on_failure == "set_aside"):
            results.met(check.name)
        elif error := _error(outcome):
            failures[check.name] = f"{heading} {error}"
        elif not _is_by_row(expectation):
            found = validator.graph_validate([expectation.configuration])[0].result.get("observed_value")
            failures[check.name] = f"{heading} Found {str(found)[:300]}.\n{sample_rows(rows)}"
        elif not (count := (bad := _unexpected(validator, expectation)).count()):
            results.met(check.name)
        elif check.on_failure == "stop" or (tolerant and not outcome.success):
            sample = sample_rows(bad.orderBy("_row").select("_row.*"))
            failures[check.name] = f"{heading} Rows affected: {count:,}.\n{sample}"
        else:
            rows = rows.join(
                bad.select(F.col("_row").alias("_bad")).distinct(), whole == F.col("_bad"), "left"
            )
            detail = f"Rows affected: {count:,}."
            rows = results.set_aside(check.name, detail, rows, F.col("_bad").isNotNull()).drop("_bad")
    if failures:
        raise results.stop(failures)
    return rows


def _derived(source: Source, numbers: list[str]) -> Iterator[_Check]:
    keys = [f"_key{i}" for i in range(len(source.key))]
    for copy, key in zip(keys, source.key, strict=True):
        # A row without its key may be anybody's, so nobody can be set aside for it.
        failure = f"the key column {key!r} has empty cells"
        yield _Check(
            f"{key} is never empty", "expect_column_values_to_not_be_null", {"column": copy}, failure
        )
    if keys and not source.duplicates:
        failure = f"the key ({', '.join(source.key)}) repeats. Add to it, or add a duplicates rule"
        unique: tuple[str, dict[str, Any]] = (
            ("expect_column_values_to_be_unique", {"column": keys[0]})
            if len(keys) == 1
            else ("expect_compound_columns_to_be_unique", {"column_list": keys})
        )
        yield _Check("the key is unique", *unique, failure, source.bad_rows)
    for i, text in enumerate(numbers):
        failure = (
            f"column {text!r} has values that are not plain numbers such as -1234.5, with at most 19 digits "
            "before the point. Mend them, set the source's decimal, list signs such as $ or % under marks, "
            "or list marks for no value under missing"
        )
        plain = {"column": f"_text{i}", "regex": NUMBER}
        yield _Check(
            f"{text} holds numbers", "expect_column_values_to_match_regex", plain, failure, source.bad_rows
        )
    for i, identity in enumerate(source.identities):
        limits = {"column": f"_gap{i}", "max_value": float(identity.within), "mostly": identity.mostly}
        failure = f"rows break {identity}. Mend them, or change it under identities"
        yield _Check(
            str(identity), "expect_column_values_to_be_between", limits, failure, identity.on_failure
        )


def _own(source: Source) -> Iterator[_Check]:
    for own in source.expect:
        name = f"{own.type}({', '.join(f'{key}={value}' for key, value in own.kwargs.items())})"
        yield _Check(name, own.type, own.kwargs, f"{name} failed", own.on_failure)


def _gap(identity: Identity) -> Column:
    """How far apart the two sides are, less the error of floating point. Null if a figure is missing."""
    cells = {name: number(column(name)).cast("double") for name in identity.columns}
    terms = [*(cells[name] for name in identity.plus), *(-cells[name] for name in identity.minus)]
    worked = reduce(
        mul, (cells[name] for name in identity.times), reduce(add, terms) * float(identity.factor)
    )
    worked = reduce(F.try_divide, (cells[name] for name in identity.over), worked)
    return F.abs(cells[identity.column] - worked) - reduce(add, map(F.abs, cells.values())) * 1e-14


def _validator(frame: DataFrame) -> Any:
    os.environ.setdefault("GX_ANALYTICS_ENABLED", "false")
    context = gx.get_context(mode="ephemeral")
    context.variables.progress_bars = ProgressBarsConfig(globally=False)
    asset = context.data_sources.add_spark("snapshot", persist=False).add_dataframe_asset("rows")
    batch = asset.add_batch_definition_whole_dataframe("all")
    return context.get_validator(batch_request=batch.build_batch_request({"dataframe": frame}))


def _expectation(name: str, index: int, check: _Check) -> Any:
    try:
        made = ExpectationConfiguration(check.type, dict(check.kwargs), meta={"index": index}).to_domain_obj()
    except (GreatExpectationsError, ValueError, TypeError) as error:
        detail = " ".join(str(error.__cause__ or error).split())
        raise DefinitionError(f"sources.{name}.expect: {check.type} is not usable: {detail}") from None
    if check.on_failure == "set_aside" and not _is_by_row(made):
        raise DefinitionError(
            f"sources.{name}.expect: {check.type} judges the table as a whole, "
            "so it singles out no subject. Set on_failure: stop."
        )
    return made


def _is_by_row(expectation: Any) -> bool:
    return bool(getattr(expectation, "map_metric", None))


def _error(outcome: Any) -> str:
    info = outcome.exception_info
    messages = (each.get("exception_message") for each in (info, *info.values()) if isinstance(each, dict))
    return next((first_line(Exception(message)) for message in messages if message), "")


def _unexpected(validator: Any, expectation: Any) -> DataFrame:
    """All the rows that fail. A result lists at most 200."""
    metric = f"{expectation.map_metric}.condition"
    kwargs = get_metric_kwargs(metric, expectation.configuration)
    condition, domain, columns = validator.get_metric(
        MetricConfiguration(metric, kwargs["metric_domain_kwargs"], kwargs["metric_value_kwargs"])
    )
    rows: DataFrame = validator.execution_engine.get_domain_records({**domain, **columns})
    return rows.withColumn("_unexpected", condition).where("_unexpected")
