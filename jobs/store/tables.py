"""The store's tables. A change here needs a migration."""

import sqlalchemy as sa

metadata = sa.MetaData()

blobs = sa.Table(
    "blobs",  # legends and populations, by content hash
    metadata,
    sa.Column("hash", sa.Text, primary_key=True),
    sa.Column("body", sa.Text, nullable=False),
)

definitions = sa.Table(
    "definitions",  # the legend that each was last run with
    metadata,
    sa.Column("name", sa.Text, primary_key=True),
    sa.Column("language", sa.Text, primary_key=True),
    sa.Column("legend", sa.Text, nullable=False),
)

reports = sa.Table(
    "reports",  # a row for each report that has a published version, pointing at the current one
    metadata,
    sa.Column("id", sa.Text, primary_key=True),
    sa.Column("definition", sa.Text, nullable=False),
    sa.Column("key", sa.Text, nullable=False),
    sa.Column("subject", sa.Text, nullable=False),
    sa.Column("period", sa.Text, nullable=False),
    sa.Column("language", sa.Text, nullable=False),
    sa.Column("period_end", sa.Date, nullable=False),
    sa.Column("headline", sa.Text, nullable=False),
    sa.Column("flags", sa.JSON, nullable=False),
    sa.Column("flag_states", sa.JSON, nullable=False),
    sa.Column("run", sa.Text, nullable=False),  # that gave the current version its evidence
    sa.Column("serial", sa.BigInteger, nullable=False),
    sa.Column("position", sa.BigInteger, nullable=False),  # its row in `search`
    sa.Column("author", sa.Text),
    sa.Column("version", sa.Integer, nullable=False),
    sa.Column("fingerprint", sa.Text, nullable=False),
    sa.Column("snapshot_at", sa.DateTime, nullable=False),  # UTC, of the newest snapshot that agrees with it
    sa.Column("status", sa.Text, nullable=False),
    sa.Column("reason", sa.Text),  # why it is not current
    sa.Column("text", sa.Text, nullable=False),
    sa.Index("reports_by_period", "definition", "period"),
    sa.Index("reports_by_subject", "definition", "key", "language", "period_end"),
    sa.Index("reports_by_definition", "definition", "position"),
    sa.Index("reports_by_status", "status", "position"),
    sa.Index("reports_by_position", "position", unique=True),
    sa.Index("reports_by_serial", "serial", unique=True),
)

# Outside the metadata, since it is an FTS5 table in SQLite and holds a tsvector in PostgreSQL.
search = sa.table("search", sa.column("rowid", sa.BigInteger), sa.column("terms"))

versions = sa.Table(
    "versions",  # never changed once written
    metadata,
    sa.Column("id", sa.Text, sa.ForeignKey("reports.id"), primary_key=True),
    sa.Column("version", sa.Integer, primary_key=True),
    sa.Column("run", sa.Text, nullable=False),
    sa.Column("snapshot_at", sa.DateTime, nullable=False),
    sa.Column("published_at", sa.DateTime, nullable=False),
    sa.Column("author", sa.Text),
    sa.Column("body", sa.Text, nullable=False),
)

runs = sa.Table(
    "runs",
    metadata,
    sa.Column("id", sa.Text, primary_key=True),
    sa.Column("definition", sa.Text, nullable=False),
    sa.Column("started", sa.DateTime, nullable=False),
    sa.Column("body", sa.Text, nullable=False),
    sa.Index("runs_by_definition", "definition", "started"),
)

periods = sa.Table(
    "periods",  # each period's rows as runs last saw them, to tell which a nightly run must cover
    metadata,
    sa.Column("definition", sa.Text, primary_key=True),
    sa.Column("period", sa.Text, primary_key=True),
    sa.Column("snapshot_at", sa.DateTime, nullable=False),
    sa.Column("body", sa.Text, nullable=False),
)

digests = sa.Table(
    "digests",  # which versions each address has been told of
    metadata,
    sa.Column("address", sa.Text, primary_key=True),  # names its variable, never the URL
    sa.Column("id", sa.Text, primary_key=True),
    sa.Column("version", sa.Integer, primary_key=True),
)

subscriptions = sa.Table(
    "subscriptions",  # since when each address of a digest is owed news
    metadata,
    sa.Column("address", sa.Text, primary_key=True),
    sa.Column("since", sa.DateTime, nullable=False),
    sa.Column("busy_until", sa.DateTime),  # while a run is sending to it
)

rejections = sa.Table(
    "rejections",
    metadata,
    sa.Column("id", sa.Text, primary_key=True),
    sa.Column("seal", sa.Text, primary_key=True),
    sa.Column("definition", sa.Text, nullable=False),
    sa.Column("key", sa.Text, nullable=False),
    sa.Column("subject", sa.Text, nullable=False),
    sa.Column("period", sa.Text, nullable=False),
    sa.Column("language", sa.Text, nullable=False),
    sa.Column("run", sa.Text, nullable=False),
    sa.Column("snapshot_at", sa.DateTime, nullable=False),
    sa.Column("reasons", sa.JSON, nullable=False),
    sa.Column("body", sa.Text, nullable=False),
)

shapes = sa.Table(
    "shapes",
    metadata,
    sa.Column("model", sa.Text, primary_key=True),
    sa.Column("shape", sa.Text, primary_key=True),
    sa.Column("tried", sa.Integer, nullable=False),
)

wordings = sa.Table(
    "wordings",
    metadata,
    sa.Column("id", sa.Text, primary_key=True),
    sa.Column("model", sa.Text, nullable=False),
    sa.Column("shape", sa.Text, nullable=False),
    sa.Column("template", sa.Text, nullable=False),
    sa.Column("retired", sa.Boolean, nullable=False),
    sa.Index("wordings_by_shape", "model", "shape"),
)

compositions = sa.Table(
    "compositions",  # what a model last composed for each report, before any check
    metadata,
    sa.Column("id", sa.Text, primary_key=True),
    sa.Column("fingerprint", sa.Text, nullable=False),
    sa.Column("model", sa.Text, nullable=False),
    sa.Column("run", sa.Text, nullable=False),
    sa.Column("reply", sa.Text, nullable=False),
)
