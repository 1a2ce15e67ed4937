import json

import numpy as np
import pandas
import pytest

import indicatrix as ix

RANDOM = np.random.default_rng(0)
DATA, OTHER = RANDOM.normal(size=(2, 60, 4))
LABELS = np.array(["</script>", "=1+1", "c"])[np.arange(60) % 3]


def reloaded(report, folder, **options):
    report.save(folder / "report.json", **options)
    return ix.load_report(folder / "report.json")


@pytest.mark.parametrize("sample", [None, 20])
def test_a_report_comes_back_as_it_was(tmp_path, sample):
    measures = ["core", "stress", "topological_h0"] if sample is None else ["core", "stress"]
    report = ix.evaluate(DATA, DATA[:, :2], LABELS, measures, sample=sample, shuffles=3)
    loaded = reloaded(report, tmp_path)
    assert repr(loaded) == repr(report)
    assert loaded.to_dict() == report.to_dict()
    assert loaded.by_class() == report.by_class()
    for name, score in loaded.items():
        assert score.measure is ix.MEASURES[name]
        np.testing.assert_equal(score.local, report[name].local)
        np.testing.assert_equal(score.details, report[name].details)
        ix.check_contract(score)


def test_infinities_and_excluded_points_are_strict_json(tmp_path):
    report = ix.evaluate(None, [0, 0, 4, 4, 9], [0, 0, 1, 1, 2], ["calinski_harabasz", "hypothesis_margin"])
    scores = json.loads(json.dumps(report.to_dict(), allow_nan=False))["scores"]
    assert scores["calinski_harabasz"]["value"] == "inf"
    assert scores["hypothesis_margin"]["range"] == ["-inf", "inf"]
    assert scores["hypothesis_margin"]["local"] == [4, 4, 4, 4, None]
    assert reloaded(report, tmp_path)["calinski_harabasz"].value == np.inf


def test_arrays_can_be_left_out(tmp_path):
    loaded = reloaded(ix.evaluate(DATA, DATA[:, :2]), tmp_path, per_point=False)
    assert "labels" in loaded.skipped["silhouette"]
    with pytest.raises(ix.InputError, match="saved without"):
        loaded["rnx"].worst()


def test_row_names_survive(tmp_path):
    data = pandas.DataFrame(DATA, index=pandas.MultiIndex.from_product([["x", "y"], range(30)]))
    labels = pandas.Series(LABELS, index=data.index)
    report = ix.evaluate(data, data[[0, 1]], measures="rnx")
    assert reloaded(report, tmp_path)["rnx"].by_class(labels[::-1]) == report["rnx"].by_class(LABELS)


@pytest.mark.parametrize("damage", [{"value": "high"}, {"local": [1.0]}, {"params": 3}])
def test_damage_is_named(tmp_path, damage):
    record = ix.evaluate(DATA, DATA[:, :2]).to_dict()
    record["scores"]["rnx"] |= damage
    (tmp_path / "report.json").write_text(json.dumps(record))
    with pytest.raises(ix.InputError, match="damaged"):
        ix.load_report(tmp_path / "report.json")


def test_unbounded_scores_do_not_compare_across_data_sets(tmp_path):
    reports = {
        name: reloaded(ix.evaluate(data, data[:, :2], LABELS, ["rnx", "calinski_harabasz"]), tmp_path)
        for name, data in {"one": DATA, "other": OTHER}.items()
    }
    with pytest.raises(ix.InputError, match=r"calinski_harabasz is unbounded.*different data"):
        ix.Comparison(reports)
    best = max(reports, key=lambda name: reports[name]["rnx"].value)
    assert ix.Comparison(reports, ["rnx"]).winners == {"rnx": (best,)}


def test_unbounded_scores_compare_only_on_known_data_with_the_same_classes():
    def comparison(data, labels):
        first = ix.evaluate(DATA, DATA[:, :2], LABELS, "calinski_harabasz")
        return ix.Comparison({"a": first, "b": ix.evaluate(data, DATA[:, 2:], labels, "calinski_harabasz")})

    assert len(comparison(DATA[::-1], LABELS).winners["calinski_harabasz"]) == 1
    with pytest.raises(ix.InputError, match="without data"):
        comparison(None, LABELS)
    with pytest.raises(ix.InputError, match="different classes"):
        comparison(DATA, np.arange(60) % 2)


def test_reports_made_with_different_options_have_no_winner():
    comparison = ix.Comparison({k: ix.evaluate(DATA, DATA[:, :2], measures="qnx", k=k) for k in (3, 30)})
    assert comparison.winners == {"qnx": ()}
    assert "differ in k (3, 30)" in comparison.rankings["qnx"].reason
    with pytest.raises(ix.InputError, match="Curves need the data"):
        comparison.winners_by_k()
