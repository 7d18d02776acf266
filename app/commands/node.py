"""`chat-agent node`: the agent that runs operators' tasks on this host."""

import argparse
import asyncio
import shlex
import signal
from pathlib import Path

from app.client.api import ApiClient
from app.client.config import ConfigError, load
from app.client.logs import LEVELS, configure_logs
from app.node.agent import NodeAgent
from app.node.config import NodeConfig
from app.node.journal import open_journal
from app.platform.errors import StartupError

STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--config", type=Path, required=True, metavar="FILE", help="this node's TOML file")
    parser.add_argument("--check", action="store_true", help="check the file, print each action's commands and exit")
    parser.add_argument("--log-level", type=str.lower, choices=LEVELS, default="info")


def run(args: argparse.Namespace) -> int:
    try:
        config = load(args.config, NodeConfig)
        if args.check:
            _print_commands(config)
        else:
            configure_logs(args.log_level, config.server.secrets)
            asyncio.run(_serve(config))
    except ConfigError as error:
        raise StartupError(str(error)) from None
    return 0


def _print_commands(config: NodeConfig) -> None:
    for name, stack in config.stacks.items():
        print(f"{name}, in {stack.directory}")
        for action in stack.actions:
            for step in stack.steps_of(action):
                for command in stack.steps[step]:
                    print(f"  {action:<13}{shlex.join(command)}")


async def _serve(config: NodeConfig) -> None:
    loop = asyncio.get_running_loop()

    def stop() -> None:
        for second_signal in STOP_SIGNALS:  # ends the agent at once
            loop.remove_signal_handler(second_signal)
            signal.signal(second_signal, signal.SIG_DFL)
        agent.stop()

    with open_journal(config.state_dir) as journal:
        async with ApiClient(config.server, bearer=True) as api:
            agent = NodeAgent(config, api, journal)
            for first_signal in STOP_SIGNALS:
                loop.add_signal_handler(first_signal, stop)
            await agent.run()
