"""Many departures under one flight number, the progress of imports, and the history of shared data."""

from alembic import op

revision = "0005"
down_revision = "0004"

SCHEMA = r"""
ALTER TABLE flights DROP CONSTRAINT flights_pk;
DROP INDEX flights_current_ix, flights_destination_ix;
ALTER TABLE flights RENAME destination TO airport;
ALTER TABLE flights
    ADD id text COLLATE "C",
    ADD flight_key text COLLATE "C",
    ADD destination text,
    ADD scheduled_at timestamptz,
    ADD arrival_at timestamptz,
    ADD status text NOT NULL DEFAULT 'scheduled',
    ADD written_at timestamptz NOT NULL DEFAULT now();
UPDATE flights SET
    id = substr(md5(flight_number), 1, 16),
    flight_key = regexp_replace(flight_number, '^([^0-9][0-9]|[0-9][^0-9]|[^0-9]*)0+(?=[0-9])', '\1');
ALTER TABLE flights
    ALTER id SET NOT NULL,
    ALTER flight_key SET NOT NULL,
    ADD CONSTRAINT flights_pk PRIMARY KEY (id, added);
CREATE UNIQUE INDEX flights_current_ix ON flights (id) WHERE removed IS NULL;
CREATE INDEX flights_flight_key_departure_at_ix ON flights (flight_key, departure_at);
CREATE INDEX flights_airport_departure_at_ix ON flights (airport, departure_at);
CREATE INDEX flights_destination_departure_at_ix ON flights (destination, departure_at);
CREATE INDEX flights_added_ix ON flights (added);
CREATE INDEX flights_removed_ix ON flights (removed) WHERE removed IS NOT NULL;

CREATE TABLE flight_imports (
    import_id text NOT NULL,
    stage text NOT NULL,
    done integer NOT NULL DEFAULT 0,
    total integer,
    data_revision bigint,
    started_at timestamptz NOT NULL DEFAULT now(),
    CONSTRAINT flight_imports_pk PRIMARY KEY (import_id)
);

CREATE TABLE data_changes (
    revision bigint NOT NULL,
    made_at timestamptz NOT NULL DEFAULT now(),
    author text NOT NULL,
    kind text NOT NULL,
    subject text NOT NULL,
    title json NOT NULL,
    lines json NOT NULL,
    more_lines integer NOT NULL,
    undone_by bigint,
    CONSTRAINT data_changes_pk PRIMARY KEY (revision)
);
"""

# The old table has room for one departure of a number, so the latest stays.
BACK = """
DROP TABLE data_changes, flight_imports;
DELETE FROM flights WHERE removed IS NOT NULL OR status = 'cancelled';
DELETE FROM flights WHERE id NOT IN (
    SELECT DISTINCT ON (flight_number) id FROM flights ORDER BY flight_number, departure_at DESC
);
DROP INDEX flights_airport_departure_at_ix, flights_added_ix, flights_removed_ix;
ALTER TABLE flights
    DROP id, DROP flight_key, DROP destination, DROP scheduled_at, DROP arrival_at, DROP status, DROP written_at;
ALTER TABLE flights RENAME airport TO destination;
ALTER TABLE flights ADD CONSTRAINT flights_pk PRIMARY KEY (flight_number, added);
CREATE UNIQUE INDEX flights_current_ix ON flights (flight_number) WHERE removed IS NULL;
CREATE INDEX flights_destination_ix ON flights (destination);
"""


def upgrade() -> None:
    op.execute(SCHEMA)


def downgrade() -> None:
    op.execute(BACK)
