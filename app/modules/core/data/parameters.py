from typing import Annotated

from litestar.params import QueryParameter

Offset = Annotated[int, QueryParameter(ge=0, le=2**31 - 1)]
Limit = Annotated[int, QueryParameter(ge=1, le=1000)]
SearchText = Annotated[str, QueryParameter(max_length=200)]
