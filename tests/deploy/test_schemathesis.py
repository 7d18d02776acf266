"""Requests generated from our own OpenAPI document, valid and invalid, get no 500 and no undocumented answer."""

import asyncio
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from app.bootstrap import MODULES
from tests.support.app import App
from tests.support.client import uid

CHECKS = "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance"
EXAMPLES = os.environ.get("SCHEMATHESIS_EXAMPLES", "5")
SEED = os.environ.get("SCHEMATHESIS_SEED", "1")


@pytest.mark.timeout(900)
async def test_no_generated_request_gets_a_500_or_an_answer_outside_the_schema(
    postgres, model, transcription_server, tmp_path
):
    # A server of its own, since the run edits and deletes shared data.
    settings = {"database_url": postgres.new_database(), "asr_url": transcription_server.url}
    async with App(model.url, modules=",".join(MODULES), **settings) as app, app.user() as user:
        session = uid()
        saved = await user.say("/save Plan: VKO", session)
        await user.confirm(saved)
        plan = (await user.view(session))["plans"][0]
        # Random ids would only ever be refused, which leaves the shape of a success unchecked.
        known = {"session_id": session, "request_id": saved["request_id"], "plan_id": plan["id"]}
        (tmp_path / "schemathesis.toml").write_text(reads_with(known | {"code": "SVO", "number": "TEST123"}))
        command = [Path(sys.executable).with_name("schemathesis"), "run", f"{app.url}/openapi.json", f"--url={app.url}"]
        command += [f"--checks={CHECKS}", f"--seed={SEED}", f"--max-examples={EXAMPLES}", "--phases=coverage,fuzzing"]
        command += ["--no-shrink", "--suppress-health-check=all", "--generation-database=none", "--max-redirects=0"]
        done = await asyncio.to_thread(subprocess.run, command, cwd=tmp_path, capture_output=True, text=True)

        assert done.returncode == 0, done.stdout + done.stderr
        assert "Traceback" not in app.log


def reads_with(parameters):
    values = ", ".join(f"{name} = {json.dumps(value)}" for name, value in parameters.items())
    return f'[[operations]]\ninclude-method = "GET"\nparameters = {{ {values} }}\n'
