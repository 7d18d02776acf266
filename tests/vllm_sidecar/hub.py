"""A model hub on loopback. A repository that it does not hold is 403, as a gated one is."""

import asyncio
import hashlib
from contextlib import asynccontextmanager

from aiohttp import web


class Hub:
    def __init__(self, repositories):
        self.repositories = repositories
        self.asked = []
        self.second_half = asyncio.Event()
        """Weights stop halfway while it is clear."""
        self.second_half.set()

    async def file(self, request):
        repository, name = request.match_info["repository"], request.match_info["name"]
        self.asked.append(f"{repository}/{name}")
        if (content := self.repositories.get(repository, {}).get(name)) is None:
            return web.Response(status=403)
        headers = {"X-Repo-Commit": "0" * 40, "ETag": f'"{hashlib.sha256(content).hexdigest()}"'}
        response = web.StreamResponse(headers=headers)
        response.content_length = len(content)
        await response.prepare(request)
        if request.method == "GET":
            await response.write(content[: len(content) // 2])
            if not name.endswith(".json"):
                await self.second_half.wait()
            await response.write(content[len(content) // 2 :])
        return response


@asynccontextmanager
async def serving_hub(repositories, monkeypatch, home):
    """Child processes started inside the block use it."""
    hub, app = Hub(repositories), web.Application()
    app.router.add_get("/{repository:[^/]+/[^/]+}/resolve/main/{name}", hub.file)
    runner = web.AppRunner(app, shutdown_timeout=0.1, handler_cancellation=True)
    await runner.setup()
    await web.TCPSite(runner, "127.0.0.1", 0).start()
    monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{runner.addresses[0][1]}")
    monkeypatch.setenv("HF_HOME", str(home))
    monkeypatch.setenv("HF_HUB_CACHE", str(home / "hub"))
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    try:
        yield hub
    finally:
        await runner.cleanup()
