"""Links each number, time and code in an answer to the tool result or message that it came from."""

from app.modules.agent.checks.figures.linking import EARLIER_TURNS, EarlierTurn, link_figures
from app.modules.agent.checks.figures.revisions import only_leaves_out

__all__ = ["EARLIER_TURNS", "EarlierTurn", "link_figures", "only_leaves_out"]
