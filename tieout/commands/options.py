"""Options that several commands share."""

from typing import TYPE_CHECKING, Annotated, Literal

from typer import Option

if TYPE_CHECKING:
    from jobs.store.database import Database

Writer = Annotated[
    Literal["local", "vllm", "draft"] | None,
    Option(help="Who words the passages. By default vllm if TIEOUT_VLLM_URL is set, else local."),
]
Json = Annotated[bool, Option("--json", help="Print JSON.")]
OfDefinition = Annotated[str | None, Option(metavar="NAME", help="Only this definition's reports.")]
OfPeriod = Annotated[str | None, Option(metavar="P", help="Only this period, such as 2016-Q2.")]
OfSubject = Annotated[str | None, Option(metavar="TEXT", help="Only subjects whose name holds this.")]
InLanguage = Annotated[Literal["en", "zh"] | None, Option(help="Only reports in this language.")]


def open_store() -> "Database":
    from jobs.settings import load_settings
    from jobs.store.database import Database

    return Database.open(load_settings())
