"""The C library and the npm package behind one interface, so that each test of a room runs on both."""

import ctypes
import json
import shutil
import subprocess
import sys
from base64 import b64encode
from pathlib import Path

from conftest import BINARY, lines, zugzwang

LIBRARY = BINARY.with_name("libzugzwang_c.dylib" if sys.platform == "darwin" else "libzugzwang_c.so")


class Refused(Exception):
    pass


class Handle:
    """A room or a bot. Its methods have C's names, without their prefix."""

    def __init__(self, call):
        self.call = call

    def __getattr__(self, method):
        return lambda *parameters: self.call(method, *parameters)


class C:
    def __init__(self):
        self.library = ctypes.CDLL(LIBRARY)

    def room(self, options):
        text = json.dumps(options, default=lambda data: b64encode(data).decode())
        room = self.create("zugzwang_room_new", text.encode())

        def call(method, *parameters):
            if method == "take_turn":
                parameters = [parameters[0], json.dumps(parameters[1])]
            if method == "hint" and len(parameters) == 1:
                parameters = [parameters[0], None]
            if method == "next_deal" and not parameters:
                parameters = [-1]
            return self.ask(f"zugzwang_room_{method}", room, *parameters)

        return Handle(call)

    def bot(self, agent):
        bot = self.create("zugzwang_load", agent.encode(), ctypes.c_uint64(0))
        return Handle(lambda method, position: self.ask(f"zugzwang_{method}", bot, json.dumps(position)))

    def create(self, function, *parameters):
        error = ctypes.c_void_p()
        made = self.pointer(function, *parameters, ctypes.byref(error))
        if not made:
            raise Refused(self.take(error))
        assert not error
        return made

    def ask(self, function, *parameters):
        parameters = [each.encode() if isinstance(each, str) else each for each in parameters]
        reply = json.loads(self.take(self.pointer(function, *parameters)))
        if isinstance(reply, dict) and "error" in reply:
            raise Refused(reply["error"])
        return reply

    def pointer(self, name, *parameters):
        function = getattr(self.library, name)
        function.restype = ctypes.c_void_p
        return ctypes.c_void_p(function(*parameters))

    def take(self, pointer):
        text = ctypes.string_at(pointer).decode()
        self.library.zugzwang_free_text(pointer)
        return text


class JavaScript:
    def __init__(self, project):
        script = shutil.copy(Path(__file__).with_name("door.js"), project)
        self.process = subprocess.Popen(["node", script], stdin=subprocess.PIPE, stdout=subprocess.PIPE)

    def room(self, options):
        return self.create("Room", options)

    def bot(self, agent):
        return self.create("Bot", agent)

    def create(self, kind, parameter):
        number = self.ask(None, kind, [parameter])
        return Handle(lambda method, *parameters: self.ask(number, camel_case(method), parameters))

    def ask(self, number, method, parameters):
        request = {"id": number, "method": method, "parameters": parameters}
        line = json.dumps(request, default=lambda data: {"base64": b64encode(data).decode()})
        self.process.stdin.write(line.encode() + b"\n")
        self.process.stdin.flush()
        reply = json.loads(self.process.stdout.readline())
        if "error" in reply:
            raise Refused(reply["error"])
        return reply["value"]


def camel_case(name):
    first, *rest = name.split("_")
    return first + "".join(word.title() for word in rest)


def finish(room, seat=0):
    """Plays a person's lowest cards to the end, and returns the last scene."""
    scene = room.scene(seat)
    while not scene["over"]:
        scene = room.take_turn(seat, {"card": scene["legal"][0]} if scene["legal"] else {})
    return scene


def assert_whole_games(records, count, people=()):
    """`replay` takes each to its end, they differ, and bots and people alike both switch and talk."""
    replayed = lines(zugzwang("replay", "-", "--json", input=records).stdout)
    assert len(replayed) == count and None not in [game["outcome"] for game in replayed]
    games = lines(records)
    assert len({json.dumps(game["hands"]) for game in games}) == count
    for seat in [1, 2, *people]:
        moves = [move for game in games for move in game["moves"][seat::4] if isinstance(move, dict)]
        assert sum("objective" in move for move in moves) > count / 10
        assert sum("say" in move for move in moves) > count / 10
