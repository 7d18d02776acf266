"""Links each number, time and code in an answer to the tool result or message that it came from."""

from app.modules.agent.checks.figures.linking import EARLIER_TURNS, EarlierTurn, link_figures

__all__ = ["EARLIER_TURNS", "EarlierTurn", "link_figures"]
