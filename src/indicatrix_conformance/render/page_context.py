"""What the templates are given: the report, arranged for reading."""

import json
from collections import Counter, defaultdict
from typing import Any

from indicatrix_conformance.protocol import Json
from indicatrix_conformance.report import summary
from indicatrix_conformance.report.findings import findings, number
from indicatrix_conformance.report.model import BEHAVIOUR_CLAIMS, LedgerEntry, MeasureResult, Report

DIRECTIONS = {"higher": "higher is better", "lower": "lower is better", "none": "describes the layout"}
LOCAL_KINDS = {
    "mean": "their mean is the score",
    "weighted-mean": "their weighted mean is the score",
    "partial-mean": "excluded points hold NaN, and the mean of the rest is the score",
    "share": "each point's share of the error; they sum to 1",
    "sum": "their sum is the score",
    "none": "the score does not decompose",
}
# Roughly how wide a character of the badge is, in pixels.
CHARACTER_WIDTH = 6.4


def page_context(report: Report) -> Json:
    measures = [_measure(name, result, name in report.tools) for name, result in report.results.items()]
    families = defaultdict(list)
    for measure in measures:
        families[measure["family"]].append(measure)
    witnessed = Counter(name for measure in measures for name in measure["evidence"])
    gaps = defaultdict(list)
    for name, sentence in summary.unchecked(report):
        gaps[sentence].append(name)
    counts = summary.status_counts(report)
    found = findings(report)
    return {
        "report": report,
        "findings": found,
        "families": families,
        "measures": measures,
        "references": sorted(report.references, key=lambda name: (-witnessed[name], name)),
        "tiers": summary.tier_counts(report),
        "tier_meanings": summary.TIER_MEANINGS,
        "tier_sentence": summary.tier_sentence(report),
        "statuses": counts,
        "total": sum(counts.values()),
        "ledger": [vars(each) | {"snippet": _snippet(each, report)} for each in report.divergences],
        "conflicts": list(summary.conflicts(report)),
        "limits": _limits(report),
        "gaps": gaps,
        "claims": BEHAVIOUR_CLAIMS,
        "badge": _badge(report, bool(found)),
        "number": number,
    }


def _measure(name: str, result: MeasureResult, tool: bool) -> Json:
    facts = result.facts
    reasons = dict.fromkeys(row.reason for row in result.comparisons if row.reason)
    return vars(result) | {
        "name": name,
        "tool": tool,
        "family": "building blocks" if tool else facts.get("family", "measures"),
        "tier_text": result.tier_text,
        "failed": result.failed,
        "direction": DIRECTIONS.get(facts.get("direction", ""), ""),
        "span": " to ".join(number(end).replace("inf", "∞") for end in facts.get("range", ())),
        "per_point": LOCAL_KINDS.get(facts.get("local_kind", ""), ""),
        "evidence": summary.evidence_by_reference(result),
        "footnotes": {reason: footnote for footnote, reason in enumerate(reasons, 1)},
    }


def _limits(report: Report) -> list[str]:
    largest = max((fixture.data_shape[0] for fixture in report.fixtures.values()), default=0)
    return [
        f"Agreement on these fixtures is evidence, not proof. The largest has {largest:,} points.",
        "The transcriptions share no code with Indicatrix, but come from the same project. A definition "
        "misread in both would pass, unless an outside implementation checks it.",
        "Each score is computed whole, on one machine, from arrays. Estimates from a sample of the points, "
        "distributed runs and the reading of files are not compared here.",
    ]


def _snippet(divergence: LedgerEntry, report: Report) -> str:
    """Python that gives Indicatrix's side of a divergence."""
    measure = divergence.measure
    needs = report.results[measure].facts.get("needs", ("data", "layout"))
    lines = ["import indicatrix as ix"]
    if divergence.input is None:
        lines += [
            "from indicatrix_conformance.fixtures import load_fixtures",
            "",
            f"fixture = load_fixtures()[{json.dumps(divergence.fixture)}]",
            *(f"{need} = fixture.{need}" for need in needs),
        ]
    else:
        lines += ["", *(f"{need} = {_literal(divergence.input[need])}" for need in needs)]
    arguments = [*needs, *(f"{name}={_literal(value)}" for name, value in divergence.options.items())]
    return "\n".join([*lines, f"print(ix.{measure}({', '.join(arguments)}))"])


def _literal(value: Any) -> str:
    if isinstance(value, list):
        return f"[{', '.join(map(_literal, value))}]"
    if value in ("inf", "-inf"):
        return f'float("{value}")'
    return json.dumps(value) if isinstance(value, str) else repr(value).removesuffix(".0")


def _badge(report: Report, failed: bool) -> Json:
    tiers = summary.tier_counts(report)
    passing = f"{tiers[1][0]} of {len(report.measures)} at tier 1" if tiers else "partial run"
    message = "failing" if failed else passing
    label = "conformance"
    left, right = (round(len(text) * CHARACTER_WIDTH) + 14 for text in (label, message))
    return {"label": label, "message": message, "left": left, "right": right, "failed": failed}
