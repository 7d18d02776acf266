import asyncio
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.contracts.errors import NOT_FOUND, Refusal
from app.modules.agent.sandbox.monty import CodeFailed, open_sandbox
from app.modules.agent.sandbox.plain_values import compact_json, plain
from app.modules.agent.settings import AgentSettings


@pytest.fixture(scope="module")
async def sandbox():
    async with open_sandbox(AgentSettings(sandbox_s=1), workers=2) as opened:
        yield opened


FUNCTIONS = {"airport_get", "position_get", "rows", "slow"}


async def host(function, args, kwargs):
    if function == "rows":
        return [0] * 2000
    if function == "slow":
        await asyncio.sleep(0.3)
    if args == ["???"]:
        raise Refusal(NOT_FOUND, "There is no such airport.")
    return {"function": function, "args": args, **kwargs}


@pytest.mark.parametrize(
    ("code", "result"),
    [
        ("0.1 + 0.2", 0.3),
        ("x = 2\nresult = x * 21", 42),
        ("class Leg:\n    pass\nleg = Leg()\nleg.km = 5\nleg", {"km": 5}),
        ("print('only', 'printed')", "only printed"),
        ("print('ignored')\n0", 0),
        ("airport_get(code='SVO')['code']", "SVO"),
        ("f = airport_get\nf('A')['args']", ["A"]),
        ("try:\n    airport_get('???')\nexcept ValueError as e:\n    why = str(e)\nwhy", "There is no such airport."),
        ("{(1, 2): {2, 1}, 3: float('nan'), 'nul': '\\x00'}", {"[1,2]": [1, 2], "3": "nan", "nul": "\ufffd"}),
    ],
)
async def test_results(sandbox, code, result):
    assert await sandbox.run(code, host, FUNCTIONS) == result


@pytest.mark.parametrize(
    "code",
    [
        "while True: pass",
        "while True: position_get()",
        "'x' * 10**9",
        "7 ** (3 * 10**7)",
        "10 ** 5000",
        "list(range(400_000))",
        "a = [1]\nfor _ in range(25): a = [a, a]\na",
        "class Box:\n    pass\na = [1]\nfor _ in range(25): a = [a, a]\nb = Box()\nb.a = a\nb",
        "for _ in range(100): rows()",
        "for _ in range(6): slow()",
        "def f(): return f()\nf()",
        "while True: print('x' * 1000)",
        "open('/etc/passwd').read()",
        "import os\nos.environ['PATH']",
        "import socket",
        "from pathlib import Path\nPath('written').write_text('x')",
        "import time\ntime.sleep(1000)",
        "plan_save('x', ['SVO'])",
        "airport_get('x' * 100_000)",
        "def broken(:",
        "(" * 5000,
    ],
    ids=lambda code: code[:30],
)
async def test_hostile_code_fails_briefly_and_the_next_run_works(sandbox, code):
    with pytest.raises(CodeFailed) as failure:
        await sandbox.run(code, host, FUNCTIONS)
    assert 0 < len(str(failure.value)) <= 600
    assert await sandbox.run("1 + 1", host, FUNCTIONS) == 2


async def test_runs_share_no_variables(sandbox):
    await sandbox.run("secret = 1", host, FUNCTIONS)
    with pytest.raises(CodeFailed, match="NameError"):
        await sandbox.run("secret", host, FUNCTIONS)


KEYS = st.none() | st.integers() | st.floats() | st.text(st.characters()) | st.binary() | st.dates()
VALUES = st.recursive(
    KEYS | st.frozensets(KEYS), lambda inner: st.lists(inner) | st.dictionaries(KEYS, inner), max_leaves=12
)


@given(VALUES)
def test_any_value_becomes_json_that_can_be_stored(value):
    text = json.dumps(converted := plain(value, 1 << 20), allow_nan=False)
    assert json.loads(text) == json.loads(compact_json(converted).encode())
