"""The commands that Docker Compose and Swarm stacks get unless the node's file gives its own."""

from collections.abc import Sequence
from pathlib import PurePosixPath
from typing import Literal

Step = Literal[
    "status", "logs", "pull", "deploy", "restart", "down", "migrate", "update_front", "backup", "prune", "health"
]
Command = list[str]
Commands = dict[Step, list[Command]]

# Untagged images only: the tagged ones are what a rollback needs.
_PRUNE = ["docker", "image", "prune", "--force"]


def compose_commands(
    program: Command,
    files: Sequence[str],
    project: str | None,
    app_service: str | None,
    front_service: str | None,
    backup_dir: PurePosixPath,
) -> Commands:
    compose = [*program, *_repeated("--project-name", [project] if project else []), *_repeated("--file", files)]
    # Building would give the checkout on this host the name of the version that was asked for.
    up = [*compose, "up", "--detach", "--no-build", "--wait"]
    commands: Commands = {
        "status": [[*compose, "ps", "--all"]],
        "logs": [[*compose, "logs", "--no-color", "--timestamps", "--tail", "{lines}", "{service}"]],
        "pull": [[*compose, "pull", "--quiet", "--policy", "missing"]],
        "deploy": [up],
        "restart": [[*compose, "restart", "{service}"]],
        "down": [[*compose, "down"]],
        "prune": [_PRUNE],
    }
    if app_service:
        # Inside the running container, which may hold the embedded database: a second one must not open that.
        app = [*compose, "exec", "-T", app_service, "chat-agent"]
        commands["migrate"] = [[*app, "migrate"]]
        commands["backup"] = [[*app, "backup", str(backup_dir / "chat-agent-{time}.zip")]]
    if front_service:
        commands["update_front"] = [[*up, "--no-deps", "--force-recreate", front_service]]
    return commands


def swarm_commands(files: Sequence[str], project: str, front_service: str | None) -> Commands:
    deploy = ["docker", "stack", "deploy", "--detach=false", "--with-registry-auth"]
    recreate = ["docker", "service", "update", "--force", "--detach=false", "--quiet"]
    service = f"{project}_{{service}}"
    commands: Commands = {
        "status": [["docker", "stack", "services", project]],
        "logs": [["docker", "service", "logs", "--timestamps", "--tail", "{lines}", service]],
        "deploy": [[*deploy, *_repeated("--compose-file", files or ["compose.yaml"]), project]],
        "restart": [[*recreate, service]],
        "down": [["docker", "stack", "rm", project]],
        "prune": [_PRUNE],
    }
    if front_service:
        commands["update_front"] = [[*recreate, f"{project}_{front_service}"]]
    return commands


def _repeated(option: str, values: Sequence[str]) -> list[str]:
    return [word for value in values for word in (option, value)]
