import sys
from pathlib import Path

import numpy as np
import pytest

from indicatrix_conformance import Answer, Request, Unavailable, wire
from indicatrix_conformance.protocol import Failure
from indicatrix_conformance.transport.connection import connect
from indicatrix_conformance.transport.questions import MAX_TIMEOUTS, with_timeout_limit
from tests.conformance.toy import Toy

# It does what the name of the measure says, and needs nothing from the harness.
UNRULY = """
import json, os, sys, time
for line in sys.stdin:
    message = json.loads(line)
    act = message.get("measure")
    reply = {"value": 0.25} if act else {"protocol": int(sys.argv[1]), "name": "unruly", "measures": []}
    if act == "crash":
        print("out of cheese", file=sys.stderr, flush=True)
        os._exit(3)
    if act == "hang":
        time.sleep(60)
    if act == "noise":
        os.write(1, b'loading \\xff\\n{"id": "progress"}\\n[1, 2]\\n50% {done} ')
    print(json.dumps({"id": message["id"], **reply}), flush=True)
"""
CHATTY = """
import os
from indicatrix_conformance import Description
print("importing")
class Subject:
    def describe(self):
        return Description("chatty", "1", ["stress"])
    def compute(self, request):
        os.write(1, b"from compiled code")
        print("thinking")
        return request.data.sum()
"""


def request(measure):
    return Request(measure, np.ones((3, 2)), np.ones((3, 1)))


def unruly(protocol=1, timeout=30):
    return connect([sys.executable, "-S", "-c", UNRULY, str(protocol)], timeout)


def test_a_crash_costs_one_case():
    with unruly() as connection:
        assert connection.ask(request("crash")) == Failure(
            "crashed", "the process ended with status 3: out of cheese"
        )
        assert connection.ask(request("fine")).value == 0.25


@pytest.mark.parametrize(
    ("program", "ending"),
    [
        ("import warnings; warnings.warn('old'); {}['k']", "status 1: KeyError: 'k'"),
        (
            r"import sys; sys.exit('TypeError: no k\n    at f (a.mjs:4)\n}\n\nNode.js v20')",
            "status 1: TypeError: no k | Node.js v20",
        ),
        ("input(); print('usage: mine FILE')", "status 0; it printed 'usage: mine FILE'"),
    ],
)
def test_a_crash_is_told_by_its_cause(program, ending):
    with connect([sys.executable, "-S", "-c", program]) as connection, pytest.raises(Unavailable) as caught:
        connection.describe()
    assert str(caught.value).endswith(ending)


def test_a_hang_costs_one_case():
    with unruly(timeout=1) as connection:
        assert connection.ask(request("hang")).kind == "timed out"
        assert connection.ask(request("fine")).value == 0.25


def test_repeated_hangs_are_not_waited_for():
    ask = with_timeout_limit(lambda _: Failure("timed out", ""))
    assert [ask(request("hang")).kind for _ in range(MAX_TIMEOUTS + 1)] == ["timed out"] * MAX_TIMEOUTS + [
        "not run"
    ]


def test_noise_is_reported_and_the_answer_still_read():
    with unruly() as connection:
        noisy, quiet = connection.ask(request("noise")), connection.ask(request("fine"))
    assert (noisy.value, quiet.noise) == (0.25, "")
    assert noisy.noise.startswith("loading")


def test_a_python_subject_may_print_and_return_a_bare_number(tmp_path):
    (tmp_path / "chatty.py").write_text(CHATTY)
    with connect("chatty:Subject", folder=tmp_path) as connection:
        answer = connection.ask(request("stress"))
    assert (answer.value, answer.noise) == (6, "thinking")


@pytest.mark.parametrize(
    ("connection", "words"),
    [
        (lambda: unruly(protocol=2), "this harness speaks 1"),
        (
            lambda: connect([sys.executable, "-c", """print('{"protocol": 1}', input() and '')"""]),
            'has no "id"',
        ),
        (lambda: connect("no_such_module:Subject"), "the Python module no_such_module is not installed"),
        (lambda: connect([str(Path(__file__).with_name("no-such-program"))]), "cannot run"),
    ],
)
def test_what_cannot_start_says_why(connection, words):
    with connection() as opened, pytest.raises(Unavailable, match=words):
        opened.describe()


def test_an_object_in_this_process_cannot_spoil_its_input():
    asked = request("stress")
    connect(Toy(lambda request, _: request.data.fill(0))).ask(asked)
    assert asked.data.all()


def test_the_wire_is_strict_json_and_loses_nothing():
    message = wire.encode_reply(Answer(np.inf, [np.nan, -np.inf, 0.1 + 0.2]))
    assert message == {"value": "inf", "local": [None, "-inf", 0.30000000000000004]}
    np.testing.assert_array_equal(wire.decode_reply(message).local, [np.nan, -np.inf, 0.1 + 0.2])


def test_null_members_are_absent_ones():
    answer = wire.decode_reply({"value": 0.5, "local": None, "error": None, "refused": None})
    assert (answer.value, answer.local, answer.refused) == (0.5, None, None)
