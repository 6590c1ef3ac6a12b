"""Starts the machine's own Chromium and Firefox, with nothing of theirs that reaches for the network."""

import os
import shutil

#: A name for loopback that browsers do not know to be safe, like a laptop's on a home network.
HOME = "laptop.test"
CHROMIUM_FLAGS = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
CHROMIUM_FLAGS.append(f"--host-resolver-rules=MAP {HOME} 127.0.0.1")
#: Playwright's own preferences switch off updates, health reports and Safe Browsing. These do the rest.
FIREFOX_PREFERENCES = {
    "app.normandy.enabled": False,
    "browser.region.network.url": "",
    "browser.region.update.enabled": False,
    "dom.push.connection.enabled": False,
    "network.captive-portal-service.enabled": False,
    "network.dns.disabled": True,
    "network.dns.localDomains": HOME,
    "network.trr.mode": 5,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
    "toolkit.telemetry.enabled": False,
}


def find(variable, *programs):
    found = os.environ.get(variable) or next(filter(None, map(shutil.which, programs)), None)
    assert found, f"install {programs[0]}, or name the program in ${variable}"
    return found


def launch_chromium(playwright):
    path = find("CHROMIUM", "chromium", "google-chrome")
    return playwright.chromium.launch(executable_path=path, args=CHROMIUM_FLAGS)


def launch_firefox(playwright):
    # The channel makes Playwright speak WebDriver BiDi, which an ordinary Firefox understands.
    return playwright.firefox.launch(
        channel="moz-firefox",
        executable_path=find("FIREFOX", "firefox-esr", "firefox"),
        firefox_user_prefs=FIREFOX_PREFERENCES,
        # Without this, a released Firefox ignores `services.settings.server`.
        env={**os.environ, "MOZ_REMOTE_SETTINGS_DEVTOOLS": "1"},
    )
