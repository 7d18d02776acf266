"""Measures the page: the script that the chat needs, and frame times while a 2,000-token answer streams.

python -m tests.browser.measure
"""

import asyncio
import itertools
import statistics

from tests.browser.chat import ChatPage
from tests.support.app import App
from tests.support.browser import build_page, launch_chromium, open_page
from tests.support.model_server import ModelServer, Reply
from tests.support.postgres import start_postgres

TOKENS, TOKENS_A_SECOND = 2000, 100
SECTION = """## Option

The **northern** field has a longer runway and is open all night , while the southern one is nearer and closes early .

- Fuel is there on `request` only
- Customs need a day of notice

| Airport | Distance |
| - | -: |
| SVO | 33.6 |
| VKO | 24.4 |

"""
RECORD_FRAMES = """() => {
  window.frameTimes = [];
  const record = (time) => { frameTimes.push(time); requestAnimationFrame(record); };
  requestAnimationFrame(record);
}"""
SCRIPT_BYTES = """() => performance.getEntriesByType('resource')
  .filter(({name}) => name.endsWith('.js')).map(({name, encodedBodySize}) => [name, encodedBodySize])"""


async def measure():
    tokens = ([word + " " for word in SECTION.split(" ")] * TOKENS)[:TOKENS]
    model = await ModelServer(lambda _: Reply(tokens, gap=1 / TOKENS_A_SECOND)).start()
    async with (
        start_postgres() as postgres,
        App(model.url, database_url=postgres.new_database()) as app,
        launch_chromium() as browser,
        # Software WebGL would measure the lack of a GPU, not the page.
        open_page(browser, app.url, with_map=False) as page,
    ):
        chat = await ChatPage(page).ready()
        await chat.position.wait_for()
        for url, size in await page.evaluate(SCRIPT_BYTES):
            print(f"{size / 1000:7.1f} KB  {url.rpartition('/')[2]}")

        devtools = await page.context.new_cdp_session(page)
        await devtools.send("Performance.enable", {"timeDomain": "threadTicks"})
        await page.evaluate(RECORD_FRAMES)
        await chat.send("Tell me everything")
        # Polled rarely, since looking costs the page time too.
        await page.wait_for_function("() => document.querySelector('[data-status=DONE]')", polling=500, timeout=120_000)
        cpu = {each["name"]: each["value"] for each in (await devtools.send("Performance.getMetrics"))["metrics"]}
        times = await page.evaluate("frameTimes")
    await model.stop()

    gaps = [later - earlier for earlier, later in itertools.pairwise(times)]
    percentiles = statistics.quantiles(gaps, n=100)
    print(
        f"{len(gaps)} frames: median {percentiles[49]:.1f} ms, p99 {percentiles[98]:.1f} ms, longest {max(gaps):.0f} ms"
    )
    seconds = (times[-1] - times[0]) / 1000
    print(f"main thread in {seconds:.0f} s: {cpu['TaskDuration']:.1f} s CPU, {cpu['ScriptDuration']:.1f} s in script")


if __name__ == "__main__":
    build_page()
    asyncio.run(measure())
