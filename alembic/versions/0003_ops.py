"""Nodes, their tasks and their stacks' variables."""

import sqlalchemy as sa
from alembic import op
from sqlalchemy.dialects.postgresql import JSONB

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.create_table(
        "ops_nodes",
        sa.Column("name", sa.Text, primary_key=True),
        sa.Column("agent_version", sa.Text, nullable=False),
        sa.Column("stacks", JSONB, nullable=False),
        sa.Column("seen_at", sa.DateTime(timezone=True), nullable=False),
    )
    op.create_table(
        "ops_tasks",
        sa.Column("task_id", sa.Uuid, primary_key=True),
        sa.Column("position", sa.BigInteger, sa.Identity(), nullable=False),
        sa.Column("node", sa.Text, nullable=False),
        sa.Column("stack", sa.Text, nullable=False),
        sa.Column("action", sa.Text, nullable=False),
        sa.Column("mutation", sa.Boolean, nullable=False),
        sa.Column("request", JSONB, nullable=False),
        sa.Column("service", sa.Text),
        sa.Column("version", sa.Text),
        sa.Column("previous_version", sa.Text),
        sa.Column("variables_version", sa.Integer, nullable=False),
        sa.Column("asked_by", sa.Text, nullable=False),
        sa.Column("state", sa.Text, nullable=False, server_default="queued"),
        sa.Column("error_code", sa.Text),
        sa.Column("error_message", sa.Text),
        sa.Column("output", sa.Text, nullable=False, server_default=""),
        sa.Column("instance_id", sa.Uuid),
        sa.Column("heard_at", sa.DateTime(timezone=True)),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False, server_default=sa.func.now()),
        sa.Column("started_at", sa.DateTime(timezone=True)),
        sa.Column("finished_at", sa.DateTime(timezone=True)),
    )
    op.create_index("ops_tasks_position_ix", "ops_tasks", ["position"])
    op.create_index("ops_tasks_node_stack_action_ix", "ops_tasks", ["node", "stack", "action"])
    op.create_index("ops_tasks_unfinished_ix", "ops_tasks", ["node"], postgresql_where=sa.text("finished_at IS NULL"))
    op.create_index(
        "ops_tasks_one_mutation_ix",
        "ops_tasks",
        ["node", "stack"],
        unique=True,
        postgresql_where=sa.text("mutation AND finished_at IS NULL"),
    )
    op.create_table(
        "ops_variables",
        sa.Column("node", sa.Text, primary_key=True),
        sa.Column("stack", sa.Text, primary_key=True),
        sa.Column("version", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("content", JSONB, nullable=False),
        sa.Column("changed", JSONB, nullable=False),
        sa.Column("changed_by", sa.Text, nullable=False),
        sa.Column("changed_at", sa.DateTime(timezone=True), nullable=False, server_default=sa.func.now()),
    )


def downgrade() -> None:
    for table in ("ops_variables", "ops_tasks", "ops_nodes"):
        op.drop_table(table)
