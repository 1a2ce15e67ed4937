import csv
import io
import json
import math
import os
import stat
from pathlib import Path

import numpy as np
import pytest

from indicatrix import InputError, storage


def test_a_write_that_fails_leaves_the_old_file_and_nothing_else(tmp_path, monkeypatch):
    target = tmp_path / "kept.txt"
    target.write_text("old")

    def interrupt(descriptor):
        raise KeyboardInterrupt

    monkeypatch.setattr(os, "fsync", interrupt)
    with pytest.raises(KeyboardInterrupt):
        storage.write_file(target, "new")
    assert target.read_text() == "old"
    assert list(tmp_path.iterdir()) == [target]


def test_a_rewritten_file_keeps_its_mode_and_its_links(tmp_path):
    target, link = tmp_path / "private.txt", tmp_path / "link.txt"
    target.write_text("old")
    target.chmod(0o600)
    link.symlink_to(target)
    storage.write_file(link, "née")
    assert link.is_symlink()
    assert target.read_text("utf-8") == "née"
    assert stat.S_IMODE(target.stat().st_mode) == 0o600


@pytest.mark.parametrize("name", ["missing/file.txt", "."])
def test_an_impossible_path_is_named(tmp_path, name):
    with pytest.raises(InputError, match="cannot be written"):
        storage.write_file(tmp_path / name, "text")


def test_json_is_strict():
    document = {1: np.array([1.5, np.nan, np.inf, -np.inf]), "rest": (np.int8(3), math.inf, Path("a"), True)}
    assert json.loads(storage.json_text(document)) == {
        "1": [1.5, None, "inf", "-inf"],
        "rest": [3, "inf", "a", True],
    }


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{"format": "indicatrix-thing", "version": 2}', "version 2.*reads version 1"),
        ('{"format": "indicatrix-other", "version": 1}', "'indicatrix-other', not 'indicatrix-thing'"),
        ("[]", "format None"),
        ('{"format": "indicatrix-thing", "version": 1, "value": NaN}', "bare NaN"),
        ('{"format": "indica', "not strict JSON"),
    ],
)
def test_other_documents_are_refused(tmp_path, text, message):
    (tmp_path / "file.json").write_text(text)
    with pytest.raises(InputError, match=message):
        storage.read_json(tmp_path / "file.json", "thing", 1)


def test_a_byte_order_mark_changes_nothing(tmp_path):
    document = storage.stamp("thing", 1) | {"name": "é"}
    (tmp_path / "file.json").write_text(storage.json_text(document), "utf-8-sig")
    assert storage.read_json(tmp_path / "file.json", "thing", 1) == document


def test_text_never_becomes_a_formula_and_numbers_stay_numbers():
    risky = ["=1+1", "+1", "-1+1", "@A1", " =1", "\t=1"]
    row = [*risky, "a,b", 'say "x"\nnow', -1.5, np.float64(-2), math.nan, None]
    (read,) = csv.reader(io.StringIO(storage.csv_text([row])))
    assert read == [*(f"'{text}" for text in risky), "a,b", 'say "x"\nnow', "-1.5", "-2.0", "", ""]


def test_what_is_no_path_is_refused():
    with pytest.raises(InputError, match="file is of type StringIO: give its path"):
        storage.write_file(io.StringIO(), "text")
    with pytest.raises(InputError, match="thing is of type NoneType: give its path"):
        storage.read_json(None, "thing", 1)
