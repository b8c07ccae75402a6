"""The first tables."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def _required(kind: Any, *names: str) -> list[sa.Column[Any]]:
    return [sa.Column(name, kind, nullable=False) for name in names]


def _create_search() -> None:
    if op.get_bind().dialect.name == "sqlite":
        options = """detail=none, columnsize=0, tokenize="ascii tokenchars '._'\""""
        op.execute(f"CREATE VIRTUAL TABLE search USING fts5(terms, {options})")
    else:
        op.execute("CREATE TABLE search (rowid bigint PRIMARY KEY, terms tsvector NOT NULL)")
        op.execute("CREATE INDEX search_by_term ON search USING gin (terms)")


def upgrade() -> None:
    op.create_table("blobs", *_required(sa.Text, "hash", "body"), sa.PrimaryKeyConstraint("hash"))
    op.create_table(
        "definitions",
        *_required(sa.Text, "name", "language", "legend"),
        sa.PrimaryKeyConstraint("name", "language"),
    )
    op.create_table(
        "reports",
        *_required(
            sa.Text, "id", "definition", "key", "subject", "period", "language", "headline", "fingerprint"
        ),
        *_required(sa.Date, "period_end"),
        *_required(sa.JSON, "flags", "flag_states"),
        *_required(sa.BigInteger, "serial", "position"),
        *_required(sa.Integer, "version"),
        *_required(sa.DateTime, "snapshot_at"),
        *_required(sa.Text, "status"),
        sa.Column("reason", sa.Text),
        sa.Column("author", sa.Text),
        *_required(sa.Text, "run", "text"),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_index("reports_by_period", "reports", ["definition", "period"])
    op.create_index("reports_by_subject", "reports", ["definition", "key", "language", "period_end"])
    op.create_index("reports_by_definition", "reports", ["definition", "position"])
    op.create_index("reports_by_status", "reports", ["status", "position"])
    op.create_index("reports_by_position", "reports", ["position"], unique=True)
    op.create_index("reports_by_serial", "reports", ["serial"], unique=True)
    _create_search()
    op.create_table(
        "versions",
        *_required(sa.Text, "id", "run"),
        sa.Column("author", sa.Text),
        *_required(sa.Integer, "version"),
        *_required(sa.DateTime, "snapshot_at", "published_at"),
        *_required(sa.Text, "body"),
        sa.PrimaryKeyConstraint("id", "version"),
        sa.ForeignKeyConstraint(["id"], ["reports.id"]),
    )
    op.create_table(
        "runs",
        *_required(sa.Text, "id", "definition", "body"),
        *_required(sa.DateTime, "started"),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_index("runs_by_definition", "runs", ["definition", "started"])
    op.create_table(
        "periods",
        *_required(sa.Text, "definition", "period", "body"),
        *_required(sa.DateTime, "snapshot_at"),
        sa.PrimaryKeyConstraint("definition", "period"),
    )
    op.create_table(
        "digests",
        *_required(sa.Text, "address", "id"),
        *_required(sa.Integer, "version"),
        sa.PrimaryKeyConstraint("address", "id", "version"),
    )
    op.create_table(
        "subscriptions",
        *_required(sa.Text, "address"),
        *_required(sa.DateTime, "since"),
        sa.Column("busy_until", sa.DateTime),
        sa.PrimaryKeyConstraint("address"),
    )
    op.create_table(
        "rejections",
        *_required(sa.Text, "id", "seal", "definition", "key", "subject", "period", "language", "run"),
        *_required(sa.DateTime, "snapshot_at"),
        *_required(sa.JSON, "reasons"),
        *_required(sa.Text, "body"),
        sa.PrimaryKeyConstraint("id", "seal"),
    )
    op.create_table(
        "shapes",
        *_required(sa.Text, "model", "shape"),
        *_required(sa.Integer, "tried"),
        sa.PrimaryKeyConstraint("model", "shape"),
    )
    op.create_table(
        "wordings",
        *_required(sa.Text, "id", "model", "shape", "template"),
        *_required(sa.Boolean, "retired"),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_index("wordings_by_shape", "wordings", ["model", "shape"])
    op.create_table(
        "compositions",
        *_required(sa.Text, "id", "fingerprint", "model", "run", "reply"),
        sa.PrimaryKeyConstraint("id"),
    )
