"""The wheel is all that `chat-agent serve` needs. It is built as the container builds it, from the finished page."""

import os
import re
import shutil
import subprocess
import zipfile
from pathlib import Path

import pytest

from tests.support.app import App
from tests.support.browser import build_page
from tests.support.client import command, uid
from tests.support.model_server import REFERENCE_REQUEST, reference_script

ROOT = Path(__file__).parents[2]
UV = ROOT / ".tools" / "bin" / "uv"
PACKAGES = ("app", "vllm_sidecar", "whisper_worker")


def leave_out(folder, names):
    return set(names) - {"dist"} if Path(folder) == ROOT / "app" / "web" else {"__pycache__"}


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    build_page()
    folder = tmp_path_factory.mktemp("source")
    for name in (*PACKAGES, "alembic"):
        shutil.copytree(ROOT / name, folder / name, ignore=leave_out)
    for name in ("pyproject.toml", "hatch_build.py", "README.md", ".gitignore"):
        shutil.copy(ROOT / name, folder)
    (folder / "app" / "web" / "source.ts").touch()
    return folder


@pytest.fixture(scope="module")
def unpacked(source, tmp_path_factory):
    environment = os.environ | {"UV_SYSTEM_CERTS": "1", "PYTHONDONTWRITEBYTECODE": "1"}
    subprocess.run([UV, "build", "--wheel", "--quiet"], cwd=source, env=environment, check=True)
    (wheel,) = source.glob("dist/*.whl")
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(folder := tmp_path_factory.mktemp("unpacked"))
    return folder


def files_in(root, *folders):
    return {str(path.relative_to(root)) for folder in folders for path in (root / folder).rglob("*") if path.is_file()}


def test_it_holds_the_code_the_data_the_page_and_the_migrations_but_not_the_pages_sources(source, unpacked):
    migrations = {name.replace("alembic", "app/migrations", 1) for name in files_in(source, "alembic")}

    assert files_in(unpacked, *PACKAGES) == files_in(source, *PACKAGES) - {"app/web/source.ts"} | migrations


async def test_it_serves_the_page_and_the_reference_request_from_a_new_database(unpacked, postgres, model):
    model.script = reference_script
    app = App(model.url, database_url=postgres.new_database(migrated=False))
    app.env["PYTHONPATH"] = str(unpacked)  # ahead of the checkout
    (unpacked / "app" / "web" / "dist" / "assets" / "only-here.txt").write_text("from the wheel")

    async with app, app.user() as user:
        script = re.search(r"assets/[\w-]+\.js", await user.ok("GET", "/"))[0]
        reply = await user.say(REFERENCE_REQUEST, uid())

        assert await user.ok("GET", script)
        assert await user.ok("GET", "/assets/only-here.txt") == "from the wheel"
    assert "20 минут" in reply["result"]
    assert command(reply, "BUILD_ROUTE")["route"]["distance_km"] > 0
