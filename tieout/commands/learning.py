"""Commands that learn a house style, and score texts."""

import json
from pathlib import Path
from typing import Annotated, get_args

import typer
from typer import Argument, Option

from tieout.commands.options import Json

app = typer.Typer()


@app.command()
def learn(
    definition: Annotated[Path, Argument(help="A definition's YAML file.")],
    reports: Annotated[Path, Argument(help="A folder of .txt, .md or .docx reports, or one to write like.")],
    output: Annotated[
        Path | None,
        Option("--output", "-o", metavar="FOLDER", help="By default NAME-style, beside the definition."),
    ] = None,
    only: Annotated[
        list[str] | None, Option(metavar="PART", help="selector, writer, editor or like. May be repeated.")
    ] = None,
    first: Annotated[str | None, Option("--from", metavar="P", help="The first period to look in.")] = None,
    last: Annotated[str | None, Option("--to", metavar="P", help="The last period to look in.")] = None,
    model: Annotated[
        str | None, Option(metavar="NAME", help="The model that the writer's adapter is for.")
    ] = None,
    encoder: Annotated[
        str | None, Option(metavar="NAME", help="The masked language model for the editor.")
    ] = None,
    pairs: Annotated[
        Path | None,
        Option(metavar="FILE", help="More for the editor: lines of a sentence, a tab and its edit."),
    ] = None,
) -> None:
    """Learn from past reports what to say and how, and recommend the parts that beat the default."""
    from jobs.run import Selection
    from jobs.settings import load_settings
    from jobs.timeline import parse_asked
    from schemas.errors import UsageError, suggest
    from schemas.load import load_definition
    from schemas.style import Part
    from tieout.learning import learn as learning
    from tieout.learning.parts import Bases

    if unknown := next((name for name in only or [] if name not in get_args(Part)), None):
        raise UsageError(f"{unknown!r} is not a part. {suggest(unknown, get_args(Part))}")
    if (first is None) != (last is None):
        raise UsageError("Give --from with --to.")
    loaded = load_definition(definition)
    for label in filter(None, (first, last)):
        parse_asked(loaded.definition.calendar, label)
    learning.learn(
        loaded,
        reports,
        output or loaded.folder / f"{loaded.definition.name}-style",
        load_settings(),
        [part for part in get_args(Part) if part in (only or [])],
        Selection(first=first, last=last) if first else None,
        Bases(model, encoder),
        pairs,
    )


@app.command("eval")
def evaluate(
    texts: Annotated[
        Path,
        Argument(help='JSON lines, each with "text" and some of "tables", "id", "reference" and "source".'),
    ],
    definition: Annotated[Path | None, Option(metavar="FILE", help="Gives the tables their meaning.")] = None,
    fluency: Annotated[bool, Option("--fluency", help="Have the served model rate each text.")] = False,
    as_json: Json = False,
) -> None:
    """Score any system's texts against tables and references."""
    from jobs.settings import load_settings
    from tieout.learning import evaluating
    from tieout.terminal import say

    scores = evaluating.evaluate(texts, definition, load_settings(), fluency)
    if as_json:
        print(json.dumps(scores, ensure_ascii=False))
        return
    for name, score in scores.items():
        say(f"{evaluating.LABELS[name]:46}{f'{score:.1f}' if isinstance(score, float) else score:>7}")
