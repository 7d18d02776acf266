"""The node's own file: the only source of commands, paths and what is allowed."""

import re
from functools import cached_property
from pathlib import PurePosixPath
from typing import Annotated, Any, Literal, Self

import platformdirs
from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    HttpUrl,
    PositiveFloat,
    PositiveInt,
    field_validator,
    model_validator,
)

from app.client.config import ConfigPath, Section, ServerConfig
from app.contracts.ops import ROLLOUT_ACTIONS, Action, Name, StackOffer, VariableName, Version
from app.node.drivers import Command, Commands, Step, compose_commands, swarm_commands

PLACEHOLDER = re.compile(r"\{(version|service|lines|time)\}")
_CHOOSES_CODE = re.compile(
    r"(LD_|DYLD_|DOCKER_|COMPOSE_|CONTAINERS?_(HOST|CONF)|BASH|PYTHON|XDG_).*|PATH|HOME|ENV|SHELL|SHELLOPTS|NODE_OPTIONS"
)
_NEEDS: dict[Step, str] = {"migrate": "app_service", "backup": "app_service", "update_front": "front_service"}


def _fixed_program(command: Command) -> Command:
    if not command or not command[0] or PLACEHOLDER.search(command[0]):
        raise ValueError("a command starts with a program, which cannot hold a placeholder")
    return command


def _one_or_several(value: Any) -> Any:
    if isinstance(value, str):
        raise ValueError('must be a list of arguments, such as ["systemctl", "restart", "app"]: there is no shell')
    return [value] if isinstance(value, list) and not (value and isinstance(value[0], list)) else value


def _harmless(name: str) -> str:
    if _CHOOSES_CODE.fullmatch(name):
        raise ValueError(f"{name} would let the server choose which program runs, or where")
    return name


CheckedCommand = Annotated[Command, AfterValidator(_fixed_program)]
SettableName = Annotated[VariableName, AfterValidator(_harmless)]


class StackConfig(Section):
    driver: Literal["compose", "swarm", "commands"] = "compose"
    directory: ConfigPath
    actions: list[Action]
    services: list[Name] = Field([], max_length=100)
    commands: dict[Step, Annotated[list[CheckedCommand], BeforeValidator(_one_or_several)]] = {}
    timeout_sec: PositiveFloat = 1800

    files: list[str] = []
    project: Name | None = None
    compose_program: CheckedCommand = ["docker", "compose"]
    app_service: Name | None = None
    front_service: Name | None = None
    backup_dir: PurePosixPath = PurePosixPath("/backups")

    initial_version: Version | None = None
    version_variable: SettableName = "CHAT_AGENT_VERSION"
    variables: list[SettableName] = Field([], max_length=100)
    secrets: list[SettableName] = Field([], max_length=100)
    env_file: ConfigPath | None = None

    health_urls: list[HttpUrl] = []
    health_timeout_sec: PositiveFloat = 300
    health_passes: PositiveInt = 3
    health_interval_sec: PositiveFloat = 2

    @cached_property
    def steps(self) -> Commands:
        defaults: Commands = {}
        if self.driver == "compose":
            defaults = compose_commands(
                self.compose_program, self.files, self.project, self.app_service, self.front_service, self.backup_dir
            )
        elif self.driver == "swarm":
            if self.project is None:
                raise ValueError("a Swarm stack needs `project`, its name in Swarm")
            defaults = swarm_commands(self.files, self.project, self.front_service)
        return defaults | self.commands

    @property
    def has_health_check(self) -> bool:
        return bool(self.health_urls) or "health" in self.steps

    def steps_of(self, action: Action) -> list[Step]:
        if action == "release":
            return ["pull", "deploy"] if "pull" in self.steps else ["deploy"]
        # A rollback pulls nothing, so that it works while the registry is down.
        return ["deploy"] if action == "rollback" else [action]

    def offer(self, name: str) -> StackOffer:
        return StackOffer(name=name, **self.model_dump(include=set(StackOffer.model_fields)))

    @model_validator(mode="after")
    def _every_action_can_run(self) -> Self:
        if not self.directory.is_dir():
            raise ValueError(f"the directory {self.directory} does not exist")
        if self.version_variable in (*self.variables, *self.secrets):
            raise ValueError(f"{self.version_variable} is set by releases, so it cannot be a variable too")
        for action in self.actions:
            if action in ROLLOUT_ACTIONS and not self.has_health_check:
                raise ValueError(f"`{action}` needs `health_urls` or `commands.health`")
            for step in self.steps_of(action):
                if step not in self.steps:
                    alternative = f" or `{_NEEDS[step]}`" if self.driver == "compose" else ""
                    raise ValueError(f"`{action}` needs `commands.{step}`{alternative}")
                if not self.services and any(uses(command, "service") for command in self.steps[step]):
                    raise ValueError(f"`{action}` needs `services`")
        return self


class NodeConfig(Section):
    server: ServerConfig
    stacks: dict[Name, StackConfig] = Field(min_length=1, max_length=100)
    state_dir: ConfigPath = Field(default_factory=lambda: platformdirs.user_state_path("chat-agent") / "node")
    poll_sec: PositiveFloat = 1

    @field_validator("server")
    @classmethod
    def _has_a_key(cls, server: ServerConfig) -> ServerConfig:
        if server.key is None:
            raise ValueError("needs `key`; make one on the server with `chat-agent keys add NAME --node`")
        return server


def uses(command: Command, placeholder: str) -> bool:
    return any(f"{{{placeholder}}}" in argument for argument in command)
