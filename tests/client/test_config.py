from pathlib import Path

import pytest

from app.client.config import ConfigError
from app.mcp.config import load_config

MAIN = '[servers.main]\nurl = "https://chat.example.org/prefix/"\n'


@pytest.fixture
def load(tmp_path):
    def load(text, local=None, encoding="utf-8"):
        (tmp_path / "mcp.toml").write_text(text, encoding=encoding)
        if local:
            (tmp_path / "mcp.local.toml").write_text(local)
        return load_config(tmp_path / "mcp.toml")

    return load


def test_the_local_file_is_merged_before_variables_are_read(load, monkeypatch):
    monkeypatch.setenv("OPS_HOST", "ops.example.org")
    config = load(
        f'task_poll_max_sec = 5\n{MAIN}key = "${{NEVER_SET}}"\nretries = 1',
        local='[servers.main]\nkey = "mine"\n[servers.ops]\nurl = "https://${OPS_HOST}:${OPS_PORT:-8443}"',
    )
    main, ops = config.servers.values()
    assert (main.base_url, main.secrets, main.retries) == ("https://chat.example.org/prefix", ["mine"], 1)
    assert (ops.base_url, config.task_poll_max_sec) == ("https://ops.example.org:8443", 5)


def test_a_variable_stays_text(load, monkeypatch):
    monkeypatch.setenv("KEY", '"#${OTHER}\\1')
    assert load(MAIN + 'key = "${KEY}$${KEPT}"').secrets == ['"#${OTHER}\\1${KEPT}']


def test_a_file_saved_by_notepad_loads(load):
    assert list(load(MAIN.replace("\n", "\r\n"), encoding="utf-8-sig").servers) == ["main"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (MAIN + 'key = "${NEVER_SET}"', "servers.main.key needs the environment variable NEVER_SET"),
        (MAIN + 'key = "hunter2 x"', "servers.main.key: must be a key"),
        (MAIN + 'kye = "hunter2"', "servers.main.kye: Extra inputs"),
        (MAIN + "key = hunter2", "not valid TOML"),
        (MAIN + 'ca_file = "absent.pem"', "ca_file: must be a readable file"),
        ('[servers.main]\nurl = "https://me:hunter2@example.org"', "must have no user, password"),
        ('[servers.main]\nurl = "example.org"', "servers.main.url"),
        ('[servers."a:b"]\nurl = "https://example.org"', "servers.a:b"),
        ('ops_server = "other"\n' + MAIN, "ops_server must be one of: main"),
        ("task_poll_max_sec = inf\n" + MAIN, "task_poll_max_sec"),
        ("", "servers: Field required"),
    ],
)
def test_a_fault_is_named_without_its_value(load, text, cause):
    with pytest.raises(ConfigError, match=cause) as error:
        load(text)
    assert "mcp.toml" in str(error.value)
    assert "hunter2" not in str(error.value)


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(ConfigError, match=r"absent\.toml: No such file"):
        load_config(tmp_path / "absent.toml")


def test_no_file_means_the_local_server(monkeypatch):
    monkeypatch.delenv("CHAT_AGENT_KEY", raising=False)
    (server,) = load_config(None).servers.values()
    assert (server.base_url, server.key) == ("http://127.0.0.1:8000", None)


def test_the_example_loads(monkeypatch):
    monkeypatch.setenv("CHAT_AGENT_KEY", "one")
    monkeypatch.setenv("CHAT_AGENT_OPS_KEY", "two")
    assert load_config(Path(__file__).parents[2] / "docs/examples/mcp.toml").secrets == ["one", "two"]
