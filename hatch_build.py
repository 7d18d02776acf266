"""Puts the built page and the migrations in the wheel, so that neither is kept twice in the repository."""

import os
import subprocess
import sys
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

ROOT = Path(__file__).parent
WEB = ROOT / "app" / "web"

sys.path.insert(0, str(ROOT))
from app.platform import programs  # noqa: E402


def _has_page_sources() -> bool:
    """The container builds the page in a stage of its own, and brings only the result here."""
    return (WEB / "package.json").exists()


def _build_page() -> None:
    environment = os.environ | {"PATH": f"{programs.node_bin_dir()}{os.pathsep}{os.environ['PATH']}"}
    for arguments in (["ci", "--include=dev", "--no-audit", "--no-fund"], ["run", "build"]):
        subprocess.run(["npm", *arguments], cwd=WEB, env=environment, check=True)


class PackagedFiles(BuildHookInterface):
    def dependencies(self) -> list[str]:
        must_fetch_node = _has_page_sources() and programs.installed_node_bin_dir() is None
        return ["platformdirs", "py-rattler"] if must_fetch_node else []

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":  # it reads both from the checkout, where `make install` builds the page
            return
        if _has_page_sources():
            _build_page()
        build_data["force_include"] |= {str(WEB / "dist"): "app/web/dist", str(ROOT / "alembic"): "app/migrations"}
