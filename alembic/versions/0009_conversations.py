"""Where each chat of the OpenAI front stands."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    op.create_table(
        "conversations",
        sa.Column("session_id", sa.Uuid, sa.ForeignKey("chats.session_id", ondelete="CASCADE"), primary_key=True),
        sa.Column("answered", sa.Text),
        sa.Column("asked", sa.Text),
        sa.Column("request_id", sa.Uuid),
        sa.Column("updated_at", sa.DateTime(timezone=True), nullable=False, server_default=sa.func.now()),
    )
    for column in ("answered", "asked"):
        op.create_index(f"conversations_{column}_ix", "conversations", [column])
