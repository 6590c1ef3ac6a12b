import functools

import pytest
from conftest import ROOT, zugzwang
from playwright.sync_api import sync_playwright

from .browsers import launch_chromium, launch_firefox
from .network import Line, Server, StaticHost
from .person import Person


@pytest.fixture(scope="package")
def launch():
    """Gives the browser of a name, which is started when it is first asked for."""
    launchers = {"chromium": launch_chromium, "firefox": launch_firefox}
    with sync_playwright() as playwright:
        yield functools.cache(lambda name: launchers[name](playwright))


@pytest.fixture
def person(launch):
    """Makes people, each with a browser profile of their own. An error in any page's scripts fails the test."""
    people = []

    def arrive(device="laptop", browser="chromium", is_new=False):
        people.append(Person(launch(browser), device, is_new))
        return people[-1]

    yield arrive
    for each in people:
        each.context.close()
    assert [error for each in people for error in each.errors] == []


@pytest.fixture
def serve(tmp_path):
    servers = []

    def start(*arguments, **options):
        servers.append(Server(tmp_path, *arguments, **options))
        return servers[-1]

    yield start
    for server in servers:
        server.stop()


@pytest.fixture
def host():
    hosts = []

    def start(folder):
        hosts.append(StaticHost(folder))
        return hosts[-1]

    yield start
    for each in hosts:
        each.stop()


@pytest.fixture
def site(host):
    """The table with no server. It is not at the root, as it would not be on most hosts."""
    return host(ROOT / "dist").address + "site/"


@pytest.fixture
def address(serve):
    return serve().address


@pytest.fixture
def line(serve):
    """A line that can fail, to a table whose invitations lead over it. `line.server` is the direct way."""
    line = Line()
    line.server = serve("--public-url", line.address)
    line.lead_to(line.server)
    yield line
    line.close()


@pytest.fixture(scope="package")
def record_file(tmp_path_factory):
    """Over 600 KB of games with switching and talk."""
    path = tmp_path_factory.mktemp("records") / "games.jsonl"
    zugzwang("eval", *["bot@temperament"] * 4, "--games", 720, "--record", path)
    assert path.stat().st_size > 600_000
    return path
