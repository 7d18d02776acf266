"""Datasets of any kind, proposals of any kind, and requests that belong to their chat."""

import json
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"

_DRAFT_FIELDS = ("name", "airport_codes", "notes", "flight_number")
_CREATED_AT = {"nullable": False, "server_default": sa.func.now()}


def upgrade() -> None:
    _add_datasets()
    _tie_requests_to_chats()
    _generalise_proposals()
    # New chats start at their owner's home. Those in use stay where they were.
    op.execute("""
        INSERT INTO positions (session_id, lat, lon, revision)
        SELECT session_id::text, 55.7, 37.6, 0 FROM chats WHERE title IS NOT NULL ON CONFLICT DO NOTHING""")


def _add_datasets() -> None:
    op.create_table(
        "revisions",
        sa.Column("owner", sa.Text, nullable=False),
        sa.Column("dataset", sa.Text, nullable=False),
        sa.Column("revision", sa.BigInteger, nullable=False),
        sa.PrimaryKeyConstraint("owner", "dataset", name="revisions_pk"),
    )
    op.create_table(
        "records",
        sa.Column("dataset", sa.Text, nullable=False),
        sa.Column("owner", sa.Text, nullable=False),
        sa.Column("key", sa.Text(collation="C"), nullable=False),
        sa.Column("value", sa.Text, nullable=False),
        sa.Column("added", sa.BigInteger, nullable=False),
        sa.Column("removed", sa.BigInteger),
        sa.Column("removed_at", sa.DateTime(timezone=True)),
        sa.PrimaryKeyConstraint("dataset", "owner", "key", "added", name="records_pk"),
    )
    current = sa.text("removed IS NULL")
    op.create_index("records_current_ix", "records", ["dataset", "owner", "key"], unique=True, postgresql_where=current)


def _tie_requests_to_chats() -> None:
    # Left by a message that raced the deletion of its chat.
    op.execute("DELETE FROM requests WHERE (session_id, user_id) NOT IN (SELECT session_id, user_id FROM chats)")
    key = ["session_id", "user_id"]
    op.create_unique_constraint("chats_session_id_user_id_uq", "chats", key)
    op.create_foreign_key("requests_chat_fk", "requests", "chats", key, key, ondelete="CASCADE")
    op.add_column("requests", sa.Column("revision", sa.Integer, nullable=False, server_default="0"))
    op.create_table(
        "arrivals",
        sa.Column("user_id", sa.Text, nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), **_CREATED_AT),
    )
    op.create_index("arrivals_user_id_created_at_ix", "arrivals", ["user_id", "created_at"])


def _generalise_proposals() -> None:
    op.drop_column("proposals", "tool_call_id")
    op.add_column("proposals", sa.Column("kind", sa.Text, nullable=False, server_default="plan_save"))
    op.add_column("proposals", sa.Column("draft", sa.JSON, nullable=False, server_default="{}"))
    op.add_column("proposals", sa.Column("told", sa.JSON, nullable=False, server_default="{}"))
    op.add_column("proposals", sa.Column("created_at", sa.DateTime(timezone=True), **_CREATED_AT))
    # A crash could leave a first card with its request alone. Not knowing what it read, it goes stale if in doubt.
    op.execute("""
        INSERT INTO proposals (proposal_id, session_id, user_id, request_id, state, card, basis)
        SELECT outcome -> 'offer' -> 'card' ->> 'proposal_id', session_id::text, user_id, request_id::text, 'offered',
            outcome -> 'offer' -> 'card', json_build_object('snapshot', outcome -> 'offer' -> 'snapshot')
        FROM requests WHERE status = 'AWAITING_CONFIRMATION' ON CONFLICT (proposal_id) DO NOTHING""")
    for column in ("kind", "draft", "told"):
        op.alter_column("proposals", column, server_default=None)
    connection = op.get_bind()
    update = sa.text("""
        UPDATE proposals SET card = CAST(:card AS json), basis = CAST(:basis AS json), draft = CAST(:draft AS json),
            told = CAST(:told AS json) WHERE proposal_id = :id""")
    for (proposal_id,) in connection.execute(sa.text("SELECT proposal_id FROM proposals")).all():
        stored = sa.text("SELECT card, basis FROM proposals WHERE proposal_id = :id")
        columns = _converted(*connection.execute(stored, {"id": proposal_id}).one())
        connection.execute(update, {name: json.dumps(value) for name, value in columns.items()} | {"id": proposal_id})


def _converted(card: dict[str, Any], basis: dict[str, Any]) -> dict[str, Any]:
    name, number, plan = card["name"], card["flight_number"], basis.get("plan")
    seen = {("airport", place["code"]): place for place in card["route"]["airports"]}
    if number:
        seen["flight", number] = basis.get("flight")
    seen["plan", name.casefold()] = plan and plan | {"name": name}
    records = [{"dataset": dataset, "key": key, "record": record} for (dataset, key), record in seen.items()]
    return {
        "card": card | {"kind": "plan_save", "title": {"en": name, "ru": name}},
        "basis": {"snapshot": basis["snapshot"], "position": True, "records": records},
        "draft": {field: card[field] for field in _DRAFT_FIELDS if card[field] is not None},
        "told": {"version": card["plan_version"]},
    }
