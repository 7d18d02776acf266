"""The built page."""

import mimetypes
from pathlib import Path
from typing import Any

from litestar import Request, get
from litestar.params import FromPath
from litestar.response import File

from app.contracts.errors import NOT_FOUND, UNAVAILABLE, Refusal
from app.contracts.words import Phrase
from app.platform.web.access import PUBLIC

BUILT = Path(__file__).parents[2] / "web" / "dist"

NOT_BUILT = Phrase(
    "platform.page_not_built",
    "The page has not been built. Run `make install`.",
    "Страница не собрана. Выполните `make install`.",
)
NO_SUCH_FILE = Phrase(
    "platform.no_such_file", "There is no such file. Reload the page.", "Такого файла нет. Обновите страницу."
)


@get("/", opt=PUBLIC, include_in_schema=False, sync_to_thread=False)
def page() -> File:
    if not (BUILT / "index.html").is_file():
        raise Refusal(UNAVAILABLE, NOT_BUILT())
    return _file(BUILT / "index.html", "text/html", {"Cache-Control": "no-cache"})


@get("/assets/{name:str}", opt=PUBLIC, include_in_schema=False, sync_to_thread=False)
def asset(name: FromPath[str], request: Request[Any, Any, Any]) -> File:
    """Names carry a hash of the content, so they may be cached for good."""
    files = {path.name: path for path in BUILT.glob("assets/*")}
    if name not in files:
        raise Refusal(NOT_FOUND, NO_SUCH_FILE())
    headers = {"Cache-Control": "public, max-age=31536000, immutable", "Vary": "Accept-Encoding"}
    media_type = mimetypes.guess_type(name)[0] or "application/octet-stream"
    if "gzip" in request.headers.get("accept-encoding", "") and f"{name}.gz" in files:
        return _file(files[f"{name}.gz"], media_type, headers | {"Content-Encoding": "gzip"})
    return _file(files[name], media_type, headers)


def _file(path: Path, media_type: str, headers: dict[str, str]) -> File:
    return File(path, media_type=media_type, content_disposition_type="inline", headers=headers)


ROUTES = [page, asset]
