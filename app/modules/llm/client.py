"""HTTP to one OpenAI-compatible server."""

import asyncio
import json
import random
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from email.utils import parsedate_to_datetime

import aiohttp
from pydantic_core import to_json

from app.contracts.base import Json, JsonObject
from app.contracts.errors import Refusal
from app.contracts.llm import MODEL_FAILED, MODEL_UNAVAILABLE
from app.modules.llm import metrics
from app.modules.llm.failures import PASSING_STATUSES, Rejected, http_failure
from app.modules.llm.settings import LlmSettings

_CONNECT_S = 5
_LONGEST_RETRY_AFTER_S = 30
_ERROR_BODY_BYTES = 16 * 1024


def open_session() -> aiohttp.ClientSession:
    # The agent bounds how many steps run at once, and each step bounds its own time.
    return aiohttp.ClientSession(
        connector=aiohttp.TCPConnector(limit=0),
        timeout=aiohttp.ClientTimeout(total=None, sock_connect=_CONNECT_S),
        cookie_jar=aiohttp.DummyCookieJar(),
    )


class Client:
    def __init__(
        self, session: aiohttp.ClientSession, url: str, api_key: str | None, tuning: LlmSettings, stall_s: float | None
    ) -> None:
        self.stall_s = stall_s
        self._session = session
        self._root = url.rstrip("/").removesuffix("/v1")
        self._tuning = tuning
        # A compressed stream would be held back by whoever compresses it.
        self._headers = {"Content-Type": "application/json", "Accept-Encoding": "identity"}
        if api_key:
            self._headers["Authorization"] = f"Bearer {api_key}"

    async def json(self, path: str, body: JsonObject | None = None, *, retry: bool = True) -> Json:
        async with self.open(path, body, retry=retry) as response, asyncio.timeout(self.stall_s):
            data = await response.read()
        try:
            return json.loads(data)
        except ValueError:
            message = f"The model server's {path} did not answer with JSON. Check CHAT_AGENT_LLM_URL."
            raise Rejected(MODEL_UNAVAILABLE, message) from None

    @asynccontextmanager
    async def open(
        self, path: str, body: JsonObject | None = None, *, retry: bool = True
    ) -> AsyncIterator[aiohttp.ClientResponse]:
        """A successful response. Leaving before its end closes the connection, which stops the model."""
        try:
            async with await self._send(path, body, self._tuning.llm_retries if retry else 0) as response:
                yield response
        except aiohttp.ClientError:
            raise Refusal(MODEL_FAILED, "The model server dropped the connection in mid-answer. Try again.") from None
        except TimeoutError:
            message = f"The model server stalled: it sent nothing for {self.stall_s:g} s. Try again, or check its load."
            raise Refusal(MODEL_FAILED, message) from None

    async def _send(self, path: str, body: JsonObject | None, retries: int) -> aiohttp.ClientResponse:
        method, data = ("GET", None) if body is None else ("POST", to_json(body))
        attempt = 0
        while True:
            asked_pause = 0.0
            try:
                async with asyncio.timeout(self.stall_s):
                    response = await self._session.request(
                        method, self._root + path, data=data, headers=self._headers, allow_redirects=False
                    )
                    if response.status == 200:
                        return response
                    failure = await read_failure(response)
                if response.status not in PASSING_STATUSES:
                    raise failure
                asked_pause = _retry_after_s(response.headers.get("Retry-After", "0"))
            except (aiohttp.ClientError, ValueError) as error:
                failure = _unreachable(error)
            if attempt == retries or asked_pause > _LONGEST_RETRY_AFTER_S:
                raise failure
            metrics.RETRIES.inc()
            await asyncio.sleep(asked_pause + self._tuning.llm_backoff_s * 2**attempt * random.uniform(1, 1.5))
            attempt += 1


async def read_failure(response: aiohttp.ClientResponse) -> Refusal:
    async with response:
        try:
            body = await response.content.readexactly(_ERROR_BODY_BYTES)
        except asyncio.IncompleteReadError as shorter:
            body = shorter.partial
    return http_failure(response.status, body.decode(errors="replace"))


def _unreachable(error: Exception) -> Refusal:
    # Other errors quote the URL, which may hold a password.
    cause = str(error.os_error) if isinstance(error, aiohttp.ClientConnectorError) else type(error).__name__
    return Refusal(
        MODEL_UNAVAILABLE, f"Cannot reach the model server ({cause}). Check that it runs at CHAT_AGENT_LLM_URL."
    )


def _retry_after_s(header: str) -> float:
    try:
        return (
            float(header) if header[:1].isdigit() else max(0, parsedate_to_datetime(header).timestamp() - time.time())
        )
    except ValueError:
        return 0
