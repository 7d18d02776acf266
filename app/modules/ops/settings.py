from typing import Annotated

from pydantic import Field, PositiveFloat, PositiveInt, SecretStr
from pydantic_settings import NoDecode

from app.settings import COMMA_SEPARATED, EnvSettings


class OpsSettings(EnvSettings):
    ops_lease_s: PositiveFloat = 60
    """A node that is silent for this long is offline, and the tasks it held have an unknown outcome."""
    ops_max_waiting: PositiveInt = 32
    """Queued tasks for each node."""
    ops_secret_key: Annotated[list[Annotated[SecretStr, Field(min_length=32)]], NoDecode, COMMA_SEPARATED] = []
    """Encrypts stack variables at rest. Former keys follow the present one, until a start has used it."""
