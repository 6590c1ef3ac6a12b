"""What stands between a browser and its table, all on loopback: the server, and a line that can fail."""

import contextlib
import functools
import socket
import subprocess
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

from conftest import BINARY


class Server:
    """`zugzwang play`, with its data in `folder`."""

    def __init__(self, folder, *arguments, seed=3, port=0):
        self.command = [BINARY, "play", *arguments, "--no-open", "--data", folder / "tables.sqlite"]
        self.start(port=port, seed=seed)

    def start(self, port, seed):
        command = [*self.command, "--port", str(port), "--seed", str(seed)]
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
        self.address = self.process.stdout.readline().strip()
        assert self.address.startswith("http://127.0.0.1:")
        self.port = urlsplit(self.address).port

    def stop(self):
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


class Line:
    """Relays connections to a server, until a test makes it lose replies, stall, sleep or break."""

    def __init__(self):
        self.listener = socket.create_server(("127.0.0.1", 0))
        self.address = f"http://127.0.0.1:{self.listener.getsockname()[1]}/"
        self.loses_replies = False
        self.is_cut = False
        self.most_bytes = None
        self.dead = set()
        self.sockets = []
        self.lock = threading.Lock()

    def lead_to(self, server):
        threading.Thread(target=self.accept, args=[server.port], daemon=True).start()

    def cut(self):
        with self.lock:
            self.is_cut = True
            for each in self.sockets:
                hang_up(each)
            self.sockets.clear()

    def sleep(self):
        """As when a phone is locked: the server finds its connections closed, and the browser is told nothing."""
        with self.lock:
            self.is_cut = True
            self.dead.update(self.sockets[::2])
            for server in self.sockets[1::2]:
                hang_up(server)

    def mend(self):
        self.loses_replies = False
        self.is_cut = False

    def close(self):
        self.cut()
        hang_up(self.listener)

    def accept(self, port):
        with contextlib.suppress(OSError):
            while True:
                browser, _ = self.listener.accept()
                with self.lock:
                    if self.is_cut:
                        hang_up(browser)
                        continue
                    try:
                        server = socket.create_connection(("127.0.0.1", port))
                    except ConnectionRefusedError:
                        hang_up(browser)
                        continue
                    self.sockets += [browser, server]
                threading.Thread(target=self.carry, args=[browser, server, False], daemon=True).start()
                threading.Thread(target=self.carry, args=[server, browser, True], daemon=True).start()

    def carry(self, source, sink, is_reply):
        carried = 0
        with contextlib.suppress(OSError):
            while data := source.recv(1 << 16):
                is_stalled = not is_reply and self.most_bytes is not None and carried > self.most_bytes
                if not (is_reply and self.loses_replies or is_stalled):
                    sink.sendall(data)
                carried += len(data)
        if source in self.dead:
            # A browser learns that a connection is dead only by using it.
            hang_up(source)
        if sink not in self.dead:
            hang_up(sink)


def hang_up(connection):
    with contextlib.suppress(OSError):
        connection.shutdown(socket.SHUT_RDWR)
    connection.close()


class StaticHost:
    """Serves the files of a folder, as any web host would."""

    def __init__(self, folder):
        class Handler(SimpleHTTPRequestHandler):
            def log_message(self, *_):
                pass

        self.server = ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(Handler, directory=folder))
        self.address = f"http://127.0.0.1:{self.server.server_port}/"
        threading.Thread(target=self.server.serve_forever, daemon=True).start()

    def stop(self):
        self.server.shutdown()
        self.server.server_close()
