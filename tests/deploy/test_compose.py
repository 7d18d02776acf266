"""The compose files, as Compose itself reads them. No Docker engine is needed."""

import ipaddress
import json
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from app.settings import Settings
from tests.support.app import needs

ROOT = Path(__file__).parents[2]
OAUTH = {
    f"OAUTH_{name}": "x" for name in ("ISSUER_URL", "CLIENT_ID", "CLIENT_SECRET", "COOKIE_SECRET", "EMAIL_DOMAINS")
}


@pytest.fixture
def compose(tmp_path):
    """Reads copies, so that a developer's own .env plays no part."""

    def read(*files, **variables):
        options = [option for file in files for option in ("-f", shutil.copy(ROOT / file, tmp_path))]
        command = [needs("docker-compose"), *options, "config", "--format", "json"]
        done = subprocess.run(command, env=variables, capture_output=True, text=True)
        if done.returncode:
            raise ValueError(done.stderr)
        return json.loads(done.stdout)

    return read


def test_with_no_settings_the_app_has_its_models_off_and_only_this_machine_reaches_it(compose):
    app = compose("deploy/compose.yaml")["services"]["app"]

    assert app["environment"]["CHAT_AGENT_LLM_URL"] == app["environment"]["CHAT_AGENT_ASR_URL"] == "off"
    assert [port["host_ip"] for port in app["ports"]] == ["127.0.0.1"]


def test_every_example_setting_reaches_the_app(compose, tmp_path):
    names = re.findall(r"^#(CHAT_AGENT_\w+)=", (ROOT / ".env.example").read_text(), re.MULTILINE)
    (tmp_path / ".env").write_text("".join(f"{name}=from-file\n" for name in names))

    environment = compose("deploy/compose.yaml")["services"]["app"]["environment"]

    assert {environment[name] for name in names} == {"from-file"}


def test_only_the_oauth_ingress_can_have_the_trusted_address(compose):
    stack = compose("deploy/compose.yaml", "deploy/compose.oauth.yaml", **OAUTH)
    trusted = stack["services"]["app"]["environment"]["CHAT_AGENT_TRUSTED_PROXIES"]
    (network,) = stack["networks"]["default"]["ipam"]["config"]

    assert trusted == stack["services"]["oauth"]["networks"]["default"]["ipv4_address"] != network["gateway"]
    assert ipaddress.ip_address(trusted) not in ipaddress.ip_network(network["ip_range"])


def test_the_oauth_ingress_has_its_security_fixes(compose):
    image = compose("deploy/compose.yaml", "deploy/compose.oauth.yaml", **OAUTH)["services"]["oauth"]["image"]

    assert tuple(map(int, image.rpartition(":v")[2].split("."))) >= (7, 15, 6)


def test_webrtc_publishes_the_ports_that_the_app_uses(compose):
    stack = compose("deploy/compose.yaml", "deploy/compose.webrtc.yaml", CHAT_AGENT_RTC_ANNOUNCED_IP="192.0.2.1")
    app = stack["services"]["app"]
    first, last = map(int, app["environment"]["CHAT_AGENT_RTC_PORTS"].split("-"))

    assert {int(port["published"]) for port in app["ports"] if port["protocol"] == "udp"} == {*range(first, last + 1)}


def test_the_gpu_box_listens_on_the_given_address_alone_and_wants_a_key(compose):
    services = compose("vllm_sidecar/compose.yaml", GPU_ADDRESS="192.0.2.5", GPU_API_KEY="secret")["services"]

    assert {port["host_ip"] for service in services.values() for port in service["ports"]} == {"192.0.2.5"}
    assert services["vllm"]["environment"]["VLLM_API_KEY"] == "secret"
    assert services["whisper"]["environment"]["WHISPER_API_KEY"] == "secret"
    with pytest.raises(ValueError, match="private address"):
        compose("vllm_sidecar/compose.yaml", GPU_API_KEY="secret")
    with pytest.raises(ValueError, match="GPU_API_KEY"):
        compose("vllm_sidecar/compose.yaml", GPU_ADDRESS="192.0.2.5")


def test_vllm_fits_an_h100_and_has_a_sequence_for_every_request_that_may_run():
    entrypoint = (ROOT / "vllm_sidecar/Dockerfile").read_text().partition("ENTRYPOINT")[2]
    flags = json.loads(entrypoint.replace("\\\n", ""))
    most_active = Settings(_env_file=None, llm_url="http://gpu.example.org").active_request_limit

    # vLLM's own default on an H100, 1,024, is more than the model has Mamba cache blocks.
    assert most_active <= int(flags[flags.index("--max-num-seqs") + 1]) <= 128
    assert "--enable-prompt-tokens-details" in flags
