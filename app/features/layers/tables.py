from sqlalchemy import Column, Integer, LargeBinary, PrimaryKeyConstraint, Table, Text

from app.kit.sql import lifetime, metadata

# A layer's features, packed and cut into parts that fit a bus message. They are read whole, into an index.
layer_parts = Table(
    "layer_parts",
    metadata,
    Column("layer", Text, nullable=False),
    Column("content_id", Text, nullable=False),
    Column("part", Integer, nullable=False),
    Column("data", LargeBinary, nullable=False),
    *lifetime(),
    PrimaryKeyConstraint("content_id", "part", "added"),
)
