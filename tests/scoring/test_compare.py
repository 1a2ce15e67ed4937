import io

import numpy as np
import pandas
import pytest

import indicatrix as ix
from indicatrix.measures.neighbourhood.coranking import AllRanks
from tests.samples import blobs

RANDOM = np.random.default_rng(0)
LABELS = np.arange(120) // 30
CENTRES = np.array([[0.0, 0], [10, 0], [30, 0], [70, 0]])
WITHIN = RANDOM.normal(size=(120, 2))
DATA = CENTRES[LABELS] + WITHIN
# One keeps each cluster's inside and moves the clusters; the other does the reverse.
LAYOUTS = {
    "local": CENTRES[[0, 3, 1, 2]][LABELS] + WITHIN,
    "global": CENTRES[LABELS] + RANDOM.normal(size=(120, 2)),
}
SHUFFLED = RANDOM.permutation(DATA)


def test_scores_equal_those_of_evaluate():
    comparison = ix.compare(DATA, LAYOUTS, LABELS, k=7, metric="manhattan")
    for name, layout in LAYOUTS.items():
        assert (
            comparison[name].to_dict() == ix.evaluate(DATA, layout, LABELS, k=7, metric="manhattan").to_dict()
        )


def test_the_data_is_measured_once_for_all_layouts():
    calls = []

    def metric(first, second):
        calls.append(1)
        return abs(first - second).sum()

    ix.compare(DATA[::4], {"one": SHUFFLED[::4]}, measures="pearson_r", metric=metric)
    for_one = len(calls)
    ix.compare(DATA[::4], {i: SHUFFLED[i::4] for i in range(4)}, measures="pearson_r", metric=metric)
    assert len(calls) - for_one < 1.5 * for_one


def test_ranking_respects_direction_and_shares_tied_places():
    layouts = {"shuffled": SHUFFLED, "same": DATA, "mirrored": -DATA, "local": LAYOUTS["local"]}
    comparison = ix.compare(DATA, layouts, measures=["auc_log_rnx", "scale_normalized_stress"])
    for ranking in comparison.rankings.values():
        assert list(ranking.places.values()) == [1, 1, 3, 4]
        assert list(ranking.places)[2:] == ["local", "shuffled"]
    assert comparison.disagreements == []


def test_estimates_within_their_margin_tie():
    layouts = {"a": LAYOUTS["global"], "b": LAYOUTS["global"] + 0.01 * WITHIN, "shuffled": SHUFFLED}
    assert len(ix.compare(DATA, layouts, measures="trustworthiness").winners["trustworthiness"]) == 1
    sampled = ix.compare(DATA, layouts, measures="trustworthiness", sample=30)
    assert sampled.rankings["trustworthiness"].places == {"a": 1, "b": 1, "shuffled": 3}


def test_no_winner_without_a_direction_or_across_scales():
    measures = {"monotonic": {}, "stress": {}, "topological_h0": {"normalize": False}}
    comparison = ix.compare(DATA, {"same": DATA, "larger": 5 * SHUFFLED}, measures=measures)
    assert comparison.winners == dict.fromkeys(measures, ())
    assert "scale" in comparison.rankings["stress"].reason
    assert "No winner by monotonic" in repr(comparison)
    assert "**" not in comparison.to_markdown()
    assert ix.compare(DATA, {"same": DATA, "other": SHUFFLED}, measures="stress").winners["stress"] == (
        "same",
    )


def test_disagreements_are_listed():
    comparison = ix.compare(DATA, LAYOUTS, measures=["rnx", "pearson_r"], k=5)
    assert comparison.disagreements == [("local", "global", ("rnx",), ("pearson_r",))]
    assert "local is best by rnx; global is best by pearson_r" in repr(comparison)


def test_the_winner_at_every_k_is_the_one_that_compare_names_at_that_k():
    leads = ix.compare(DATA, LAYOUTS, measures="rnx").winners_by_k("rnx")
    assert leads[0].layouts == ("local",)
    assert ("global",) in [lead.layouts for lead in leads]
    assert [k for lead in leads for k in range(lead.first_k, lead.last_k + 1)] == list(range(1, 119))
    for lead in leads:
        for k in (lead.first_k, lead.last_k):
            assert set(ix.compare(DATA, LAYOUTS, measures="rnx", k=k).winners["rnx"]) == set(lead.layouts)


def test_every_k_is_worked_out_only_on_demand_and_once(monkeypatch):
    blocks, original = [], AllRanks.of
    monkeypatch.setattr(AllRanks, "of", lambda self, block: blocks.append(1) or original(self, block))
    comparison = ix.compare(DATA, LAYOUTS)
    repr(comparison), comparison.to_csv(), comparison._repr_html_()
    assert not blocks
    comparison.winners_by_k("rnx")
    needed = len(blocks)
    comparison.winners_by_k("continuity")
    assert len(blocks) == needed > 0
    with pytest.raises(ix.InputError, match="'stress' has no curve"):
        comparison.winners_by_k("stress")


