import os

from indicatrix_conformance.inventory import load_inventory
from indicatrix_conformance.transport.sources import open_sources
from tools.generate import ROOT


def test_rpy2_that_fails_to_load_is_not_called_missing(tmp_path, monkeypatch):
    (tmp_path / "rpy2.py").write_text('raise ImportError("libR.so: undefined symbol")')
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
    with open_sources(load_inventory().only(["sammon_stress"]), ["mass"], ROOT) as sources:
        summary = sources["mass"].summary()
    assert (summary.source, summary.why_recorded) == ("recorded", "rpy2 is installed, but fails to load")
    assert summary.load_error == "libR.so: undefined symbol"
