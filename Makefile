.PHONY: demo test lint schema constraints

demo:
	@infra/setup.sh demo
	@.venv/bin/tieout demo

test:
	@infra/setup.sh test
	.venv/bin/pytest

lint:
	@infra/setup.sh test
	.venv/bin/ruff check .
	.venv/bin/ruff format --check .
	.venv/bin/mypy
	.venv/bin/lint-imports

schema:
	.venv/bin/tieout schema > docs/definition.schema.json

# Pins what is installed. Local version tags such as +cpu exist only on some indexes.
constraints:
	.venv/bin/pip list --format=freeze --exclude tieout --exclude pip | sed 's/+.*//' > infra/constraints.txt
