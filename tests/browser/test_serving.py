"""The page's files, from the program itself and from behind nginx."""

import shutil
import subprocess
import urllib.request

import pytest
from conftest import ROOT
from playwright.sync_api import expect

from .network import free_port, is_listening
from .person import every_screen, finish_together, wait_until

NGINX = """
daemon off;
master_process off;
pid nginx.pid;
events {{}}
http {{
    access_log off;
    client_body_temp_path body;
    proxy_temp_path proxy;
    fastcgi_temp_path fastcgi;
    uwsgi_temp_path uwsgi;
    scgi_temp_path scgi;
    server {{
        listen 127.0.0.1:{port};
        location /cards/ {{ proxy_pass {table}; auth_basic Cards; auth_basic_user_file passwords; }}
        location / {{ return 404; }}
    }}
}}
"""


@pytest.fixture
def proxied(serve, tmp_path):
    """The port at which nginx has a table under /cards/, behind a password."""
    port = free_port()
    server = serve("--public-url", f"http://127.0.0.1:{port}/cards/")
    (tmp_path / "nginx.conf").write_text(NGINX.format(port=port, table=server.address))
    (tmp_path / "passwords").write_text("friend:{PLAIN}quack\n")
    command = [shutil.which("nginx") or "/usr/sbin/nginx", "-p", tmp_path, "-c", "nginx.conf", "-e", "stderr"]
    with subprocess.Popen(command) as nginx:
        yield port
        nginx.terminate()


def test_every_file_of_the_page_is_built_into_the_program(address):
    folder = ROOT / "crates/table/page"
    files = list(folder.rglob("*.*"))
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    assert files
    for path in files:
        route = path.relative_to(folder).as_posix().replace("index.html", "")
        assert direct.open(address + route).read() == path.read_bytes(), route


@every_screen
def test_friends_play_behind_a_password_and_a_path_and_the_page_asks_for_nothing_outside_it(person, screen, proxied):
    address = f"http://127.0.0.1:{proxied}/cards/"
    ann, ben = person(screen), person(screen)
    wait_until(ann, lambda: is_listening(proxied))
    for each in (ann, ben):
        assert each.page.goto(address.replace("//", "//friend:quack@")).ok
    requests = []
    ann.page.on("request", lambda request: requests.append(request.url))
    ann.open_table(address, ["open", "bot:normal", "bot:normal"], hand_size=2)
    assert ann.invitation().startswith(f"{address}#table=")
    wait_until(ann, lambda: ann.find(".qr-code").evaluate("(image) => image.naturalWidth > 0"))

    ben.join(ann.invitation(), "Ben")
    ann.press("Deal 2 cards each")
    finish_together(ann, ben)
    ann.press("Look back")
    expect(ann.find(".mistakes")).to_be_visible()
    assert requests and all(url.startswith(address) for url in requests)
