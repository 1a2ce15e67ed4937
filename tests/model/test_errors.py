import pickle

import pytest

import indicatrix as ix
from indicatrix.model.wording import keyword, on_command_line
from tests.samples import blobs

DATA, LAYOUT, LABELS = blobs(40)


def test_fields_and_wordings_survive_wrapping_and_pickling():
    error = ix.InputError("Lower " + keyword("false_alarm", 0.9), role="layout", missing_package="zarr")
    copy = pickle.loads(pickle.dumps(error.within("First: ", ".")))
    assert (type(copy), copy.role, copy.missing_package) == (ix.InputError, "layout", "zarr")
    assert str(copy) == "First: Lower false_alarm=0.9."
    assert on_command_line(copy.message) == "First: Lower --false-alarm 0.9."


def test_plain_text_is_the_same_everywhere():
    error = ix.UndefinedError("k=5 and metric='x' are a user's words")
    assert on_command_line(error.message) == str(error) == "k=5 and metric='x' are a user's words"


def test_a_comparison_names_the_layout_only_when_it_is_the_cause():
    layouts = {"whole": LAYOUT, "short": LAYOUT[1:]}
    with pytest.raises(ix.InputError, match=r"^Layout 'short': The layout has 39") as caught:
        ix.compare(DATA, layouts)
    assert caught.value.role == "layout"
    with pytest.raises(ix.InputError, match=r"^There is no measure"):
        ix.compare(DATA, layouts, measures="unheard_of")


def test_a_skip_reason_is_a_string_with_both_wordings():
    report = pickle.loads(pickle.dumps(ix.evaluate(DATA, LAYOUT)))
    assert report.skipped["silhouette"] == "it needs labels, and none were given."
    assert on_command_line(report.skipped["silhouette"]) == "it needs labels, so pass --labels."


def test_a_missing_package_is_a_field(monkeypatch):
    monkeypatch.setattr("indicatrix.measures.classes.clustering_agreement.find_spec", lambda name: None)
    with pytest.raises(ix.UndefinedError) as caught:
        ix.clustering_agreement(LAYOUT, LABELS)
    assert caught.value.missing_package == "scikit-learn"
