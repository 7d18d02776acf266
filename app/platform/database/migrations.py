"""Brings a database to the current schema."""

from pathlib import Path

from sqlalchemy import URL, Connection, NullPool, create_engine, exc, func, select, text

from app.platform.errors import StartupError

_PACKAGE = Path(__file__).parents[2]
# A wheel carries the checkout's alembic/ folder inside the package.
SCRIPTS = _PACKAGE / "migrations" if (_PACKAGE / "migrations").is_dir() else _PACKAGE.parent / "alembic"
_MIGRATION_LOCK = 0x63686174


def migrate(url: URL) -> None:
    # No prepared statements: behind a pooler they would outlive us on a connection that others use.
    options = {"connect_timeout": 10, "prepare_threshold": None}
    try:
        with create_engine(url, poolclass=NullPool, connect_args=options).begin() as connection:
            if _revision(connection) != head():
                upgrade(connection)
    except exc.DBAPIError as error:
        raise StartupError(f"Cannot use the database. Check CHAT_AGENT_DATABASE_URL.\n{error.orig}") from error


def head() -> str:
    """From the scripts' names, which spares most starts the import of Alembic."""
    return max(script.name.partition("_")[0] for script in (SCRIPTS / "versions").glob("[0-9]*.py"))


def _revision(connection: Connection) -> str | None:
    if connection.scalar(text("SELECT to_regclass('alembic_version')")) is None:
        return None
    revision: str | None = connection.scalar(text("SELECT max(version_num) FROM alembic_version"))
    return revision


def upgrade(connection: Connection, revision: str = "head") -> None:
    """Within the caller's transaction and under a lock, so replicas may start together."""
    from alembic import command
    from alembic.config import Config
    from alembic.util import CommandError

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(SCRIPTS).replace("%", "%%"))
    connection.execute(select(func.pg_advisory_xact_lock(_MIGRATION_LOCK)))
    try:
        command.upgrade(config, revision)
    except CommandError as error:
        raise StartupError(f"The database was written by a newer chat-agent. Upgrade this one. ({error})") from error
