"""Pydantic AI's own AG-UI adapter, four tools, nothing stored."""

import os

from pydantic_ai import Agent
from pydantic_ai.models.openai import OpenAIChatModel
from pydantic_ai.providers.openai import OpenAIProvider
from pydantic_ai.ui.ag_ui import AGUIAdapter
from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route


def run_code(code: str) -> str:
    """Run Python."""
    return code


def map_show_points(codes: list[str]) -> list[str]:
    """Show airports."""
    return codes


def map_show_route(code: str) -> str:
    """Show a route."""
    return code


def plan_save(name: str, airport_codes: list[str], notes: str = "", flight_number: str | None = None) -> str:
    """Save a plan."""
    return name


agent = Agent(
    OpenAIChatModel("scripted", provider=OpenAIProvider(base_url=os.environ["LLM_URL"], api_key="none")),
    instructions="You help with airports.",
    tools=[run_code, map_show_points, map_show_route, plan_save],
)


async def chat(request: Request) -> Response:
    return await AGUIAdapter.dispatch_request(request, agent=agent)


app = Starlette(routes=[Route("/", chat, methods=["POST"])])