def test_an_undefined_layout_never_wins():
    comparison = ix.compare(DATA, {"spot": np.zeros((120, 2)), **LAYOUTS})
    assert list(comparison.rankings["scale_normalized_stress"].places) == ["global", "local"]
    assert "For spot, skipped trustworthiness" in repr(comparison)
    assert comparison.winners_by_k()[0].layouts == ("local",)
    assert comparison.to_frame().loc["spot"].isna().all()


def test_frames_and_csv_hold_the_exact_values(tmp_path):
    comparison = ix.compare(DATA, {"=1+1": LAYOUTS["local"], "b": SHUFFLED}, measures=["rnx", "stress"])
    assert comparison.to_frame().loc["b", "stress"] == comparison["b"]["stress"].value
    text = comparison.to_csv(tmp_path / "scores.csv")
    assert (tmp_path / "scores.csv").read_text() == text
    read, long = (
        pandas.read_csv(io.StringIO(text), float_precision="round_trip"),
        comparison.to_frame(long=True),
    )
    assert read["layout"].tolist() == ["'=1+1", "'=1+1", "b", "b"]
    assert read["place"].tolist()[::2] == [1, 2]
    columns = ["measure", "value", "chance", "direction", "high", "bounded"]
    pandas.testing.assert_frame_equal(read[columns], long[columns], check_exact=True)


def test_tables_say_how_to_read_each_score():
    worse = np.array([0, 1, 3, 7, 15, 31, 63.0])
    layouts = {"same": worse, "</script>": worse[[1, 6, 5, 0, 4, 3, 2]]}
    comparison = ix.compare(worse, layouts, measures=["auc_log_rnx", "stress", "topological_h0"])
    assert "| auc_log_rnx | **1** | -0.2967 † | 0 | ▲ higher | -1 to 1 |" in comparison.to_markdown()
    assert r"auc\_log\_rnx & \textbf{1} & -0.2967 \dag{} & 0 & $\uparrow$ higher" in comparison.to_latex()
    report = comparison["</script>"]
    for shown in (comparison._repr_html_(), report._repr_html_()):
        assert "</script>" not in shown
        assert "within one data set only: stress, topological_h0" in shown
        assert "shuffled layout scores the same: topological_h0" in shown
    assert "worse than chance" in report["auc_log_rnx"]._repr_html_()


def test_a_narrow_win_is_shown_with_enough_digits():
    noisy = LAYOUTS["global"]
    comparison = ix.compare(DATA, {"a": noisy, "b": noisy + 1e-4 * WITHIN}, measures="pearson_r")
    first, second = comparison.table().rows[0][1:3]
    assert first.best != second.best
    assert first.text != second.text


@pytest.mark.parametrize(
    ("data", "layouts", "message"),
    [
        (DATA, {}, "are empty"),
        (DATA, [DATA, DATA], "give each a name"),
        (DATA, {"good": DATA, "short": DATA[:50]}, "Layout 'short'.*50 rows"),
        (DATA, {"good": DATA, "holed": DATA * np.nan}, "Layout 'holed'"),
        (None, {"good": DATA, "short": DATA[:50]}, "50 and 120 rows"),
    ],
)
def test_bad_layouts_are_named(data, layouts, message):
    with pytest.raises(ix.InputError, match=message):
        ix.compare(data, layouts)


def test_anndata_layouts_go_by_key():
    import anndata

    annotated = anndata.AnnData(SHUFFLED, obsm={"X_true": DATA, **LAYOUTS})
    comparison = ix.compare(annotated, list(LAYOUTS), measures="rnx", k=5, use_rep="true")
    assert comparison.winners_by_k() == ix.compare(DATA, LAYOUTS).winners_by_k()
    assert comparison.winners == {"rnx": ("local",)}


def test_a_wrong_key_lists_the_right_ones():
    comparison = ix.compare(DATA, LAYOUTS, measures="rnx")
    with pytest.raises(KeyError, match="'rnx' is not a layout: choose among 'local', 'global'"):
        comparison["rnx"]
    with pytest.raises(KeyError, match="'stress' was not scored: the report holds rnx"):
        comparison["local"]["stress"]


@pytest.mark.parametrize("changed", [0, 1], ids=["data", "layout"])
def test_curves_are_refused_once_an_input_has_changed(changed):
    data, layout, _ = inputs = blobs(30)
    comparison = ix.compare(data, {"only": layout}, measures="rnx")
    inputs[changed][[0, 1]] = inputs[changed][[1, 0]]
    with pytest.raises(ix.InputError, match="changed since it was scored"):
        comparison.winners_by_k()
