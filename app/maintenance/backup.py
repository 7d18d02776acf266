"""Writes a backup from one snapshot of the database, without holding up a running server."""

import os
import tempfile
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from importlib.metadata import version
from pathlib import Path
from typing import IO

from alembic.runtime.migration import MigrationContext
from sqlalchemy import URL, text

from app.maintenance.archive import MANIFEST, Manifest, copying_cursor, one_transaction, tables_in
from app.platform.errors import StartupError

_USED_SEQUENCES = text(
    "SELECT sequencename, last_value FROM pg_sequences WHERE schemaname = current_schema() AND last_value IS NOT NULL"
)


def back_up(url: URL, output: IO[bytes]) -> Manifest:
    with one_transaction(url, "REPEATABLE READ") as connection:
        revision = MigrationContext.configure(connection).get_current_revision()
        if revision is None:
            raise StartupError(
                "This database holds no chat-agent data. Check CHAT_AGENT_DATABASE_URL and CHAT_AGENT_DATA_DIR."
            )
        manifest = Manifest(
            created_at=datetime.now(UTC),
            app_version=version("chat-agent"),
            revision=revision,
            tables=tables_in(connection),
            # Sequences ignore the snapshot. Read after it began, they are past every row in it.
            sequences={name: value for name, value in connection.execute(_USED_SEQUENCES)},  # noqa: C416
        )
        with zipfile.ZipFile(output, "w", zipfile.ZIP_DEFLATED) as archive, copying_cursor(connection) as cursor:
            for table in manifest.tables:
                with archive.open(table.member, "w", force_zip64=True) as member:
                    with cursor.copy(table.copy_statement("TO STDOUT")) as rows:
                        for row in rows:
                            member.write(row)
                    table.rows = cursor.rowcount
            archive.writestr(MANIFEST, manifest.model_dump_json(indent=2))
    return manifest


@contextmanager
def new_private_file(path: Path) -> Iterator[IO[bytes]]:
    """It gets its name only when it is whole and on disk, so a failed backup never passes for one."""
    if path.exists():
        raise StartupError(f"{path} already exists. Choose another name, or name a folder.")
    descriptor, unfinished = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name}.")
    try:
        with os.fdopen(descriptor, "wb") as output:
            yield output
            output.flush()
            os.fsync(descriptor)
        Path(unfinished).rename(path)
    finally:
        Path(unfinished).unlink(missing_ok=True)
