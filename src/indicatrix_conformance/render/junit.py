"""The guard's verdict for CI systems: JUnit XML and a Markdown summary."""

import re
from collections.abc import Sequence
from xml.etree import ElementTree

from indicatrix_conformance.render.page import markdown_text
from indicatrix_conformance.report import summary
from indicatrix_conformance.report.model import Finding, Report

LISTED = 100
WHOLE_RUN = "the run as a whole"


def junit_xml(report: Report, found: Sequence[Finding]) -> str:
    """A test case for each measure, and one for whatever concerns none."""
    names = dict.fromkeys([*report.results, *(finding.measure for finding in found), ""])
    failing = {finding.measure for finding in found}
    suites = ElementTree.Element("testsuites")
    suite = ElementTree.SubElement(
        suites, "testsuite", name="conformance", tests=str(len(names)), failures=str(len(failing)), errors="0"
    )
    properties = ElementTree.SubElement(suite, "properties")
    for name, reference in report.references.items():
        value = _printable(f"{reference.version} {reference.source}")
        ElementTree.SubElement(properties, "property", name=name, value=value)
    for name in names:
        case = ElementTree.SubElement(
            suite, "testcase", classname="conformance", name=_printable(name or WHOLE_RUN)
        )
        if own := [_printable(str(finding)) for finding in found if finding.measure == name]:
            ElementTree.SubElement(case, "failure", message=own[0]).text = "\n".join(own)
    ElementTree.indent(suites)
    return ElementTree.tostring(suites, encoding="unicode", xml_declaration=True) + "\n"


def markdown_summary(title: str, report: Report, found: Sequence[Finding], notes: Sequence[str]) -> str:
    verdict = f"failed with {len(found)} finding{'s' * (len(found) > 1)}" if found else "passed"
    lines = [f"## {title} {verdict}", "", f"Measures: {summary.tier_sentence(report)}.", ""]
    lines += [f"- **{finding.kind}**: {markdown_text(finding.message)}" for finding in found[:LISTED]]
    if len(found) > LISTED:
        lines.append(f"- and {len(found) - LISTED} more")
    lines += [f"- {markdown_text(note)}" for note in notes]
    lines += ["", "| reference | version | source |", "|---|---|---|"]
    for name, reference in report.references.items():
        lines.append(f"| {name} | {markdown_text(reference.version)} | {reference.source} |")
    return "\n".join(lines) + "\n"


def _printable(text: str) -> str:
    """XML cannot hold control characters, and a subject's messages may."""
    return re.sub(r"[\x00-\x08\x0b-\x1f]", "?", text)
