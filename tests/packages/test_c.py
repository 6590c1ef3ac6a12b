"""The C library, from C and from C#."""

import json
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest
from conftest import ROOT, advise, lines

from .doors import LIBRARY, Refused, assert_whole_games, finish

HEADER = ROOT / "crates/c/include/zugzwang.h"
DOTNET_PROJECT = """<Project Sdk="Microsoft.NET.Sdk">
  <PropertyGroup>
    <TargetFramework>net$(BundledNETCoreAppTargetFrameworkVersion)</TargetFramework>
    <OutputType>Exe</OutputType>
    <UseAppHost>false</UseAppHost>
    <TreatWarningsAsErrors>true</TreatWarningsAsErrors>
  </PropertyGroup>
  {}
</Project>"""


def compile_c(name, folder):
    flags = ["-std=c99", "-Wall", "-Wextra", "-Werror", f"-I{HEADER.parent}"]
    linking = [f"-L{LIBRARY.parent}", f"-Wl,-rpath,{LIBRARY.parent}", "-lzugzwang_c"]
    subprocess.run(["cc", ROOT / f"examples/c/{name}.c", "-o", name, *flags, *linking], cwd=folder, check=True)
    return folder / name


def run_csharp(source, folder, *arguments):
    binding = sorted((ROOT / "crates/c/csharp").glob("*.cs"))
    subprocess.run(["mcs", "-warnaserror", "-out:program.exe", source, *binding], cwd=folder, check=True)
    (folder / LIBRARY.name).symlink_to(LIBRARY)
    environment = {**os.environ, "LC_ALL": "C.UTF-8"}
    return subprocess.check_output(["mono", "program.exe", *arguments], cwd=folder, env=environment, encoding="utf-8")


def build_dotnet(folder, files, project_lines=""):
    folder.mkdir()
    for path in files:
        shutil.copy(path, folder)
    (folder / f"{folder.name}.csproj").write_text(DOTNET_PROJECT.format(project_lines))
    # It needs no package, so an empty source keeps it off the network.
    command = ["dotnet", "build", "--disable-build-servers", "--source", folder, "--output", folder / "built"]
    subprocess.run(command, cwd=folder, check=True)
    return folder / f"built/{folder.name}.dll"


def test_ten_lines_of_c_play_a_thousand_games(tmp_path):
    assert len((ROOT / "examples/c/games.c").read_text().splitlines()) <= 10
    assert_whole_games(subprocess.check_output([compile_c("games", tmp_path)], text=True), 1000)


def test_a_c_program_takes_a_persons_turns(tmp_path):
    program = compile_c("person", tmp_path)
    assert_whole_games(subprocess.check_output([program, "hard", "1000"], text=True), 1000, people=[0])
    refused = subprocess.run([program, "bott"], capture_output=True, text=True)
    assert refused.returncode == 2 and "did you mean `bot`?" in refused.stderr


def test_c_seats_an_agent_by_its_path(c):
    path = str(ROOT / "crates/agent/players/liar.toml")
    assert finish(c.room({"seats": ["person", path, "bot", "bot"]}))["bots"][1] == path


def test_a_bot_alone_answers_as_advise_does(c):
    position = json.loads((ROOT / "examples/position.json").read_text())
    bot = c.bot("bot")
    with pytest.raises(Refused, match="`z` is not a card"):
        bot.advise({**position, "hand": ["Z"]})
    assert [bot.advise(position)] == advise("bot", [position])


def test_every_function_takes_null(c):
    functions = re.findall(r"^(\w+) \*?(zugzwang_\w+)\((.*)\);", HEADER.read_text(), re.M)
    assert len(functions) >= 15
    for result, name, parameters in functions:
        returned = c.pointer(name, *[None for _ in parameters.split(",")])
        if result == "char":
            assert "is NULL" in json.loads(c.take(returned))["error"]
        elif result != "void":
            assert not returned


@pytest.mark.parametrize(("text", "words"), [(b'{"seats": [', "options: this is not JSON"), (b"\xff", "not UTF-8")])
def test_text_that_cannot_be_read_is_refused(c, text, words):
    with pytest.raises(Refused, match=words):
        c.create("zugzwang_room_new", text)


def test_ten_lines_of_csharp_play_a_thousand_games(tmp_path):
    source = ROOT / "examples/csharp/Games.cs"
    assert len(source.read_text().splitlines()) <= 10
    assert_whole_games(run_csharp(source, tmp_path), 1000, people=[0])


def test_the_manuals_steps_work_where_the_assembly_is_loaded_as_godot_loads_it(tmp_path, monkeypatch):
    monkeypatch.setenv("DOTNET_CLI_HOME", str(tmp_path))
    monkeypatch.setenv("DOTNET_CLI_TELEMETRY_OPTOUT", "true")
    monkeypatch.setenv("DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE", "true")
    [project_lines] = re.findall(r"^```xml\n(.*?)^```", (ROOT / "docs/exporting.md").read_text(), re.M | re.S)
    files = [ROOT / "examples/csharp/Games.cs", *(ROOT / "crates/c/csharp").glob("*.cs"), LIBRARY]
    game = build_dotnet(tmp_path / "game", files, project_lines)
    engine = build_dotnet(tmp_path / "engine", [Path(__file__).with_name("Engine.cs")])
    assert_whole_games(subprocess.check_output(["dotnet", engine, game], text=True), 1000, people=[0])


def test_csharp_has_every_call_and_every_field_of_the_replies(tmp_path):
    network = ROOT / "tests/fixtures/1/run/best.safetensors"
    printed = lines(run_csharp(Path(__file__).with_name("Calls.cs"), tmp_path, network))
    *replies, results = printed
    types = set()
    for reply in replies:
        assert reply["typed"] == with_winner(reply["json"])
        types.update(reply["types"])
    binding = "".join(path.read_text() for path in (ROOT / "crates/c/csharp").glob("*.cs"))
    assert types == set(re.findall(r"class (\w+) : Reply", binding))

    assert results["bots"] == [None, 'Zoë "♠"\n\\\x01', "checkpoint@hard", "liar"]
    assert results["warning"].startswith("`checkpoint@hard` was trained on hands of 11, so with 8")
    bad_card, bad_agent, disposed = results["errors"]
    assert bad_card.startswith("ZugzwangException: turn.card: `Z` is not a card")
    assert bad_agent.startswith("ZugzwangException: options.seats[1]: unknown agent `lair`")
    assert disposed.startswith("ObjectDisposedException")


def with_winner(reply):
    """C# has no type for a seat or "duck", so it has `Winner`."""
    if reply.get("reveal"):
        outcome = reply["reveal"].pop("outcome")
        reply["reveal"]["winner"] = None if outcome == "duck" else outcome
    return reply
