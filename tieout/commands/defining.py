"""Commands that help to write a definition."""

import json

import typer

app = typer.Typer()


@app.command()
def schema() -> None:
    """Print the JSON Schema of a definition."""
    from schemas.definition import Definition

    print(json.dumps(Definition.model_json_schema(), indent=1))
