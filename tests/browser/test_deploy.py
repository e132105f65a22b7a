"""deploy/ without Docker: its Compose file, and its Caddyfile over real https."""

import json
import os
import shutil
import socket
import subprocess
import time
from pathlib import Path

import pytest

from companion.settings import Settings
from tests.support.phone import Phone
from tests.support.servers import Server

pytestmark = pytest.mark.thorough
DEPLOY = Path(__file__).parents[2] / "deploy"


def program(name):
    return shutil.which(name) or pytest.skip(f"They need {name}: .ci/run shows where to get it.")


def test_the_compose_file_is_valid_and_opens_only_the_proxys_ports():
    command = [program("docker-compose"), "-f", DEPLOY / "compose.yaml", "config", "--format=json"]
    unset = subprocess.run(command, env={**os.environ, "LORUM_DOMAIN": ""}, capture_output=True)
    assert b"Set LORUM_DOMAIN" in unset.stderr
    env = {**os.environ, "LORUM_DOMAIN": "lorum.example.org"}
    app = json.loads(subprocess.check_output(command, env=env))["services"]["app"]
    assert ("ports" in app, app["volumes"][0]["target"]) == (False, "/data")
    build = Path(app["build"]["context"])
    lines = [line.split() for line in (build / app["build"]["dockerfile"]).read_text().splitlines()]
    copied = {name for line in lines if line[:1] == ["COPY"] for name in line[1:-1]}
    let_in = (DEPLOY / "Dockerfile.dockerignore").read_text().split()
    assert all((build / name).exists() and f"!{name}" in let_in for name in copied)
    assert ["USER", "lorum"] in lines


@pytest.fixture
def hosted(browser, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    log = tmp_path / "caddy.log"
    # Loopback alone, with no call outside and no change to this computer.
    options = "admin off\nlocal_certs\nskip_install_trust\n"
    options += "default_bind 127.0.0.1\nauto_https disable_redirects"
    with Server(Settings(tmp_path / "data", proxies=1)) as server, log.open("wb") as output:
        env = dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(tmp_path)) | {
            "LORUM_DOMAIN": f"table.test:{port}",
            "LORUM_UPSTREAM": f"127.0.0.1:{server.port}",
            "LORUM_CADDY_OPTIONS": options,
        }
        command = [program("caddy"), "run", "--config", DEPLOY / "Caddyfile"]
        with subprocess.Popen(command, env=env, stdout=output, stderr=output) as caddy:
            try:
                for _ in range(600):
                    if "certificate obtained" in log.read_text() or caddy.poll() is not None:
                        break
                    time.sleep(0.05)
                assert caddy.poll() is None, log.read_text()
                yield server, f"https://table.test:{port}", log
            finally:
                caddy.terminate()


def test_an_evening_through_caddy_and_no_link_in_a_log(browser, hosted):
    server, url, log = hosted
    anna, bela = (Phone(browser, url) for _ in range(2))
    with anna.context, bela.context:
        bela.join(anna.start())
        anna.pick(contract="big", bidder="p3", made=True)
        anna.save()
        bela.shows("#announcer", "Cyril +60")
        assert all(
            cookie["secure"] for cookie in anna.context.cookies() if "lorum" in cookie["name"]
        )
        anna.gets_ready_for_no_signal(is_kept=True)
        server.stop()
        anna.page.reload()
        anna.signals("no signal")
        anna.shows("#standings", "+60")
    assert "connection refused" in log.read_text()
    assert anna.session[3:] not in log.read_text() + server.output
