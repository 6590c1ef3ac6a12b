"""The public names of a Python package, with their signatures."""

import dataclasses
import importlib
import inspect
import pkgutil
from collections.abc import Callable, Iterator
from inspect import Parameter
from types import ModuleType
from typing import Any

from .listing import EXISTS, REQUIRES

#: The special methods that programs call through syntax or the standard library.
PROTOCOLS = {"__call__", "__enter__", "__eq__", "__exit__", "__getitem__", "__iter__", "__len__", "__next__"}


def facts(package_name: str) -> set[str]:
    package = importlib.import_module(package_name)
    modules = [package]
    for module in pkgutil.walk_packages(package.__path__, f"{package_name}."):
        if "._" not in module.name:
            modules.append(importlib.import_module(module.name))

    found = set()
    for each in modules:
        found.add(each.__name__ + EXISTS)
        for name in _public_names(each):
            found.update(_describe(f"{each.__name__}.{name}", getattr(each, name), package_name))
    return found


def _public_names(module: ModuleType) -> set[str]:
    """Those in `__all__`, the constants, and what the module defines. What it only imports is left out."""
    names = set(getattr(module, "__all__", []))
    for name, value in vars(module).items():
        if not name.startswith("_") and (name.isupper() or getattr(value, "__module__", None) == module.__name__):
            names.add(name)
    return names


def _describe(path: str, value: object, package_name: str) -> Iterator[str]:
    yield path + EXISTS
    if inspect.isclass(value):
        yield from _describe_class(path, value, package_name)
    elif callable(value):
        yield from _describe_call(path, value)


def _describe_class(path: str, cls: type, package_name: str) -> Iterator[str]:
    for base in cls.__mro__[:-1]:
        if base.__module__.partition(".")[0] != package_name:
            yield f"{path} is a {base.__name__}"
            continue
        for name in vars(base):
            if not name.startswith("_") or name in PROTOCOLS:
                if isinstance(inspect.getattr_static(cls, name), classmethod | staticmethod):
                    yield f"{path}.{name} needs no instance"
                yield from _describe(f"{path}.{name}", getattr(cls, name), package_name)

    if issubclass(cls, BaseException):
        return
    yield from _describe_call(path, cls)
    for name in _attributes(cls):
        if not name.startswith("_"):
            yield f"{path}.{name}{EXISTS}"


def _attributes(cls: type) -> list[str]:
    """A dataclass's fields, or what an instance holds if one can be made without arguments."""
    if dataclasses.is_dataclass(cls):
        return [field.name for field in dataclasses.fields(cls)]
    if any(map(_is_required, inspect.signature(cls).parameters.values())):
        return []
    return list(getattr(cls(), "__dict__", {}))


def _describe_call(path: str, function: Callable[..., Any]) -> Iterator[str]:
    for place, parameter in enumerate(inspect.signature(function).parameters.values()):
        if parameter.kind in (Parameter.POSITIONAL_ONLY, Parameter.POSITIONAL_OR_KEYWORD):
            yield f"{path} takes {parameter.name} at position {place}"
        if parameter.kind in (Parameter.KEYWORD_ONLY, Parameter.POSITIONAL_OR_KEYWORD):
            yield f"{path} takes {parameter.name} by name"
        if parameter.kind in (Parameter.VAR_POSITIONAL, Parameter.VAR_KEYWORD):
            yield f"{path} takes {parameter.kind.description} arguments"
        if parameter.default is not Parameter.empty:
            yield f"{path} has the default {parameter.name}={parameter.default!r}"
        if _is_required(parameter):
            yield path + REQUIRES + parameter.name


def _is_required(parameter: Parameter) -> bool:
    gathers_the_rest = parameter.kind in (Parameter.VAR_POSITIONAL, Parameter.VAR_KEYWORD)
    return parameter.default is Parameter.empty and not gathers_the_rest
