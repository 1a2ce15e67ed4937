"""The tutorials run, print what they show, and make the pictures they show."""

import pytest

from tools import tutorials


@pytest.mark.parametrize("page", tutorials.TUTORIALS, ids=lambda page: page.stem)
def test_a_tutorial_shows_its_real_outputs(page, tmp_path):
    text = page.read_text("utf-8")
    steps = tutorials.run(text, tmp_path)
    assert any(step.shown for step in steps)
    for step in steps:
        assert step.is_current, f"run: python -m tools.tutorials\n{step.source}\n{step.printed}"
    pictures = tutorials.picture_sources(text, tmp_path)
    assert pictures
    assert all(pictures.values())


def test_a_wrong_or_missing_output_is_noticed(tmp_path):
    text = "```python\nprint(1)\n```\n\n```text\n2\n```\n```python\nprint(3)\n```\n"
    text += "```console\n$ echo 4\n5\n$ echo 6\n6\n```\n"
    assert [step.is_current for step in tutorials.run(text, tmp_path)] == [False, False, False, True]
