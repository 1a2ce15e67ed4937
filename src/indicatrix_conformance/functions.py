"""Makes a subject of plain functions, one for each measure."""

import inspect
import json
import pkgutil
import sys
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeAlias

import numpy as np

from indicatrix_conformance.protocol import Answer, Description, Facts, Request, Unavailable, Unsupported
from indicatrix_conformance.serve import serve

Function: TypeAlias = Callable[..., Any]

# The keywords under which a function may take an option, in order of preference.
SPELLINGS = {"k": ("k", "n_neighbors", "n_neighbours", "K"), "seed": ("seed", "random_state", "random_seed")}
# A function need not take these: its own order of ties is what is checked, and it may draw its own seed.
DISPENSABLE = ("order", "seed")


@dataclass(frozen=True)
class Functions:
    """A subject made of a function, or its name as "module:callable", for each measure."""

    targets: Mapping[str, Function | str]
    facts: Mapping[str, Facts]

    @cached_property
    def functions(self) -> dict[str, Function]:
        return {measure: _resolved(target) for measure, target in self.targets.items()}

    def describe(self) -> Description:
        for measure in self.functions:
            self._check_signature(measure)
        # A callable such as a partial does not say where its code comes from.
        modules = (
            target.partition(":")[0] if isinstance(target, str) else getattr(target, "__module__", None)
            for target in self.targets.values()
        )
        packages = sorted({(module or "functions").partition(".")[0] for module in modules})
        versions = (getattr(sys.modules.get(name), "__version__", "") for name in packages)
        return Description(", ".join(packages), ", ".join(filter(None, versions)), list(self.targets))

    def compute(self, request: Request) -> Answer:
        function, facts = self.functions[request.measure], self.facts[request.measure]
        keywords = {}
        for option, value in request.options.items():
            if keyword := _keyword(function, option):
                keywords[keyword] = value
            elif option not in DISPENSABLE and repr(value) != facts.get("options", {}).get(option):
                raise Unsupported(f"the function takes no {option}=")
        if lacking := _unbound(function, facts, keywords):
            raise Unsupported(
                f"this case leaves an option to its default, and the function has none: {lacking}"
            )
        try:
            result = function(*(getattr(request, need) for need in _needs(facts)), **keywords)
        except ValueError as error:
            return Answer(refused=str(error) or type(error).__name__)
        if isinstance(result, Answer):
            return result
        if np.shape(result) == (len(request.layout),) and facts.get("local_kind") == "mean":
            return Answer(float(np.mean(local := np.asarray(result, dtype=float))), local)
        return Answer(float(result))

    def _check_signature(self, measure: str) -> None:
        """Refuse at once a function that no case could call."""
        function, facts = self.functions[measure], self.facts[measure]
        options = [name for name in facts.get("options", ()) if _keyword(function, name)]
        # Most measures with a k are defined by it. The seeded ones only tune a clustering with it.
        needs_k = "k" in facts.get("options", ()) and not facts.get("seeded")
        given = {_keyword(function, name) or name: None for name in [*options, *["k"] * needs_k]}
        if error := _unbound(function, facts, given):
            call = ", ".join([*_needs(facts), *["k=k"] * needs_k])
            raise Unavailable(
                f"the function for {measure} cannot be called as f({call}): {error}. "
                "Wrap it in a function that can."
            )


def _unbound(function: Function, facts: Facts, keywords: Mapping[str, Any]) -> str:
    """Say why the function cannot be called with the measure's inputs and these keywords, if it cannot."""
    try:
        if signature := _signature(function):
            signature.bind(*_needs(facts), **keywords)
    except TypeError as error:
        return str(error)
    return ""


def _needs(facts: Facts) -> Sequence[str]:
    """The inputs in order. A distance between diagrams declares none, and takes the two diagrams."""
    return facts.get("needs", ("data", "layout"))


def _resolved(target: Function | str) -> Function:
    try:
        found = pkgutil.resolve_name(target) if isinstance(target, str) else target
    except (AttributeError, ValueError) as error:
        raise Unavailable(f"{target} names no function: {error}") from error
    if not callable(found):
        raise Unavailable(f"{target!r} is not callable")
    return found


def _signature(function: Function) -> inspect.Signature | None:
    try:
        return inspect.signature(function)
    except ValueError:  # Compiled functions often have none.
        return None


def _keyword(function: Function, option: str) -> str | None:
    """The keyword under which the function takes an option, if it does."""
    signature = _signature(function)
    parameters = {} if signature is None else signature.parameters
    if named := next((name for name in SPELLINGS.get(option, (option,)) if name in parameters), None):
        return named
    # A function with **keywords may silently ignore an option, so it is trusted with k alone.
    takes_any = signature is None or any(each.kind is each.VAR_KEYWORD for each in parameters.values())
    return "k" if option == "k" and takes_any else None


if __name__ == "__main__":
    serve(Functions(*json.loads(sys.argv[1])))
