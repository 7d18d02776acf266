from sqlalchemy import JSON, BigInteger, Column, DateTime, Integer, Table, Text, func

from app.kit.sql import metadata

data_changes = Table(
    "data_changes",
    metadata,
    Column("revision", BigInteger, primary_key=True, autoincrement=False),
    Column("made_at", DateTime(timezone=True), nullable=False, server_default=func.now()),
    Column("author", Text, nullable=False),
    Column("kind", Text, nullable=False),
    Column("subject", Text, nullable=False),
    Column("title", JSON, nullable=False),
    Column("lines", JSON, nullable=False),
    Column("more_lines", Integer, nullable=False),
    Column("undone_by", BigInteger),
)
