"""Rewrites a module so that each of its branches raises a flag."""

import ast
from typing import NamedTuple

from tools.numerical_code import expressions, heading, statements

REACH = "_reach_branch"
# A range whose bounds call nothing else can be evaluated twice.
PURE_CALLS = {"range", "len", "min", "max", "int", "np.uintp"}


class Site(NamedTuple):
    """A branch, its flag, and the lines that run only once it is taken. An absent `else` has no lines."""

    file: str
    function: str
    source: str
    flag: int
    lines: range


def instrument(file: str, text: str, first_flag: int) -> tuple[str, list[Site]]:
    """Return the module's new text, and its branches.

    They are each function's entry, both ways out of an `if` or a conditional expression, each loop's body,
    and each `except` and `case`.
    """
    tree = ast.parse(text)
    sites: list[Site] = []
    hoisted: dict[ast.stmt, ast.stmt] = {}

    def call(source: str, block: list[ast.stmt]) -> str:
        lines = range(block[0].lineno, (block[-1].end_lineno or 0) + 1) if block else range(0)
        sites.append(Site(file, ".".join(scope), source, first_flag + len(sites), lines))
        return f"{REACH}({sites[-1].flag})"

    def mark(source: str, block: list[ast.stmt], place: int = 0) -> None:
        block.insert(place, ast.parse(call(source, block)).body[0])

    # The titles are taken first, so that none quotes a flag.
    found = [(node, scope, heading(node)) for node, scope in statements(tree) if scope]
    for node, scope, title in found:  # noqa: B007 (`call` reads the scope)
        choices = [
            (each, ast.unparse(each.test)) for each in expressions(node) if isinstance(each, ast.IfExp)
        ]
        match node:
            case ast.FunctionDef() | ast.AsyncFunctionDef() if not _abstract(node):
                mark(title, node.body, ast.get_docstring(node) is not None)
            case ast.If():
                mark(f"{title}: true", node.body)
                mark(f"{title}: false", node.orelse)
            case ast.For() if _over_pure_range(node):
                # A flag inside the loop would stop it from being vectorised, and so change how it rounds.
                check = f"if len({ast.unparse(node.iter)}): {call(title, node.body)}"
                hoisted[node] = ast.parse(check).body[0]
            case ast.For() | ast.While():
                mark(title, node.body)
            case ast.Try():
                for handler in node.handlers:
                    mark(heading(handler), handler.body)
            case ast.Match():
                for case in node.cases:
                    mark(f"case {ast.unparse(case.pattern)}", case.body)
        for choice, test in choices:
            choice.body = _after(call(f"… if {test} else …: true", []), choice.body)
            choice.orelse = _after(call(f"… if {test} else …: false", []), choice.orelse)
    if not sites:
        return text, []
    for parent in list(ast.walk(tree)):
        for field in ("body", "orelse", "finalbody"):
            if isinstance(block := getattr(parent, field, None), list):
                block[:] = [each for node in block for each in (hoisted.get(node), node) if each]
    futures = sum(isinstance(node, ast.ImportFrom) and node.module == "__future__" for node in tree.body)
    place = (ast.get_docstring(tree) is not None) + futures
    tree.body.insert(place, ast.parse(f"from branch_flags import reach as {REACH}").body[0])
    return ast.unparse(tree) + "\n", sites


def _abstract(function: ast.FunctionDef | ast.AsyncFunctionDef) -> bool:
    code = function.body[ast.get_docstring(function) is not None :]
    return [ast.unparse(each) for each in code] in ([], ["..."], ["raise NotImplementedError"])


def _over_pure_range(loop: ast.For) -> bool:
    calls = {ast.unparse(each.func) for each in ast.walk(loop.iter) if isinstance(each, ast.Call)}
    return ast.unparse(loop.iter).startswith("range(") and calls <= PURE_CALLS


def _after(call: str, value: ast.expr) -> ast.expr:
    """The expression `(call, value)[1]`."""
    return ast.Subscript(ast.Tuple([ast.parse(call, mode="eval").body, value]), ast.Constant(1))
