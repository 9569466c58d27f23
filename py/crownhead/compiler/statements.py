"""Compiles control flow, and inlines `@inline` functions and generators."""

import ast
from collections.abc import Callable
from functools import partial
from types import FunctionType

from crownhead.compiler import wasm
from crownhead.compiler.arithmetic import binary
from crownhead.compiler.builder import Label, Scope
from crownhead.compiler.expressions import Expressions
from crownhead.compiler.program import Entry
from crownhead.compiler.source import Definition, definition_of
from crownhead.compiler.values import (
    BOOL,
    INT,
    MACHINE_TYPES,
    NOTHING,
    Code,
    Constant,
    Type,
    Value,
    is_pure,
    parts,
    type_of,
)


class Statements(Expressions):
    """`Resuming` overrides the three marks below, to find its way back into a function."""

    def guarded(self, build: Callable[[], bytes]) -> bytes:
        """Mark one of several pieces of code that run in a row."""
        return build()

    def once(self, code: bytes) -> bytes:
        """Mark code that sets up a loop."""
        return code

    def decide(self, truth: bytes) -> bytes:
        """Mark the test that leads into the statements just compiled."""
        return truth

    def block(self, statements: list[ast.stmt]) -> bytes:
        pieces = []
        for node in statements:
            with self.pool.statement():
                pieces.append(self.guarded(partial(self.statement, node)))
        return b"".join(pieces)

    def statement(self, node: ast.stmt) -> bytes:
        self.node = node
        match node:
            case ast.Assign(targets=[target]):
                return self.assign(target, self.expression(node.value))
            case ast.AugAssign():
                return self.update(node)
            case ast.If():
                return self.branch(node)
            case ast.Return():
                return self.leave(self.expression(node.value) if node.value else NOTHING)
            case ast.Expr(value=ast.Constant()) | ast.Pass() | ast.Global():
                return b""
            case ast.Expr(value=ast.Yield(value=ast.expr() as yielded)) if self.scope.consumer:
                return self.scope.consumer(self.expression(yielded))
            case ast.Expr():
                value = self.expression(node.value)
                return self.as_type(value, type_of(value)) + wasm.DROP * len(parts(type_of(value)))
            case ast.While(orelse=[]):
                return self.loop(self.condition(node.test), node.body)
            case ast.For(orelse=[]):
                return self.iterate(node)
            case ast.Break() | ast.Continue():
                return wasm.BRANCH[
                    self.depth_of(self.scope.loops[-1][isinstance(node, ast.Continue)])
                ]
        raise self.refuse(f"`{ast.unparse(node).splitlines()[0]}` is outside the subset")

    def inside(self, label: Label | None, build: Callable[[], bytes]) -> bytes:
        self.labels.append(label)
        code = build()
        self.labels.pop()
        return code

    def enclose(self, label: Label, build: Callable[[], bytes]) -> bytes:
        """Compile a block that a branch to `label` leaves."""
        return wasm.BLOCK + wasm.VOID + self.inside(label, build) + wasm.END

    def branch(self, node: ast.If) -> bytes:
        test = self.condition(node.test)
        if isinstance(test, Constant):
            return self.block(node.body if test.value else node.orelse)
        truth = self.as_type(test, BOOL)
        then = self.inside(None, lambda: self.block(node.body))
        code = self.decide(truth) + wasm.IF + wasm.VOID + then
        if node.orelse:
            code += wasm.ELSE + self.inside(None, lambda: self.block(node.orelse))
        return code + wasm.END

    def turn(self, body: list[ast.stmt], exit_: Label) -> bytes:
        """Compile one pass through a loop's body."""
        end = Label()
        self.scope.loops.append((exit_, end))
        code = self.enclose(end, lambda: self.block(body))
        self.scope.loops.pop()
        return code

    def loop(
        self, test: Value, body: list[ast.stmt], before: bytes = b"", after: bytes = b""
    ) -> bytes:
        """The test comes before the loop and again at its foot, which saves a jump each pass."""
        truth, exit_ = self.as_type(test, BOOL), Label()
        self.labels += [exit_, None]
        repeated = self.once(before) + self.turn(body, exit_) + after + truth + wasm.BRANCH_IF[0]
        del self.labels[-2:]
        entered = self.decide(truth) + wasm.IF + wasm.VOID
        return entered + wasm.LOOP + wasm.VOID + repeated + 2 * wasm.END

    def iterate(self, node: ast.For) -> bytes:
        if isinstance(node.iter, ast.Call):
            function = self.expression(node.iter.func)[0]
            arguments = [self.expression(argument) for argument in node.iter.args]
            if function is range:
                return self.count(node, *arguments)
            if isinstance(function, FunctionType) and definition_of(function).is_generator:
                return self.consume(node, definition_of(function), arguments)
        items = self.expression(node.iter)[0]
        if not isinstance(items, tuple) or not isinstance(node.target, ast.Name):
            raise self.refuse("a loop goes over a range, a generator or a constant tuple")
        return self.unroll(node, node.target.id, items)

    def count(self, node: ast.For, *bounds: Value) -> bytes:
        start, stop, step = (Constant(0), *bounds, Constant(1))[len(bounds) > 1 :][:3]
        if not isinstance(step, Constant) or not step.value:
            raise self.refuse("a range's step must be a constant other than zero")
        counter, limit = self.local().number, self.local().number
        setup = self.as_type(start, INT) + wasm.LOCAL_SET[counter]
        setup += self.as_type(stop, INT) + wasm.LOCAL_SET[limit]
        current = Code(wasm.LOCAL_GET[counter])
        test = binary(
            self, ast.Lt if step.value > 0 else ast.Gt, current, Code(wasm.LOCAL_GET[limit])
        )
        advance = current.code + self.as_type(step, INT) + wasm.ADD + wasm.LOCAL_SET[counter]
        return self.once(setup) + self.loop(
            test, node.body, self.assign(node.target, current), advance
        )

    def unroll(self, node: ast.For, name: str, items: tuple[object, ...]) -> bytes:
        if name in self.scope.names:
            raise self.refuse(f"`{name}` is already in use; an unrolled loop needs a new name")
        exit_ = Label()

        def copy(item: object) -> bytes:
            self.scope.names[name] = Constant(item)
            code = self.guarded(lambda: self.turn(node.body, exit_))
            del self.scope.names[name]
            return code

        return self.enclose(exit_, lambda: b"".join(map(copy, items)))

    def check_count(self, definition: Definition, arguments: list[Value]) -> None:
        if len(arguments) != len(definition.parameters):
            raise self.refuse(f"`{definition.name}` takes {len(definition.parameters)} arguments")

    def enter(self, definition: Definition, arguments: list[Value]) -> bytes:
        """Open an inlined function's scope, and return code that sets its parameters."""
        self.check_count(definition, arguments)
        scope: Scope | None = self.scope
        while scope:
            if scope.definition is definition:
                raise self.refuse(f"`{definition.name}` is recursive, so it cannot be inlined")
            scope = scope.caller
        self.scope, code = Scope(definition, self.pool.innermost, self.scope), b""
        for parameter, argument in zip(definition.parameters, arguments, strict=True):
            if isinstance(argument, Constant) and parameter.arg not in definition.assigned:
                self.scope.names[parameter.arg] = argument
            else:
                code += self.store_name(parameter.arg, argument)
        return code

    def consume(self, node: ast.For, generator: Definition, arguments: list[Value]) -> bytes:
        """Inline a generator, with the loop's body in place of each `yield`."""
        caller, setup = self.scope, self.enter(generator, arguments)
        scope = self.scope

        def run_body(value: Value) -> bytes:
            self.scope = caller
            code = self.once(self.assign(node.target, value)) + self.turn(node.body, scope.exit)
            self.scope = scope
            return code

        scope.consumer = run_body
        self.open_scopes.append(scope)
        code = self.once(setup) + self.enclose(scope.exit, lambda: self.block(generator.tree.body))
        self.scope = caller
        self.open_scopes.pop()
        return code

    def call(self, definition: Definition, arguments: list[Value]) -> Value:
        if definition.is_generator or definition.is_async:
            raise self.refuse(
                f"`{definition.name}` needs `{'await' if definition.is_async else 'for'}`"
            )
        if definition.is_inline:
            return self.expand(definition, arguments)
        return self.direct_call(definition, arguments)

    def direct_call(self, definition: Definition, arguments: list[Value]) -> Code:
        self.check_count(definition, arguments)
        kinds = (self.declared_type(parameter.annotation) for parameter in definition.parameters)
        code = b"".join(map(self.as_type, arguments, kinds))
        called = wasm.CALL[self.program.function(Entry(definition))]
        return Code(code + called, self.declared_type(definition.tree.returns))

    def expand(self, definition: Definition, arguments: list[Value]) -> Value:
        caller, node, setup = self.scope, self.node, self.enter(definition, arguments)
        scope, body = self.scope, definition.tree.body
        match body:
            case [ast.Return(value=ast.expr() as only)] | [
                ast.Expr(value=ast.Constant()),
                ast.Return(value=ast.expr() as only),
            ]:
                self.node = only
                result = self.expression(only)
                if setup:
                    kind = type_of(result)
                    result = Code(
                        setup + self.as_type(result, kind), kind, is_pure(result, *arguments)
                    )
            case _:
                kind = self.declared_type(definition.tree.returns)
                scope.results = [self.temporary(part) for part in parts(kind)]
                code = self.enclose(scope.exit, lambda: self.block(body) + self.ending(kind))
                fetched = b"".join(wasm.LOCAL_GET[local.number] for local in scope.results)
                result = Code(setup + code + fetched, kind)
        self.scope, self.node = caller, node
        return result

    def ending(self, kind: Type) -> bytes:
        """Trap where a function that owes a value runs off its end."""
        return wasm.UNREACHABLE if kind else b""

    def leave(self, value: Value) -> bytes:
        scope = self.scope
        kind = () if scope.consumer else self.declared_type(scope.definition.tree.returns)
        code = self.as_type(value, kind)
        if not scope.caller:
            return code + wasm.RETURN
        code += b"".join(wasm.LOCAL_SET[local.number] for local in reversed(scope.results))
        return code + wasm.BRANCH[self.depth_of(scope.exit)]

    def function(self) -> wasm.Function:
        definition = self.scope.definition
        for parameter in definition.parameters:
            self.scope.names[parameter.arg] = self.local(
                str(self.declared_type(parameter.annotation))
            )
        kind, count = self.declared_type(definition.tree.returns), len(definition.parameters)
        code = self.block(definition.tree.body) + self.ending(kind)
        types = [MACHINE_TYPES[local] for local in self.pool.types]
        results = [MACHINE_TYPES[part] for part in parts(kind)]
        return wasm.Function(types[:count], results, types[count:], code)
