"""The small edits that can be made to a module's source."""

import ast
import copy
import hashlib
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, TypeGuard

from tools.numerical_code import NumericalCode, expressions, heading, statements

SWAPPED_OPERATORS: dict[type[ast.AST], type[Any]] = {
    **{
        ast.Lt: ast.LtE,
        ast.LtE: ast.Lt,
        ast.Gt: ast.GtE,
        ast.GtE: ast.Gt,
        ast.Eq: ast.NotEq,
        ast.NotEq: ast.Eq,
    },
    **{
        ast.Add: ast.Sub,
        ast.Sub: ast.Add,
        ast.Mult: ast.Div,
        ast.Div: ast.Mult,
        ast.And: ast.Or,
        ast.Or: ast.And,
    },
}
SWAPPED_CALLS = {"min": "max", "max": "min", "np.minimum": "np.maximum", "np.maximum": "np.minimum"}
# Small enough that a loose comparison would miss it.
NUDGE = 1.001


@dataclass(frozen=True)
class Mutant:
    """One edit: `replacement` takes the place of `node`, which lies in the top-level `definition`.

    The name quotes the code and gives no line number, so it lasts until that statement itself is changed.
    """

    name: str
    kind: str
    file: str
    definition: ast.stmt
    node: ast.stmt | ast.expr
    replacement: str

    def applied_to(self, text: str) -> str:
        lines, node = text.encode().splitlines(keepends=True), self.node
        start = sum(map(len, lines[: node.lineno - 1])) + node.col_offset
        stop = sum(map(len, lines[: (node.end_lineno or 0) - 1])) + (node.end_col_offset or 0)
        written = f"({self.replacement})" if isinstance(node, ast.expr) else self.replacement
        return (text.encode()[:start] + written.encode() + text.encode()[stop:]).decode()


def mutants_of(code: NumericalCode) -> list[Mutant]:
    return [mutant for file, text in code.sources().items() for mutant in mutants_in(file, text)]


def shuffled(mutants: list[Mutant], seed: int) -> list[Mutant]:
    """A random order in which an edit to the code moves none of the other mutants."""
    return sorted(mutants, key=lambda mutant: hashlib.sha256(f"{seed} {mutant.name}".encode()).digest())


def mutants_in(file: str, text: str) -> Iterator[Mutant]:
    seen: Counter[str] = Counter()
    for definition in ast.parse(text).body:
        assigned: set[tuple[tuple[str, ...], str]] = set()
        for statement, scope in statements(ast.Module([definition], [])):
            # What a refusal says is no answer.
            if isinstance(statement, ast.Raise):
                continue
            names = {(scope, each.id) for each in expressions(statement) if _is_assigned(each)}
            edits = [edit for each in expressions(statement) for edit in _expression_edits(each)]
            edits += _statement_edits(statement, first_assignment=not names <= assigned) if scope else ()
            assigned |= names | {
                (scope, each.arg) for each in ast.walk(statement) if isinstance(each, ast.arg)
            }
            for kind, node, replacement in edits:
                old = "" if node is statement else f"{ast.unparse(node)} "
                name = f"{':'.join((file, *scope))} | {heading(statement)} | {old}-> {replacement}"
                seen[name] += 1
                name += f" #{seen[name]}" if seen[name] > 1 else ""
                yield Mutant(name, kind, file, definition, node, replacement)


Edits = Iterator[tuple[str, ast.stmt | ast.expr, str]]


def _is_assigned(node: ast.expr) -> TypeGuard[ast.Name]:
    return isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)


def _changed(node: ast.AST, **fields: Any) -> str:
    twin = copy.copy(node)
    vars(twin).update(fields)
    return ast.unparse(twin)


def _expression_edits(node: ast.expr) -> Edits:
    match node:
        case ast.Compare(ops=operators):
            for place, operator in enumerate(operators):
                if swapped := SWAPPED_OPERATORS.get(type(operator)):
                    changed = [*operators[:place], swapped(), *operators[place + 1 :]]
                    yield "comparison", node, _changed(node, ops=changed)
        case ast.BinOp(op=sign) | ast.BoolOp(op=sign) if type(sign) in SWAPPED_OPERATORS:
            yield "operator", node, _changed(node, op=SWAPPED_OPERATORS[type(sign)]())
        case ast.Call(func=function) if ast.unparse(function) in SWAPPED_CALLS:
            yield "operator", function, SWAPPED_CALLS[ast.unparse(function)]
        case ast.Call(func=ast.Name("range"), args=arguments):
            bounds = [ast.unparse(each) for each in arguments]
            start, stop, *step = bounds if len(bounds) > 1 else ["0", *bounds]
            yield "bound", node, f"range({', '.join([start, f'({stop}) - 1', *step])})"
            if len(bounds) == 1:
                yield "bound", node, f"range(1, {stop})"
        case ast.Slice(upper=ast.expr() as upper) if not isinstance(upper, ast.Constant):
            yield "bound", upper, f"({ast.unparse(upper)}) - 1"
        case ast.Constant(bool() as value):
            yield "constant", node, repr(not value)
        case ast.Constant(int() as value):
            yield "constant", node, repr(value + 1)
        case ast.Constant(float() as value):
            yield "constant", node, f"{value!r} * {NUDGE}" if value else "0.001"


def _statement_edits(node: ast.stmt, first_assignment: bool) -> Edits:
    match node:
        case ast.If(orelse=[]):
            yield "dropped statement", node.test, "False"
        case ast.AugAssign(op=sign):
            yield "dropped statement", node, "pass"
            if type(sign) in SWAPPED_OPERATORS:
                yield "operator", node, _changed(node, op=SWAPPED_OPERATORS[type(sign)]())
        # Without its first assignment a name would be undefined, which any run at all would notice.
        case ast.Assign() | ast.Expr(ast.Call()) | ast.Break() | ast.Continue() if not first_assignment:
            yield "dropped statement", node, "pass"
