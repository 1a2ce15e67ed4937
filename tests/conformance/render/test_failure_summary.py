import re
from dataclasses import replace

import pytest

from indicatrix_conformance import Answer
from indicatrix_conformance.levels import Concern
from indicatrix_conformance.render.failure_summary import HEIGHT, WIDTH, failure_summary
from indicatrix_conformance.render.page import render_reports
from tests.conformance.toy import Toy, shifted


@pytest.fixture
def dozens(world):
    """Forty measures fail on extreme units and on a refusal. Only the last three have a real fault."""
    world.complete = False
    world.subject = Toy(
        lambda *pair: Answer(1.0) if pair[1].refused else shifted("qnx", -0.1, points=30)(*pair)
    )
    report = world.run()
    faulty = report.measures["qnx"]
    units = [
        replace(row, level=Concern.UNITS.level, cause=Concern.UNITS) if row.fixture == "medium" else row
        for row in faulty.comparisons
    ]
    fragile = replace(faulty, comparisons=units, behaviours=[])
    measures = {f"measure_number_{n}": fragile if n < 37 else faulty for n in range(40)}
    return replace(report, measures=measures, divergences=[])


def test_dozens_of_failing_measures_fit_one_screen_and_the_real_faults_lead(dozens):
    lines = failure_summary(dozens)
    assert len(lines) <= HEIGHT
    assert max(map(len, lines)) <= WIDTH
    text = " ".join(" ".join(lines).split())
    named = list(dict.fromkeys(re.findall(r"measure_number_(\d+)", text)))
    assert (named[:3], len(named)) == (["37", "38", "39"], 40)
    for n in named[:3]:
        assert f"measure_number_{n} on medium (30 points, k=3): " in text
        assert f"-m measure_number_{n} -f medium" in text
    assert text.count("extreme units") == 1


@pytest.mark.parametrize("name", ["verification.html", "verification.md"])
def test_the_pages_give_every_failure_its_input_and_command(dozens, name):
    top = render_reports(dozens)[name].partition("<h2>Measures" if "html" in name else "## Measures")[0]
    assert top.count("The input was made to catch: toys") == top.count("indicatrix verify") == 80
