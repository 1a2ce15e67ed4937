"""Which top-level definitions of a package use which others.

A local variable that hides a top-level name counts as a use, which can only overstate what an edit affects.
"""

import ast
from collections import defaultdict
from collections.abc import Callable
from importlib.util import resolve_name

from tools.numerical_code import NumericalCode
from tools.source_mutants.edits import Mutant


def _names_defined(definition: ast.stmt) -> set[str]:
    if isinstance(definition, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
        return {definition.name}
    names = (each for each in ast.walk(definition) if isinstance(each, ast.Name))
    return {name.id for name in names if isinstance(name.ctx, ast.Store)}


class Dependents:
    """Definitions go by their dotted names, such as package.module.function."""

    def __init__(self, code: NumericalCode) -> None:
        self.code = code
        self._users: dict[str, set[str]] = defaultdict(set)
        self._with_code: set[str] = set()
        for file, text in code.package_sources().items():
            self._read(file, ast.parse(text))

    def _read(self, file: str, tree: ast.Module) -> None:
        module = self.code.module(file)
        package = module if file.endswith("__init__.py") else module.rpartition(".")[0]
        imported: dict[str, str] = {}
        for node in ast.walk(tree):
            if isinstance(node, ast.ImportFrom):
                origin = resolve_name("." * node.level + (node.module or ""), package)
                imported |= {alias.asname or alias.name: f"{origin}.{alias.name}" for alias in node.names}
            elif isinstance(node, ast.Import):
                imported |= {alias.asname or alias.name: alias.name for alias in node.names}
        for name, origin in imported.items():
            self._users[origin].add(f"{module}.{name}")
        for definition in tree.body:
            defined = {f"{module}.{name}" for name in _names_defined(definition)}
            if isinstance(definition, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
                self._with_code |= defined
            for node in ast.walk(definition):
                if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load):
                    self._users[f"{module}.{node.id}"] |= defined
                elif isinstance(node, ast.Attribute) and (owner := imported.get(ast.unparse(node.value))):
                    self._users[f"{owner}.{node.attr}"] |= defined

    def affected_by(self, mutant: Mutant) -> set[str]:
        """The edited definition, and all that use it, however indirectly."""
        return self._spread(mutant, through=lambda name: True)

    def readers_of(self, mutant: Mutant) -> set[str]:
        """The functions and classes that hold the edit, or use it directly or by way of constants."""
        return self._spread(mutant, through=lambda name: name not in self._with_code) & self._with_code

    def _spread(self, mutant: Mutant, through: Callable[[str], bool]) -> set[str]:
        found = {f"{self.code.module(mutant.file)}.{name}" for name in _names_defined(mutant.definition)}
        waiting = set(found)
        while waiting:
            new = self._users[waiting.pop()] - found
            found |= new
            waiting |= set(filter(through, new))
        return found
