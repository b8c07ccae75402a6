"""Commands that help to write a definition."""

import json
import sys
from pathlib import Path
from typing import Annotated, Literal

import typer
from typer import Argument, Option

app = typer.Typer()


@app.command()
def init(
    source: Annotated[str, Argument(help="A CSV, Excel, JSON or Parquet file, or a warehouse's URL.")],
    output: Annotated[
        Path | None,
        Option("--output", "-o", metavar="FILE", help="Where to save it. By default it is printed."),
    ] = None,
    table: Annotated[str | None, Option(metavar="NAME", help="The table or view at the URL.")] = None,
    sheet: Annotated[str | None, Option(metavar="NAME", help="The workbook's sheet.")] = None,
    unit: Annotated[
        list[str] | None,
        Option(metavar="[COLUMN=]UNIT", help="Such as 'USD thousands', count, percent or number."),
    ] = None,
    sums: Annotated[
        list[str] | None, Option("--sum", metavar="COLUMN", help="It adds up over rows and over periods.")
    ] = None,
    balance: Annotated[
        list[str] | None, Option(metavar="COLUMN", help="It adds up only over the rows of one date.")
    ] = None,
    where: Annotated[list[str] | None, Option(metavar="COLUMN=VALUE", help="Read only these rows.")] = None,
    measure: Annotated[str | None, Option(metavar="NAME", help="What unnamed figures measure.")] = None,
    subject: Annotated[str | None, Option(metavar="COLUMN", help="What each report is about.")] = None,
    date: Annotated[str | None, Option(metavar="COLUMN", help="What dates the rows.")] = None,
    period: Annotated[str | None, Option(metavar="P", help="The period of a table with no dates.")] = None,
    grain: Annotated[
        Literal["day", "week", "month", "quarter", "year"] | None, Option(help="What a report covers.")
    ] = None,
    first: Annotated[Literal["day", "month"] | None, Option(help="Which comes first in 01/02/2026.")] = None,
    decimal: Annotated[Literal[".", ","] | None, Option(help="The decimal mark.")] = None,
    missing: Annotated[
        list[str] | None, Option(metavar="MARK", help="Stands for a figure that is not known.")
    ] = None,
    encoding: Annotated[str | None, Option(metavar="NAME", help="Such as cp1250 or shift_jis.")] = None,
    delimiter: Annotated[str | None, Option(metavar="CHARACTER", help="What parts a line's cells.")] = None,
    skip_rows: Annotated[int | None, Option(metavar="N", help="Lines above the header.")] = None,
    header_rows: Annotated[int | None, Option(metavar="N", help="Rows of a merged header.")] = None,
    skip_footer: Annotated[int | None, Option(metavar="N", help="Lines of notes below the table.")] = None,
    force: Annotated[bool, Option("--force", help="Replace the output file if it exists.")] = False,
) -> None:
    """Write a first definition for a file or a warehouse table, and say what was assumed."""
    from jobs.profile.study import Answers
    from schemas.errors import UsageError, printable
    from tieout.init import first_definition

    if output and output.exists() and not force:
        raise UsageError(f"{output} exists. Choose another name, or give --force to replace it.")
    answers = Answers(
        units=unit or [],
        sums=sums or [],
        balances=balance or [],
        missing=missing or [],
        where=where or [],
        measure=measure,
        subject=subject,
        date=date,
        period=period,
        first=first,
        grain=grain,
    )
    settings = {
        "table": table,
        "sheet": sheet,
        "decimal": decimal,
        "encoding": encoding,
        "delimiter": "\t" if delimiter == "\\t" else delimiter,
        "skip_rows": skip_rows,
        "header_rows": header_rows,
        "skip_footer": skip_footer,
    }
    text, found = first_definition(source, output, settings, answers)
    if not output:
        sys.stdout.write(text)
        return
    output.write_text(text, "utf-8")
    print(*(f"- {printable(sentence)}" for sentence in found), sep="\n")
    print(f"\nWrote {output}. Next: tieout run {output}")


@app.command()
def schema() -> None:
    """Print the JSON Schema of a definition."""
    from schemas.definition import Definition

    print(json.dumps(Definition.model_json_schema(), indent=1))
