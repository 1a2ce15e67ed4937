"""The works that the measures cite, read from bibliography.bib."""

import re
from functools import cache
from importlib import resources


@cache
def bibtex_entries() -> dict[str, str]:
    """Each work's BibTeX entry, by its key."""
    text = resources.files(__package__).joinpath("bibliography.bib").read_text("utf-8")
    return {found[1]: found[0] for found in re.finditer(r"^@\w+\{(\w+),.*?^\}", text, re.M | re.S)}


def cite(*keys: str) -> str:
    """The works with these keys, on one line: authors, year, title, venue and DOI."""
    return "; ".join(map(_reference, keys))


def _reference(key: str) -> str:
    found = re.findall(r"^ +(\w+) = \{(.*)\},$", bibtex_entries()[key], re.M)
    fields = {name: re.sub(r"[{}\\]", "", text) for name, text in found}
    *others, last = (author.partition(",")[0] for author in fields["author"].split(" and "))
    authors = f"{', '.join(others)} and {last}" if others else last
    venue = " ".join(
        fields[name] for name in ("journal", "booktitle", "howpublished", "volume") if name in fields
    )
    doi = f", doi:{fields['doi']}" if "doi" in fields else ""
    return f"{authors} ({fields['year']}). {fields['title']}. {venue}{doi}"
