"""`chat-agent mcp`: an MCP server on stdio."""

import argparse
import asyncio
import os
from pathlib import Path

from app.client.config import ConfigError
from app.client.logs import LEVELS, configure_logs
from app.mcp.config import McpConfig, load_config
from app.mcp.servers import open_servers
from app.mcp.status import server_status
from app.platform.errors import StartupError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--config", type=Path, metavar="FILE", help="a TOML file; without it, http://127.0.0.1:8000")
    parser.add_argument("--log-level", type=str.lower, choices=LEVELS, help="default: OMNI_LOG_LEVEL, or info")
    parser.add_argument("--health", action="store_true", help="check the config and each login, and exit with 0 or 1")


def run(args: argparse.Namespace) -> int:
    level = args.log_level or os.environ.get("OMNI_LOG_LEVEL", "").lower() or "info"
    if level not in LEVELS:
        raise StartupError(f"OMNI_LOG_LEVEL must be one of: {', '.join(LEVELS)}.")
    try:
        config = load_config(args.config)
    except ConfigError as error:
        raise StartupError(str(error)) from None
    configure_logs(level, config.secrets)
    if args.health:
        return asyncio.run(_check_health(config))

    from app.mcp.server import ChatAgentServer  # the SDK is slow to import, and a health check needs none of it

    ChatAgentServer(config).run("stdio")
    return 0


async def _check_health(config: McpConfig) -> int:
    async with open_servers(config) as servers:
        statuses = await server_status(servers)
    for status in statuses:
        verdict = f"ok, as {status['user']} ({status['role']})" if status["ok"] else f"failed: {status['problem']}"
        print(f"{status['name']} {status['url']}: {verdict}")
    return 0 if all(status["ok"] for status in statuses) else 1
