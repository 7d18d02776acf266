"""A team's bookshelf. Each import below adds one thing to the extension."""

from lending import data, proposal, reads, tools
from lending.base import extension

__all__ = ["data", "extension", "proposal", "reads", "tools"]
