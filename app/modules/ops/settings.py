from pydantic import PositiveFloat, PositiveInt

from app.settings import EnvSettings


class OpsSettings(EnvSettings):
    ops_lease_s: PositiveFloat = 60
    """A node that is silent for this long is offline, and the tasks it held have an unknown outcome."""
    ops_max_waiting: PositiveInt = 32
    """Queued tasks for each node."""
