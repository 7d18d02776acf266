import importlib.util
import os
import subprocess

import pytest

from app.platform import programs
from app.platform.errors import StartupError


def install(folder, version, *names):
    folder.mkdir(parents=True)
    for name in names:
        (folder / name).write_text(f"#!/bin/sh\necho '{version}'\n")
        (folder / name).chmod(0o755)
    return folder


@pytest.fixture
def machine(tmp_path, monkeypatch):
    """A machine with nothing installed and an empty cache."""
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    monkeypatch.setattr(programs, "_POSTGRES_FOLDERS", [f"{tmp_path}/postgresql/*"])
    monkeypatch.setattr(programs, "_cache_dir", lambda: tmp_path / "cache")
    return tmp_path


def install_postgres(machine, version, names=("postgres", "initdb", "pg_ctl")):
    return install(machine / "postgresql" / version, f"postgres (PostgreSQL) {version} (Debian)", *names)


def test_the_newest_whole_postgres_is_chosen_unless_a_major_version_is_asked_for(machine):
    _, older, newest = (install_postgres(machine, version) for version in ("9.6", "15.4", "18beta1"))
    install_postgres(machine, "19.0", names=["postgres"])

    assert programs.postgres_bin_dir() == newest
    assert programs.postgres_bin_dir(15) == older


def test_without_the_fetcher_the_error_names_the_version_and_the_remedy(machine, monkeypatch):
    install_postgres(machine, "16.1")
    monkeypatch.setattr(importlib.util, "find_spec", lambda _: None)

    with pytest.raises(StartupError, match="Install PostgreSQL 15, or set CHAT_AGENT_DATABASE_URL"):
        programs.postgres_bin_dir(15)


def test_a_failed_fetch_names_its_cause(machine):
    (machine / "cache").write_text("a file where the folder should be")

    with pytest.raises(StartupError, match=r"(?s)Could not fetch nodejs.*File exists.*Install Node\.js"):
        programs.node_bin_dir()


@pytest.mark.parametrize(
    ("version", "new_enough"),
    [("v18.20.0", False), ("v20.18.3", False), ("v20.19.0", True), ("v22.11.0", False), ("v24.0.0", True)],
)
def test_only_a_node_that_can_build_the_page_is_used(machine, version, new_enough):
    folder = install(machine / "bin", version, "node", "npm")

    assert programs.installed_node_bin_dir() == (folder if new_enough else None)


def test_missing_postgres_is_fetched_once_and_other_users_can_run_it(machine, capfd):
    usual_umask = os.umask(0o077)
    try:
        folder = programs.postgres_bin_dir()
    finally:
        os.umask(usual_umask)

    assert f") {programs.FETCHED_POSTGRES}." in subprocess.check_output([folder / "initdb", "--version"], text=True)
    assert all(path.stat().st_mode & 0o001 for path in (folder / "postgres", folder, folder.parent, machine / "cache"))
    assert programs.postgres_bin_dir() == folder
    assert capfd.readouterr().err.count("Fetching") == 1
