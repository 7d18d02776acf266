from pathlib import Path

import pytest

from app.client.config import ConfigError, load, validate
from app.node.config import NodeConfig

EXAMPLES = Path(__file__).parents[2] / "docs/examples"
SERVER = {"url": "https://ops.example.org", "key": "key"}


@pytest.mark.parametrize(
    ("stack", "cause"),
    [
        ({"commands": {"deploy": "systemctl start app"}}, "there is no shell"),
        ({"commands": {"deploy": []}}, "starts with a program"),
        ({"commands": {"deploy": ["/opt/{version}/start"]}}, "cannot hold a placeholder"),
        ({"commands": {"reboot": ["reboot"]}}, "commands.reboot"),
        ({"actions": ["release"]}, "`release` needs `health_urls` or `commands.health`"),
        ({"actions": ["backup"]}, "`backup` needs `commands.backup` or `app_service`"),
        ({"actions": ["logs"]}, "`logs` needs `services`"),
        ({"driver": "commands"}, "`deploy` needs `commands.deploy`$"),
        ({"driver": "swarm"}, "needs `project`"),
        ({"directory": "absent"}, "absent does not exist"),
        ({"variables": ["PATH"]}, "PATH would let the server choose"),
        ({"secrets": ["LD_PRELOAD"]}, "LD_PRELOAD would let"),
        ({"variables": ["COMPOSE_FILE"]}, "COMPOSE_FILE would let"),
        ({"variables": ["CHAT_AGENT_VERSION"]}, "is set by releases"),
    ],
)
def test_a_stack_that_could_not_work_is_refused_at_start(tmp_path, stack, cause):
    settings = {"server": SERVER, "stacks": {"app": {"directory": ".", "actions": ["deploy"], **stack}}}
    with pytest.raises(ConfigError, match=cause):
        validate(settings, NodeConfig, source="node.toml", folder=tmp_path)


def test_a_node_needs_a_key():
    with pytest.raises(ConfigError, match="keys add NAME --node"):
        validate({"server": {"url": SERVER["url"]}}, NodeConfig, source="node.toml")


def test_the_systemd_example_takes_the_operators_commands(monkeypatch):
    monkeypatch.setenv("CHAT_AGENT_NODE_KEY", "key")
    stack = load(EXAMPLES / "node-systemd.toml", NodeConfig).stacks["app"]
    assert [command[0] for step in stack.steps_of("release") for command in stack.steps[step]] == [
        "test",
        "ln",
        "systemctl",
    ]
