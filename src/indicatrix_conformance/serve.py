"""Offer a Python implementation as JSON lines: `python -m indicatrix_conformance.serve module:object`."""

import contextlib
import io
import json
import os
import pkgutil
import sys
from dataclasses import replace
from numbers import Real
from typing import cast

from indicatrix_conformance import protocol, wire
from indicatrix_conformance.protocol import Answer, Description, Failure, Json, Reply, Request, Unavailable

# How many characters of stray output are quoted.
EXCERPT = 200


def load(target: str) -> protocol.Implementation:
    """The object named `module:object`; a class is instantiated."""
    found = pkgutil.resolve_name(target)
    return found() if isinstance(found, type) else found


def described(implementation: protocol.Implementation) -> Json:
    """Return the description as a message, or raise `Unavailable` if the object is not an implementation."""
    for method in ("describe", "compute"):
        if not callable(getattr(implementation, method, None)):
            raise Unavailable(
                f"an object of type {type(implementation).__name__} has no method {method}. "
                "Give a class or an object with describe() and compute(request)."
            )
    description: object = implementation.describe()
    if not isinstance(description, Description):
        raise Unavailable(f"describe returned {type(description).__name__}, not a Description")
    return wire.encode_description(description)


def attempt(implementation: protocol.Implementation, request: Request) -> Reply:
    """Compute, turning whatever goes wrong into a reply."""
    try:
        answer: object = implementation.compute(request)
    except protocol.Unsupported as error:
        return Failure("unsupported", str(error))
    except Unavailable as error:
        return Failure("not run", str(error))
    except (Exception, SystemExit) as error:
        return Failure("raised", f"{type(error).__name__}: {error}")
    if isinstance(answer, Real):
        return Answer(cast(float, answer))
    if not isinstance(answer, Answer):
        return Failure("malformed", f"compute returned {type(answer).__name__}, not an Answer or a number")
    return answer


def encoded(reply: Reply) -> Json:
    try:
        return wire.encode_reply(reply)
    except wire.UNREADABLE as error:
        return wire.encode_reply(Failure("malformed", f"the answer does not hold numbers: {error}"))


def serve(implementation: protocol.Implementation | str) -> None:
    """Answer requests from standard input until it closes."""
    # Compiled libraries print straight to descriptor 1, so replies get a descriptor of their own.
    replies = os.fdopen(os.dup(1), "w", encoding="utf-8")
    os.dup2(2, 1)
    kept: dict[int, protocol.Array] = {}
    for line in sys.stdin:
        message = json.loads(line)
        try:
            if isinstance(implementation, str):
                implementation = load(implementation)
            response = _respond(implementation, message, kept)
        except ModuleNotFoundError as error:
            response = {"unavailable": f"the Python module {error.name} is not installed"}
        except ImportError as error:
            response = {"unavailable": f"it is installed, but fails to load: {error}"}
        except Unavailable as error:
            response = {"unavailable": str(error)}
        print(json.dumps({"id": message["id"], **response}, allow_nan=False), file=replies, flush=True)


def _respond(implementation: protocol.Implementation, message: Json, kept: dict[int, protocol.Array]) -> Json:
    if message["op"] == "describe":
        return described(implementation) | {"packed": True, "keeps": True}
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        reply = attempt(implementation, wire.decode_request(message, kept))
    if isinstance(reply, Answer):
        reply = replace(reply, noise=printed.getvalue().strip()[:EXCERPT])
    return encoded(reply)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit("Usage: python -m indicatrix_conformance.serve MODULE:OBJECT")
    serve(sys.argv[1])
