"""`chat-agent doctor`"""

import argparse
import asyncio
import textwrap

from app.maintenance.doctor import examine
from app.platform.logs import configure_logs
from app.settings import Settings

_VERDICT_WIDTH, _CHECK_WIDTH = 9, 15


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "It reads the same settings as `serve`, and exits with 1 if a check fails."


def run(args: argparse.Namespace) -> int:
    settings = Settings()
    configure_logs(settings)
    return asyncio.run(_report(settings))


async def _report(settings: Settings) -> int:
    failed = False
    async for finding in examine(settings):
        detail = textwrap.indent(finding.detail, " " * (_VERDICT_WIDTH + _CHECK_WIDTH)).lstrip()
        print(f"{finding.verdict:{_VERDICT_WIDTH}}{finding.check:{_CHECK_WIDTH}}{detail}", flush=True)
        failed |= finding.verdict == "FAILED"
    return int(failed)
