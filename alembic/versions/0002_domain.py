"""Positions, flights, airport edits, plans and proposals, with the demo flights."""

from alembic import op

revision = "0002"
down_revision = "0001"

SCHEMA = """
CREATE TABLE data_state (
    singleton boolean CONSTRAINT data_state_pk PRIMARY KEY CONSTRAINT data_state_one_row CHECK (singleton),
    revision bigint NOT NULL
);

CREATE TABLE flights (
    flight_number text COLLATE "C" NOT NULL,
    destination text NOT NULL,
    departure_at timestamptz,
    fixed_minutes integer,
    travel_minutes integer NOT NULL,
    buffer_minutes integer NOT NULL,
    added bigint NOT NULL,
    removed bigint,
    removed_at timestamptz,
    CONSTRAINT flights_pk PRIMARY KEY (flight_number, added),
    CONSTRAINT flights_one_departure CHECK ((departure_at IS NULL) <> (fixed_minutes IS NULL))
);
CREATE UNIQUE INDEX flights_current_ix ON flights (flight_number) WHERE removed IS NULL;
CREATE INDEX flights_destination_ix ON flights (destination);
CREATE INDEX flights_departure_at_flight_number_ix ON flights (departure_at, flight_number);

CREATE TABLE airport_edits (
    airport_id text NOT NULL,
    edit json NOT NULL,
    edited_at timestamptz NOT NULL DEFAULT now(),
    added bigint NOT NULL,
    removed bigint,
    removed_at timestamptz,
    CONSTRAINT airport_edits_pk PRIMARY KEY (airport_id, added)
);
CREATE UNIQUE INDEX airport_edits_current_ix ON airport_edits (airport_id) WHERE removed IS NULL;

CREATE TABLE catalogues (
    content bytea NOT NULL,
    added bigint CONSTRAINT catalogues_pk PRIMARY KEY,
    removed bigint,
    removed_at timestamptz
);

CREATE TABLE upload_chunks (
    upload_id text NOT NULL,
    index integer NOT NULL,
    content bytea NOT NULL,
    staged_at timestamptz NOT NULL DEFAULT now(),
    CONSTRAINT upload_chunks_pk PRIMARY KEY (upload_id, index)
);

CREATE TABLE positions (
    session_id text CONSTRAINT positions_pk PRIMARY KEY,
    lat double precision NOT NULL,
    lon double precision NOT NULL,
    revision integer NOT NULL
);

CREATE TABLE plan_owners (
    user_id text CONSTRAINT plan_owners_pk PRIMARY KEY,
    revision bigint NOT NULL
);

CREATE TABLE plan_versions (
    user_id text NOT NULL,
    plan_id text NOT NULL,
    version integer NOT NULL,
    name text NOT NULL,
    name_key text NOT NULL,
    airport_codes text[] NOT NULL,
    notes text,
    flight_number text,
    distance_km double precision NOT NULL,
    route json NOT NULL,
    proposal_id text NOT NULL CONSTRAINT plan_versions_proposal_id_uq UNIQUE,
    saved_at timestamptz NOT NULL DEFAULT now(),
    added bigint NOT NULL,
    removed bigint,
    deleted_at timestamptz,
    CONSTRAINT plan_versions_pk PRIMARY KEY (user_id, added),
    CONSTRAINT plan_versions_plan_id_version_uq UNIQUE (plan_id, version)
);
CREATE INDEX plan_versions_user_id_name_key_ix ON plan_versions (user_id, name_key);
CREATE UNIQUE INDEX plan_versions_current_ix ON plan_versions (user_id, name_key) WHERE removed IS NULL;

CREATE TABLE proposals (
    proposal_id text CONSTRAINT proposals_pk PRIMARY KEY,
    session_id text NOT NULL,
    user_id text NOT NULL,
    request_id text NOT NULL,
    tool_call_id text NOT NULL,
    state text NOT NULL,
    card json NOT NULL,
    basis json NOT NULL,
    problem json
);
CREATE INDEX proposals_session_id_ix ON proposals (session_id);
CREATE UNIQUE INDEX proposals_waiting_ix ON proposals (session_id) WHERE state = 'waiting';
"""

DEMO_DATA = """
INSERT INTO data_state VALUES (true, 1);

INSERT INTO flights (flight_number, destination, fixed_minutes, travel_minutes, buffer_minutes, added) VALUES
    ('TEST123', 'SVO', 120, 70, 30, 1),
    ('TEST456', 'DME', 95, 80, 30, 1),
    ('TEST789', 'VKO', 240, 45, 40, 1),
    ('DEMO100', 'LED', 360, 150, 45, 1);
"""


def upgrade() -> None:
    op.execute(SCHEMA)
    op.execute(DEMO_DATA)


def downgrade() -> None:
    op.execute(
        "DROP TABLE proposals, plan_versions, plan_owners, positions, upload_chunks, catalogues, airport_edits,"
        " flights, data_state"
    )
