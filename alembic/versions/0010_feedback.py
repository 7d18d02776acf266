"""Ratings of answers, and the turns that people sent with them."""

import sqlalchemy as sa
from alembic import op
from sqlalchemy.dialects.postgresql import JSON

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    op.create_table(
        "feedback",
        sa.Column("request_id", sa.Uuid, primary_key=True),
        sa.Column("session_id", sa.Uuid, sa.ForeignKey("chats.session_id", ondelete="CASCADE"), nullable=False),
        sa.Column("rating", sa.Text, nullable=False),
        sa.Column("note", sa.Text, nullable=False),
        sa.Column("sent", JSON),
        sa.Column("given_at", sa.DateTime(timezone=True), nullable=False, server_default=sa.func.now()),
    )
    op.create_index("feedback_session_id_ix", "feedback", ["session_id"])
