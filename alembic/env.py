"""Run by `app.platform.database.migrations`, which supplies the connection."""

from alembic import context

context.configure(connection=context.config.attributes["connection"])
context.run_migrations()
