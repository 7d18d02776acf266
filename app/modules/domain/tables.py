from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    CheckConstraint,
    Column,
    DateTime,
    Double,
    Index,
    Integer,
    LargeBinary,
    PrimaryKeyConstraint,
    Table,
    Text,
    func,
    text,
)

from app.kit.sql import CURRENT, lifetime, metadata

data_state = Table(
    "data_state",
    metadata,
    Column("singleton", Boolean, primary_key=True),
    Column("revision", BigInteger, nullable=False),
    CheckConstraint("singleton", name="data_state_one_row"),
)

plan_owners = Table(
    "plan_owners",
    metadata,
    Column("user_id", Text, primary_key=True),
    Column("revision", BigInteger, nullable=False),
)

upload_chunks = Table(
    "upload_chunks",
    metadata,
    Column("upload_id", Text, primary_key=True),
    Column("index", Integer, primary_key=True),
    Column("content", LargeBinary, nullable=False),
    Column("staged_at", DateTime(timezone=True), nullable=False, server_default=func.now()),
)

positions = Table(
    "positions",
    metadata,
    Column("session_id", Text, primary_key=True),
    Column("lat", Double, nullable=False),
    Column("lon", Double, nullable=False),
    Column("revision", Integer, nullable=False),
)

proposals = Table(
    "proposals",
    metadata,
    Column("proposal_id", Text, primary_key=True),
    Column("session_id", Text, nullable=False, index=True),
    Column("user_id", Text, nullable=False),
    Column("request_id", Text, nullable=False),
    Column("kind", Text, nullable=False),
    Column("draft", JSON, nullable=False),
    Column("told", JSON, nullable=False),
    Column("created_at", DateTime(timezone=True), nullable=False, server_default=func.now()),
    Column("state", Text, nullable=False),
    Column("card", JSON, nullable=False),
    Column("basis", JSON, nullable=False),
    Column("problem", JSON),
    Index("proposals_waiting_ix", "session_id", unique=True, postgresql_where=text("state = 'waiting'")),
)

revisions = Table(
    "revisions",
    metadata,
    # A user id, or empty for shared data.
    Column("owner", Text, primary_key=True),
    Column("dataset", Text, primary_key=True),
    Column("revision", BigInteger, nullable=False),
)

records = Table(
    "records",
    metadata,
    Column("dataset", Text, nullable=False),
    Column("owner", Text, nullable=False),
    Column("key", Text(collation="C"), nullable=False),
    # Text, so that a write can tell cheaply whether a record has changed.
    Column("value", Text, nullable=False),
    *lifetime(),
    PrimaryKeyConstraint("dataset", "owner", "key", "added"),
    Index("records_current_ix", "dataset", "owner", "key", unique=True, postgresql_where=CURRENT),
)
