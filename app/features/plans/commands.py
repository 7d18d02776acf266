from app.kit import BadArguments, CommandRun


async def save(run: CommandRun, text: str) -> str:
    name, _, stops = text.rpartition(":")
    if not name.strip() or not (codes := stops.replace(",", " ").split()):
        raise BadArguments
    await run.call("plan_save", name=name.strip(), airport_codes=codes)
    return ""
