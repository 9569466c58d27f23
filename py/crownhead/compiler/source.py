"""Finds a function's syntax tree and the facts about it that the compiler needs."""

import ast
from collections.abc import Iterator
from functools import cache
from inspect import CO_COROUTINE, CO_GENERATOR
from types import FunctionType
from typing import Any


class CompileError(SyntaxError):
    """Code outside the subset."""


class Definition:
    """A function in the subset."""

    def __init__(self, function: FunctionType) -> None:
        self.name = function.__name__
        self.namespace = function.__globals__
        self.path = function.__code__.co_filename
        functions, self.variables = _read_module(self.path)
        self.tree = functions[self.name]
        self.is_inline = "inline" in vars(function)
        self.is_generator = bool(function.__code__.co_flags & CO_GENERATOR)
        self.is_async = bool(function.__code__.co_flags & CO_COROUTINE)
        self.local_names = function.__code__.co_varnames
        self.assigned = set(_assigned(self.tree.body))
        arguments = self.tree.args
        self.parameters = arguments.args
        if arguments.defaults or arguments.vararg or arguments.kwarg or arguments.kwonlyargs:
            raise self.error(self.tree, "parameters must be plain and positional")

    def error(self, node: ast.AST, reason: str) -> CompileError:
        return CompileError(reason, (self.path, getattr(node, "lineno", None), None, None))


definition_of = cache(Definition)


@cache
def _read_module(path: str) -> tuple[dict[str, ast.FunctionDef | ast.AsyncFunctionDef], set[str]]:
    """Return a module's functions, and the variables that they declare `global`.

    In a page the sources are in the compiler's own archive, which a first answer does without.
    """
    loader: Any = __spec__.loader
    body = ast.parse(loader.get_data(path)).body
    functions = {
        node.name: node for node in body if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef)
    }
    declared = {
        name
        for function in functions.values()
        for statement in function.body
        if isinstance(statement, ast.Global)
        for name in statement.names
    }
    variables = {
        target.id
        for node in body
        if isinstance(node, ast.Assign) and getattr(node.value, "value", None) == 0
        for target in node.targets
        if isinstance(target, ast.Name) and target.id in declared
    }
    return functions, variables


def _assigned(statements: list[ast.stmt]) -> Iterator[str]:
    for statement in statements:
        targets = getattr(statement, "targets", None) or [getattr(statement, "target", None)]
        for target in targets:
            for name in target.elts if isinstance(target, ast.Tuple) else [target]:
                if isinstance(name, ast.Name):
                    yield name.id
        if isinstance(statement, ast.If | ast.While | ast.For):
            yield from _assigned(statement.body + statement.orelse)
