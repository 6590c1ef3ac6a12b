"""The commands, arguments and flags of a program, read from the help that clap prints."""

import re
import subprocess
from collections.abc import Iterator
from pathlib import Path

from .listing import EXISTS, REQUIRES


def facts(binary: Path) -> set[str]:
    return set(_describe(binary, []))


def _describe(binary: Path, words: list[str]) -> Iterator[str]:
    command = " ".join(["zugzwang", *words])
    text = subprocess.check_output([binary, *words, "-h"], encoding="utf-8")
    yield command + EXISTS
    yield from _describe_usage(command, text)

    for place, entry in enumerate(_entries(text, r"[<\[][A-Z]")):
        yield from _describe_values(f"{command} argument {place}", entry)
    for entry in _entries(text, r"-\w, --|-\w\b| {4}--|--"):
        spelling = re.split(r"\s{2,}", entry)[0]
        for flag in re.findall(r"(?<![\w-])--?\w[\w-]*", spelling):
            yield f"{command} {flag} takes {spelling.count('<')} values"
            yield from _describe_values(f"{command} {flag}", entry)

    subcommands = text.partition("\nCommands:\n")[2].partition("\n\n")[0]
    for name in re.findall(r"^  (\w[\w-]*)", subcommands, re.MULTILINE):
        if name != "help":
            yield from _describe(binary, [*words, name])


def _describe_usage(command: str, text: str) -> Iterator[str]:
    [usage] = re.findall(r"^Usage: (.*)", text, re.MULTILINE)
    for flag in re.findall(r"--[\w-]+", usage):
        yield command + REQUIRES + flag
    without_flags = re.sub(r"--[\w-]+( <\S+>)?|\[OPTIONS\]", "", usage)
    for place, bracket in enumerate(re.findall(r"([<\[])\S+", without_flags)):
        yield f"{command} takes argument {place}"
        if bracket == "<":
            yield f"{command}{REQUIRES}argument {place}"


def _entries(text: str, start: str) -> list[str]:
    """Each entry of the help that begins as `start` says, with the more deeply indented lines that go on with it."""
    return re.findall(rf"^  (?={start}) *(.*(?:\n {{8,}}.*)*)", text, re.MULTILINE)


def _describe_values(subject: str, entry: str) -> Iterator[str]:
    # A default of several words is prose, which may be reworded.
    for default in re.findall(r"\[default: (\S+)\]", entry):
        yield f"{subject} has the default {default}"
    for values in re.findall(r"\[possible values: (.*?)\]", entry):
        for value in values.split(", "):
            yield f"{subject} may be {value}"
