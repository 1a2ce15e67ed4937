"""An adapter runs only the file that was pinned, and claims nothing that its reference lacks."""

import hashlib
import json
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest

from indicatrix_conformance import Request, Unavailable, Unsupported
from reference import adapting

POINTS = np.arange(4.0)[:, None]


def halve(request, k):
    if k % 2:
        raise ValueError("k is odd")
    return k / 2


class Halver(adapting.TableAdapter):
    name = "halver"
    measures = {"half": halve}  # noqa: RUF012
    refusals = (ValueError,)


def ask(measure, **options):
    return Halver().compute(Request(measure, POINTS, POINTS, options=options))


def test_a_table_answers_refuses_or_declines():
    assert ask("half", k=6, order="input").value == 3
    assert ask("half", k=5).refused == "k is odd"
    with pytest.raises(Unsupported, match="cosine"):
        ask("half", k=6, metric="cosine")
    with pytest.raises(Unsupported, match="third"):
        ask("third", k=6)


def test_only_the_pinned_file_is_read(tmp_path, monkeypatch):
    pinned = hashlib.sha256(b"x = 1").hexdigest()
    with pytest.raises(Unavailable, match="does not name"):
        adapting.pinned_text("A_CHECKOUT", "script.py", pinned)
    monkeypatch.setenv("A_CHECKOUT", str(tmp_path))
    (tmp_path / "script.py").write_text("x = 1")
    assert adapting.pinned_text("A_CHECKOUT", "script.py", pinned) == "x = 1"
    (tmp_path / "script.py").write_text("x = 2")
    with pytest.raises(Unavailable, match=pinned):
        adapting.pinned_text("A_CHECKOUT", "script.py", pinned)


def test_a_script_gives_its_functions_without_running():
    script = "import missing\ndef twice(x): return factor * x\nraise SystemExit"
    assert adapting.functions_in(script, factor=2)["twice"](4) == 8


@pytest.mark.skipif(not shutil.which("node"), reason="node is not installed")
def test_another_bundle_is_not_run_as_scagnostics2018(tmp_path, monkeypatch):
    (tmp_path / "other.js").write_text("process.exit(3)")
    monkeypatch.setenv("INDICATRIX_SCAGNOSTICS2018", str(tmp_path / "other.js"))
    adapter = Path(adapting.__file__).parent / "scagnostics2018" / "adapter.mjs"
    asked = json.dumps({"id": 1, "op": "describe", "protocol": 1})
    reply = subprocess.run(["node", adapter], input=asked, text=True, capture_output=True, check=True)
    assert "SHA-256" in json.loads(reply.stdout)["unavailable"]
