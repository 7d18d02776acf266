"""`chat-agent serve`"""

import argparse

import uvloop

from app import bootstrap
from app.platform.errors import StartupError
from app.platform.identity.authentication import is_loopback
from app.platform.logs import configure_logs
from app.platform.web.server import listen
from app.settings import Settings


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--host", default="127.0.0.1")
    parser.add_argument("--port", type=int, default=8000)
    parser.add_argument(
        "--modules",
        type=_module_names,
        default=bootstrap.DEFAULT_MODULES,
        help=f"which of {','.join(bootstrap.MODULES)} to run (default: all but ops)",
    )


def run(args: argparse.Namespace) -> int:
    settings = Settings()
    if settings.auth == "none" and not is_loopback(args.host):
        raise StartupError(
            f"With CHAT_AGENT_AUTH=none anyone who reaches {args.host} would be an admin. "
            "Set CHAT_AGENT_AUTH=keys, or listen on 127.0.0.1."
        )
    if settings.auth == "proxy" and not settings.trusted_proxies:
        raise StartupError("CHAT_AGENT_AUTH=proxy needs the ingress's address in CHAT_AGENT_TRUSTED_PROXIES.")
    configure_logs(settings)
    with listen(args.host, args.port) as listener:
        uvloop.run(bootstrap.serve(settings, args.modules, listener))
    return 0


def _module_names(text: str) -> list[str]:
    names = [name.strip() for name in text.split(",")]
    if unknown := [name for name in names if name not in bootstrap.MODULES]:
        raise argparse.ArgumentTypeError(f"no module {unknown[0]!r}; choose from {', '.join(bootstrap.MODULES)}")
    return names
