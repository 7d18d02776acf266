from sqlalchemy import JSON, Column, DateTime, Index, LargeBinary, PrimaryKeyConstraint, Table, Text, func

from app.kit.sql import CURRENT, lifetime, metadata

airport_edits = Table(
    "airport_edits",
    metadata,
    Column("airport_id", Text, nullable=False),
    Column("edit", JSON, nullable=False),
    Column("edited_at", DateTime(timezone=True), nullable=False, server_default=func.now()),
    *lifetime(),
    PrimaryKeyConstraint("airport_id", "added"),
    Index("airport_edits_current_ix", "airport_id", unique=True, postgresql_where=CURRENT),
)

catalogues = Table(
    "catalogues",
    metadata,
    Column("content", LargeBinary, nullable=False),
    *lifetime(),
    PrimaryKeyConstraint("added"),
)
