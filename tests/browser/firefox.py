"""Firefox through WebDriver. Every call blocks, so a test runs its flow in a thread."""

import contextlib
import os
import subprocess
import time

from selenium import webdriver
from selenium.common.exceptions import StaleElementReferenceException
from selenium.webdriver import Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from app.platform import children
from tests.support.app import free_port, needs
from tests.support.browser import PATIENCE_MS


@contextlib.contextmanager
def silent_speakers(folder):
    """Gives the environment for a sound server of our own. Firefox runs no audio on a machine without an output."""
    socket = folder / "sound"
    modules = ["module-null-sink", f"module-native-protocol-unix socket={socket} auth-anonymous=1"]
    command = [needs("pulseaudio"), "-n", "--exit-idle-time=-1", *(f"--load={module}" for module in modules)]
    with children.spawn(command, env={"HOME": folder, "XDG_RUNTIME_DIR": folder}, stderr=subprocess.DEVNULL) as server:
        try:
            while not socket.exists():
                assert server.poll() is None, "pulseaudio exited"
                time.sleep(0.05)
            yield os.environ | {"PULSE_SERVER": f"unix:{socket}"}
        finally:
            server.terminate()


@contextlib.contextmanager
def launch_firefox(downloads, environment):
    nowhere = free_port()
    preferences = {
        "browser.download.folderList": 2,
        "browser.download.dir": str(downloads),
        "browser.download.alwaysOpenPanel": False,
        "devtools.jsonview.enabled": False,
        "media.autoplay.default": 0,
        "media.navigator.streams.fake": True,
        "media.navigator.permission.disabled": True,
        "media.peerconnection.ice.loopback": True,
        "media.peerconnection.ice.obfuscate_host_addresses": False,
        "ui.prefersReducedMotion": 1,
        # Firefox calls home. Loopback bypasses a proxy, so one that refuses stops all the rest.
        "network.proxy.type": 1,
        "network.proxy.failover_direct": False,
        "network.proxy.allow_bypass": False,
        **{f"network.proxy.{scheme}": "127.0.0.1" for scheme in ("http", "ssl")},
        **{f"network.proxy.{scheme}_port": nowhere for scheme in ("http", "ssl")},
    }
    options = webdriver.FirefoxOptions()
    options.binary_location = needs("firefox-esr")
    options.add_argument("--headless")
    options.enable_bidi = True
    for name, value in preferences.items():
        options.set_preference(name, value)
    with webdriver.Firefox(options, webdriver.FirefoxService(needs("geckodriver"), env=environment)) as driver:
        driver.set_window_size(1280, 800)
        yield FirefoxPage(driver)


class FirefoxPage:
    def __init__(self, driver):
        self.driver = driver
        self.errors = []
        driver.script.add_javascript_error_handler(lambda error: self.errors.append(error.text))

    def open(self, url, language):
        self.driver.get(f"{url}/health/live")
        self.driver.execute_script("localStorage.setItem('chat-agent.language', arguments[0])", language)
        self.driver.get(url)
        self.find(".welcome")

    def until(self, condition, what=""):
        wait = WebDriverWait(self.driver, PATIENCE_MS / 1000, 0.1, [StaleElementReferenceException])
        return wait.until(lambda _: condition(), what)

    def all(self, selector):
        return self.driver.find_elements(By.CSS_SELECTOR, selector)

    def find(self, selector, text=""):
        """Waits for a visible element that holds the text, or is labelled with it, and gives the last one."""

        def shown():
            for element in reversed(self.all(selector)):
                words = f"{element.text} {element.get_dom_attribute('aria-label') or ''}"
                if element.is_displayed() and text in words.replace("\u00a0", " "):
                    return element
            return None

        return self.until(shown, f"no {selector} with {text!r}")

    def press(self, name, inside=""):
        self.find(f"{inside} :is(button, a):not(:disabled)", name).click()

    def send(self, text):
        self.find("#composer").send_keys(text, Keys.ENTER)
