"""Remembering across chats: the model proposes a change to the preferences, and the person approves it."""

from app.features.memory import strings, tools
from app.kit import PREFERENCES, BadArguments, CommandRun, Extension, Outcomes
from app.kit.examples import called, dialogue

_PROPOSED = {"proposed": "preferences"}
# Told of the other fields, a small model fills them in whatever it was asked.
_FOR_SMALL_MODELS = ("home", "remember", "forget")

extension = Extension(
    "memory",
    examples=[
        *dialogue(
            100,
            called("preferences_save", _PROPOSED, home="XPA"),
            en=("Remember: my home is XPA.", None),
            ru=("Запомни: мой аэродром XPA.", None),
        ),
        *dialogue(
            101,
            called("preferences_save", _PROPOSED, remember=["VFR only"]),
            en=("Please remember: VFR only.", None),
            ru=("Запомни: VFR only.", None),
        ),
    ],
    needed_for=r"remember|forget|from now on|based (?:at|in)|запомни|забудь|впредь|моя база|базируюсь",
)
extension.proposal(
    writes=PREFERENCES, save=tools.save, outcomes=Outcomes(approved=strings.APPROVED), small=_FOR_SMALL_MODELS
)(tools.preferences_save)


@extension.command("/remember NOTE", strings.REMEMBER_HELP, strings.REMEMBER_EXAMPLE)
async def remember(run: CommandRun, text: str) -> str:
    if not text:
        raise BadArguments
    await run.call("preferences_save", remember=[text])
    return ""
