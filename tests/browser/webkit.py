"""WebKit, the engine of Safari, through its WebDriver. Playwright can drive only a WebKit of its own."""

import contextlib
import json
import os
import signal
import subprocess
import time
import urllib.request

from .browsers import find
from .network import free_port, is_listening
from .person import PATIENCE

DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))


@contextlib.contextmanager
def webkit(proxy):
    """A browser that sends each request to `proxy`, a host and port, whatever name it is for."""
    port = free_port()
    command = ["xvfb-run", "--auto-servernum", find("WEBKIT", "WebKitWebDriver"), f"--port={port}"]
    quiet = subprocess.DEVNULL
    with subprocess.Popen(command, stdout=quiet, stderr=quiet, start_new_session=True) as driver:
        try:
            while not is_listening(port):
                assert driver.poll() is None
                time.sleep(0.05)
            yield WebKit(f"http://127.0.0.1:{port}/session", proxy)
        finally:
            os.killpg(driver.pid, signal.SIGTERM)


class WebKit:
    def __init__(self, address, proxy):
        self.address = address
        wanted = {"proxy": {"proxyType": "manual", "httpProxy": proxy}, "timeouts": {"implicit": PATIENCE}}
        self.address += "/" + self.ask("", capabilities={"alwaysMatch": wanted})["sessionId"]

    def ask(self, path, **body):
        request = urllib.request.Request(self.address + path, json.dumps(body).encode())
        with DIRECT.open(request, timeout=2 * PATIENCE / 1000) as reply:
            return json.load(reply)["value"]

    def evaluate(self, expression):
        return self.ask("/execute/sync", script=f"return {expression}", args=[])

    def texts(self, selector):
        return self.evaluate(f"[...document.querySelectorAll({json.dumps(selector)})].map((each) => each.textContent)")

    def find(self, selector):
        """Waits for an element, and returns its path."""
        [element] = self.ask("/element", using="css selector", value=f"body:not(.settling) {selector}").values()
        return f"/element/{element}"

    def press(self, selector):
        self.ask(self.find(selector) + "/click")
