"""WebKit and Firefox, started through Selenium.

Their only proxy is the server under test. So `table.test` leads to it, over plain http as on
wifi, and no request can leave the machine.
"""

import os
import shutil
import socket
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.webdriver.common.proxy import Proxy

START_SECONDS = 30
NO_WEBKIT = "They need WebKitGTK, on Linux: `apt install webkit2gtk-driver xvfb`."
NO_FIREFOX = (
    "They need Firefox and geckodriver on PATH: `apt install firefox-esr`, and geckodriver from "
    "conda-forge or Mozilla."
)
# Selenium would otherwise look for drivers, and report its use.
os.environ.update(SE_OFFLINE="true", SE_AVOID_STATS="true")


def _through(port):
    address = f"127.0.0.1:{port}"
    return Proxy({"httpProxy": address, "sslProxy": address, "noProxy": ["127.0.0.1"]})


def _at_home_in(folder):
    return {**os.environ, "HOME": str(folder), "XDG_CONFIG_HOME": str(folder)}


@contextmanager
def _screen():
    """WebKitGTK has no headless mode."""
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as xvfb:
        try:
            yield f":{int(xvfb.stdout.readline())}"
        finally:
            xvfb.terminate()


def _started(options, make_service, tries=3):
    """A start can hang, and Selenium would wait without end: it takes the sockets' timeout."""
    usual, service = socket.getdefaulttimeout(), make_service()
    socket.setdefaulttimeout(START_SECONDS)
    try:
        return webdriver.WebKitGTK(options, service)
    except Exception:
        service.stop()
        if tries == 1:
            raise
        return _started(options, make_service, tries - 1)
    finally:
        socket.setdefaulttimeout(usual)


@contextmanager
def webkit(folder, port):
    program = shutil.which("WebKitWebDriver")
    browser = next(Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser"), None)
    if not (program and browser and shutil.which("Xvfb")):
        pytest.skip(NO_WEBKIT)
    (folder / "gtk-3.0").mkdir()
    # The toolbar would hold the window at 447 px.
    (folder / "gtk-3.0/gtk.css").write_text("* { min-width: 0; padding: 0; margin: 0; }")
    options = webdriver.WebKitGTKOptions()
    options.binary_location, options.proxy = str(browser), _through(port)
    options.add_argument("--automation")
    with _screen() as display:
        env = _at_home_in(folder) | {"DISPLAY": display}
        with _started(options, lambda: webdriver.WebKitGTKService(program, env=env)) as driver:
            driver.command_executor.client_config.timeout = 120  # As Firefox has by itself.
            yield driver


@contextmanager
def firefox(folder, port):
    program = shutil.which("geckodriver")
    browser = shutil.which("firefox-esr") or shutil.which("firefox")
    if not (program and browser):
        pytest.skip(NO_FIREFOX)
    options = webdriver.FirefoxOptions()
    options.binary_location, options.proxy, options.enable_bidi = browser, _through(port), True
    options.add_argument("--headless")
    for name, value in {
        "network.proxy.failover_direct": False,
        "network.proxy.allow_bypass": False,
        "network.dns.disabled": True,
        "ui.useOverlayScrollbars": 1,
    }.items():
        options.set_preference(name, value)
    service = webdriver.FirefoxService(program, env=_at_home_in(folder))
    with webdriver.Firefox(options, service) as driver:
        yield driver
