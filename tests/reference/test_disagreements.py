"""Six kinds of damage, each missed by one measure and seen by another."""

import indicatrix as ix
from indicatrix_conformance.fixtures import load_fixtures

FIXTURES = load_fixtures()


def scores(fixture, *measures):
    inputs = FIXTURES[fixture]
    report = ix.evaluate(inputs.data, inputs.layout, inputs.labels, ["trustworthiness", *measures], k=10)
    return report.values()


def test_a_circle_cut_into_an_arc_keeps_its_neighbours_and_loses_its_loop():
    trustworthiness, loops = scores("cut_circle", "topological_h1")
    assert trustworthiness.value > 0.99
    assert loops.value > 0.35


def test_flattened_density_leaves_every_neighbourhood_intact():
    trustworthiness, stress, density = scores("flattened_density", "stress", "density_preservation")
    assert trustworthiness.value == 1
    assert stress.value < 0.1
    assert density.value < 0.4


def test_a_split_group_is_trustworthy_but_not_cohesive():
    trustworthiness, continuity, cohesiveness = scores("split_group", "continuity", "cohesiveness")
    assert trustworthiness.value > 0.99
    assert continuity.value < 0.85
    assert cohesiveness.value < 0.3


def test_invented_separation_pleases_the_class_measures():
    _, silhouette, hit, labels = scores(
        "invented_separation", "silhouette", "neighborhood_hit", "label_continuity"
    )
    assert silhouette.value > 0.85
    assert hit.value == 1
    assert labels.value < 0.6


def test_six_strays_stand_out_in_stress_and_leave_the_diagram_alone():
    _, stress, components = scores("six_strays", "stress", "topological_h0")
    assert set(stress.local.argsort()[-6:]) == set(range(6))
    assert components.value < 0.01


def test_compressed_gaps_keep_the_ranks_and_change_the_diagram():
    trustworthiness, spearman, components = scores("compressed_gaps", "spearman_rho", "topological_h0")
    assert trustworthiness.value == 1
    assert spearman.value > 0.95
    assert components.value > 0.3
