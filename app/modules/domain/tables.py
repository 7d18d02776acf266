"""Flights, airport edits, catalogues and plan versions are never overwritten.

A row holds from revision `added` until revision `removed`, so a snapshot reads its own revision without a copy.
"""

from typing import Any

from sqlalchemy import (
    ARRAY,
    JSON,
    BigInteger,
    BindParameter,
    Boolean,
    CheckConstraint,
    Column,
    ColumnElement,
    DateTime,
    Double,
    Index,
    Integer,
    LargeBinary,
    PrimaryKeyConstraint,
    Table,
    Text,
    UniqueConstraint,
    Update,
    func,
    or_,
    text,
)

from app.platform.database.engine import metadata

_CURRENT = text("removed IS NULL")


def _lifetime() -> list[Column[Any]]:
    return [
        Column("added", BigInteger, nullable=False),
        Column("removed", BigInteger),
        Column("removed_at", DateTime(timezone=True)),
    ]


def visible(table: Table, revision: int | BindParameter[int]) -> ColumnElement[bool]:
    return (table.c.added <= revision) & or_(table.c.removed.is_(None), table.c.removed > revision)


def retire(table: Table, revision: int) -> Update:
    """Ends the current rows; narrow it with `where`."""
    return table.update().where(table.c.removed.is_(None)).values(removed=revision, removed_at=func.now())


data_state = Table(
    "data_state",
    metadata,
    Column("singleton", Boolean, primary_key=True),
    Column("revision", BigInteger, nullable=False),
    CheckConstraint("singleton", name="data_state_one_row"),
)

flights = Table(
    "flights",
    metadata,
    Column("flight_number", Text(collation="C"), nullable=False),
    Column("destination", Text, nullable=False),
    Column("departure_at", DateTime(timezone=True)),
    Column("fixed_minutes", Integer),  # Demo flights only.
    Column("travel_minutes", Integer, nullable=False),
    Column("buffer_minutes", Integer, nullable=False),
    *_lifetime(),
    PrimaryKeyConstraint("flight_number", "added"),
    CheckConstraint("(departure_at IS NULL) <> (fixed_minutes IS NULL)", name="flights_one_departure"),
    Index("flights_current_ix", "flight_number", unique=True, postgresql_where=_CURRENT),
    Index(None, "destination"),
    Index(None, "departure_at", "flight_number"),
)

airport_edits = Table(
    "airport_edits",
    metadata,
    Column("airport_id", Text, nullable=False),
    Column("edit", JSON, nullable=False),
    Column("edited_at", DateTime(timezone=True), nullable=False, server_default=func.now()),
    *_lifetime(),
    PrimaryKeyConstraint("airport_id", "added"),
    Index("airport_edits_current_ix", "airport_id", unique=True, postgresql_where=_CURRENT),
)

catalogues = Table(
    "catalogues",
    metadata,
    Column("content", LargeBinary, nullable=False),
    *_lifetime(),
    PrimaryKeyConstraint("added"),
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

plan_owners = Table(
    "plan_owners",
    metadata,
    Column("user_id", Text, primary_key=True),
    Column("revision", BigInteger, nullable=False),
)

plan_versions = Table(
    "plan_versions",
    metadata,
    Column("user_id", Text, nullable=False),
    Column("plan_id", Text, nullable=False),
    Column("version", Integer, nullable=False),
    Column("name", Text, nullable=False),
    Column("name_key", Text, nullable=False),
    Column("airport_codes", ARRAY(Text), nullable=False),
    Column("notes", Text),
    Column("flight_number", Text),
    Column("distance_km", Double, nullable=False),
    Column("route", JSON, nullable=False),
    Column("proposal_id", Text, nullable=False, unique=True),
    Column("saved_at", DateTime(timezone=True), nullable=False, server_default=func.now()),
    Column("added", BigInteger, nullable=False),
    Column("removed", BigInteger),
    Column("deleted_at", DateTime(timezone=True)),
    PrimaryKeyConstraint("user_id", "added"),
    UniqueConstraint("plan_id", "version"),
    Index(None, "user_id", "name_key"),
    Index("plan_versions_current_ix", "user_id", "name_key", unique=True, postgresql_where=_CURRENT),
)

proposals = Table(
    "proposals",
    metadata,
    Column("proposal_id", Text, primary_key=True),
    Column("session_id", Text, nullable=False, index=True),
    Column("user_id", Text, nullable=False),
    Column("request_id", Text, nullable=False),
    Column("tool_call_id", Text, nullable=False),
    Column("state", Text, nullable=False),
    Column("card", JSON, nullable=False),
    Column("basis", JSON, nullable=False),
    Column("problem", JSON),
    Index("proposals_waiting_ix", "session_id", unique=True, postgresql_where=text("state = 'waiting'")),
)
