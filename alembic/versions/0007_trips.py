"""Plans that start anywhere, are timed trips, and can be shared."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.add_column("plan_versions", sa.Column("details", sa.JSON))
    op.add_column("plan_versions", sa.Column("trip", sa.JSON))
    # Every plan so far starts at the aircraft of the chat that proposed it.
    op.execute("""
        UPDATE plan_versions SET details = json_build_object('start_chat', proposals.session_id)
        FROM proposals WHERE proposals.proposal_id = plan_versions.proposal_id""")
    op.create_table(
        "plan_links",
        sa.Column("plan_id", sa.Text, nullable=False),
        sa.Column("user_id", sa.Text, nullable=False),
        sa.Column("owner", sa.Text, nullable=False),
        sa.Column("token", sa.Text, nullable=False),
        sa.PrimaryKeyConstraint("plan_id", name="plan_links_pk"),
        sa.UniqueConstraint("token", name="plan_links_token_uq"),
    )
