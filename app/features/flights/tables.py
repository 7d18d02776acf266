from sqlalchemy import CheckConstraint, Column, DateTime, Index, Integer, PrimaryKeyConstraint, Table, Text

from app.kit.sql import CURRENT, lifetime, metadata

flights = Table(
    "flights",
    metadata,
    Column("flight_number", Text(collation="C"), nullable=False),
    Column("destination", Text, nullable=False),
    Column("departure_at", DateTime(timezone=True)),
    Column("fixed_minutes", Integer),  # Demo flights only.
    Column("travel_minutes", Integer, nullable=False),
    Column("buffer_minutes", Integer, nullable=False),
    *lifetime(),
    PrimaryKeyConstraint("flight_number", "added"),
    CheckConstraint("(departure_at IS NULL) <> (fixed_minutes IS NULL)", name="flights_one_departure"),
    Index("flights_current_ix", "flight_number", unique=True, postgresql_where=CURRENT),
    Index(None, "destination"),
    Index(None, "departure_at", "flight_number"),
)
