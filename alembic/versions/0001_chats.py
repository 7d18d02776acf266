"""Keys, chats and requests."""

import sqlalchemy as sa
from alembic import op
from sqlalchemy.dialects.postgresql import JSON

revision = "0001"
down_revision = None

TIME = sa.DateTime(timezone=True)
ID = sa.Uuid(as_uuid=False)


def upgrade() -> None:
    op.create_table(
        "keys",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("role", sa.Text, nullable=False),
        sa.Column("hash", sa.Text, nullable=False),
        sa.Column("created_at", TIME, nullable=False, server_default=sa.func.now()),
        sa.UniqueConstraint("hash", name="keys_hash_uq"),
    )
    op.create_table(
        "logins",
        sa.Column("hash", sa.Text, primary_key=True),
        sa.Column("key_id", sa.Text, sa.ForeignKey("keys.id", ondelete="CASCADE"), nullable=False),
        sa.Column("expires_at", TIME, nullable=False),
    )
    op.create_table(
        "chats",
        sa.Column("session_id", ID, primary_key=True),
        sa.Column("user_id", sa.Text, nullable=False),
        sa.Column("title", sa.Text),
        sa.Column("updated_at", TIME, nullable=False, server_default=sa.func.now()),
    )
    op.create_index("chats_user_id_ix", "chats", ["user_id"])
    op.create_table(
        "requests",
        sa.Column("request_id", ID, primary_key=True),
        sa.Column("position", sa.BigInteger, sa.Identity(), nullable=False),
        sa.Column("session_id", ID, nullable=False),
        sa.Column("user_id", sa.Text, nullable=False),
        sa.Column("text", sa.Text, nullable=False),
        sa.Column("source", sa.Text, nullable=False),
        sa.Column("inbound", JSON, nullable=False),
        sa.Column("status", sa.Text, nullable=False),
        sa.Column("created_at", TIME, nullable=False, server_default=sa.func.now()),
        sa.Column("attempts", sa.Integer, nullable=False, server_default="0"),
        sa.Column("handovers", sa.Integer, nullable=False, server_default="0"),
        sa.Column("worker_id", sa.Text),
        sa.Column("lease_until", TIME),
        sa.Column("version", sa.Integer, nullable=False, server_default="0"),
        sa.Column("outcome", JSON),
        sa.Column("context", JSON(none_as_null=True)),
        sa.Column("map", JSON(none_as_null=True)),
    )
    op.create_index("requests_session_id_position_ix", "requests", ["session_id", "position"])
    op.create_index("requests_user_id_created_at_ix", "requests", ["user_id", "created_at"])
    op.create_index(
        "requests_unfinished_ix",
        "requests",
        ["session_id", "position"],
        postgresql_where=sa.text("status IN ('QUEUED', 'RUNNING')"),
    )
    op.create_index(
        "requests_one_running_ix",
        "requests",
        ["session_id"],
        unique=True,
        postgresql_where=sa.text("status = 'RUNNING'"),
    )
    op.create_index(
        "requests_awaiting_ix", "requests", ["session_id"], postgresql_where=sa.text("status = 'AWAITING_CONFIRMATION'")
    )
    op.create_table(
        "artifacts",
        sa.Column("artifact_id", sa.Text, primary_key=True),
        sa.Column("request_id", ID, sa.ForeignKey("requests.request_id", ondelete="CASCADE"), nullable=False),
        sa.Column("session_id", ID, nullable=False),
        sa.Column("value", JSON, nullable=False),
        sa.Column("created_at", TIME, nullable=False, server_default=sa.func.now()),
    )
    op.create_index("artifacts_request_id_ix", "artifacts", ["request_id"])
