"""Who cancelled a task, so that it can be told from one that failed."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    op.add_column("ops_tasks", sa.Column("cancelled_by", sa.Text))
    op.execute(
        "UPDATE ops_tasks SET cancelled_by = substring(error_message FROM '^Cancelled by (.*) before it started') "
        "WHERE error_code = 'not_started' AND started_at IS NULL"
    )
