"""One PostgreSQL server for a whole test run, with a new database for whoever asks."""

import contextlib
import shutil
import uuid

import psycopg
from sqlalchemy import make_url

from app.platform.database.embedded import embedded_postgres
from app.platform.database.migrations import migrate
from tests.support.app import scratch_folder


class Postgres:
    def __init__(self, url):
        self._url = url
        # Nothing here needs to outlive the machine, and syncing a few hundred databases takes minutes.
        self._execute("ALTER SYSTEM SET fsync = off")
        self._execute("SELECT pg_reload_conf()")
        self._execute("CREATE DATABASE migrated")
        migrate(url.set(database="migrated"))

    def new_database(self, migrated=True):
        """Gives its `postgresql://` URL."""
        name = "test_" + uuid.uuid4().hex
        self._execute(f"CREATE DATABASE {name} TEMPLATE {'migrated' if migrated else 'template0'}")
        return self._render(name)

    def drop(self, database_url):
        self._execute(f"DROP DATABASE {make_url(database_url).database} WITH (FORCE)")

    def _render(self, database):
        return self._url.set(drivername="postgresql", database=database).render_as_string()

    def _execute(self, statement):
        query(self._render("postgres"), statement)


def query(database_url, statement, parameters=None):
    with psycopg.connect(database_url, autocommit=True) as connection:
        cursor = connection.execute(statement, parameters)
        return cursor.fetchall() if cursor.description else None


@contextlib.asynccontextmanager
async def start_postgres():
    folder = scratch_folder()
    try:
        async with embedded_postgres(folder, serving=True) as url:
            yield Postgres(url)
    finally:
        shutil.rmtree(folder, ignore_errors=True)
