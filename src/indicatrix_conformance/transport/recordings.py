"""What each reference answered, with its version, the platform and each input's hash."""

import platform
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from indicatrix_conformance import wire
from indicatrix_conformance.inventory import Inventory
from indicatrix_conformance.protocol import Answer, Failure, Json, Reply
from indicatrix_conformance.storage import read_json, write_json
from indicatrix_conformance.transport.connection import Connection
from indicatrix_conformance.transport.questions import (
    Question,
    at_rows,
    generated_replies,
    reference_questions,
    with_timeout_limit,
)


@dataclass(frozen=True)
class Record:
    """One answer, as a protocol message, with the label of its case and all else that it depends on."""

    case: str
    sha256: str
    version: str
    platform: str
    want: tuple[str, ...]
    answer: Json


@dataclass(frozen=True)
class Recording:
    """The content of one file: a reference's answers for one measure."""

    reference: str
    measure: str
    answers: list[Record]


def this_platform() -> str:
    return f"{platform.system()} {platform.machine()}, Python {platform.python_version()}"


def recording_path(inventory: Inventory, reference: str, measure: str) -> Path:
    return inventory.recordings / reference / f"{measure}.json.xz"


def read_recording(inventory: Inventory, reference: str, measure: str) -> dict[str, Record]:
    """The recorded answers by case label."""
    path = recording_path(inventory, reference, measure)
    records = read_json(path, Recording, "a recording").answers if path.exists() else []
    return {record.case: record for record in records}


def replay(inventory: Inventory, reference: str, record: Record | None, question: Question) -> Reply:
    if record is None:
        return Failure("not run", f"{reference} is not live and has no recording of this case")
    reason = staleness(inventory, reference, record, question)
    return Failure("stale", reason) if reason else wire.decode_reply(record.answer)


def staleness(inventory: Inventory, reference: str, record: Record, question: Question) -> str:
    """Say why a record is out of date, or return "" if it still stands for the reference."""
    now = inventory.fixtures[question.case.fixture].sha256
    pinned = inventory.references[reference].version
    missing = sorted(set(question.request.want) - set(record.want))
    if record.sha256 != now:
        reason = f"recorded from an input with hash {record.sha256[:12]}, but the fixture has {now[:12]}"
    elif pinned and record.version != pinned:
        reason = f"recorded from version {record.version}, but {pinned} is pinned"
    elif missing:
        reason = f"recorded without {', '.join(missing)}"
    else:
        return ""
    return f"{reason}; record it again"


def record_reference(
    inventory: Inventory,
    reference: str,
    connection: Connection,
    measures: Sequence[str],
    keep: Callable[[Question], bool] = lambda _: True,
) -> Iterator[tuple[str, Mapping[str, Reply]]]:
    """Run the reference and rewrite its recordings, yielding each measure's fresh replies."""
    version = connection.describe().version
    large = generated_replies(inventory, reference, connection.ask, measures, keep)
    for measure in measures:
        questions = reference_questions(inventory, measure, reference)
        path = recording_path(inventory, reference, measure)
        if not questions:
            path.unlink(missing_ok=True)
            continue
        records = read_recording(inventory, reference, measure)
        ask = with_timeout_limit(connection.ask)
        replies = {
            label: large.get((measure, label)) or ask(question.request)
            for label, question in questions.items()
            if keep(question)
        }
        for label, reply in replies.items():
            case, request = questions[label]
            sha256, answer = (
                inventory.fixtures[case.fixture].sha256,
                wire.encode_reply(_only(request.want, at_rows(reply, request))),
            )
            records[label] = Record(label, sha256, version, this_platform(), request.want, answer)
        answers = [records[label] for label in questions if label in records]
        write_json(path, Recording(reference, measure, answers))
        yield measure, replies


def _only(want: tuple[str, ...], reply: Reply) -> Reply:
    """Drop the quantities that no comparison reads, to keep the recordings small."""
    if not isinstance(reply, Answer):
        return reply
    unwanted: Json = {name: None for name in ("local", "weights", "curve", "chance") if name not in want}
    extras = {name: numbers for name, numbers in reply.extras.items() if name in want}
    bounds = reply.bounds if "bounds" in want else {}
    return replace(reply, **unwanted, extras=extras, bounds=bounds, noise="")
