"""One step of the scripted model, and what it was told."""

import json

from tests.support.client import uid
from tests.support.model_server import Reply, steps


async def call_tool(user, model, tool, /, session=None, **arguments):
    """Gives the reply to a turn in which the model makes this one call."""
    model.script = steps(Reply(tool=(tool, arguments)), Reply("Done."))
    return await user.say("Please.", session or uid())


async def run_code(user, model, code):
    """Gives what the model was given."""
    return (await call_tool(user, model, "run_code", code=code))["steps"][0]["result"]


async def prompt(user, model):
    """Everything that the model is told with a new message, as one text."""
    told = []
    model.script = lambda body: told.append(body) or Reply("Hello.")
    await user.say("Hello.", uid())
    return json.dumps([told[-1]["messages"], told[-1]["tools"]], ensure_ascii=False)
