"""What a cell of text spells: a number, a gap, a vector, or something that only resembles a number."""

import re

MISSING = frozenset({"", "na", "n/a", "nan", "<na>", "#n/a", "null", "none"})
TRUTH = {"true": 1.0, "false": 0.0}
WHOLE = re.compile(r"[+-]?\d+")
# What Python, NumPy, PyTorch, R and databases print around and between the entries of a vector.
VECTOR_PUNCTUATION = r"(?:[A-Za-z][\w.]*\(|dtype=[\w.]+|[\[\](){},;|\s])+"
_PLAIN = re.compile(r"[+-]?((\d+\.?\d*|\.\d+)(e[+-]?\d+)?|inf(inity)?)")
_GROUPED = re.compile(r"[+-]?[1-9]\d{0,2}([,'’\s]\d{3})+(\.\d*)?")
# A number that is grouped, bracketed or signed at the end, or has a currency, a unit or libsvm's "7:".
# A date such as 02.01.2024 is none.
_DECORATED = re.compile(
    r"(?!\d\d?\.\d\d?\.\d{2,4}$)['(\[<>]?[+\-−–]?[$€£¥]?\s?[+\-−]?[.,]?\d([\d.,'’\s]*\d)?[.,]?"
    r"([eEdD][+\-−]?\d+)?(\s?[%$€£¥°]|\s[^\W\d]{1,3})?[)\]-]?|(\d+:)?-?\d+[.,]\d+(e-?\d+|[^\W\d]{1,3})?"
)


def number(cell: str, decimal: str = ".", grouped: bool = False) -> float | None:
    """Digits may be `grouped` in thousands only once the user has stated the decimal mark."""
    text = cell.strip().lower().replace("−", "-").translate({ord(decimal): ".", ord("."): decimal})
    if grouped and _GROUPED.fullmatch(text):
        text = re.sub(r"[,'’\s]", "", text)
    return float(text) if _PLAIN.fullmatch(text) else TRUTH.get(text)


def is_missing(cell: str) -> bool:
    return cell.strip().lower() in MISSING


def resembles_number(cell: str) -> bool:
    return cell.lower() in TRUTH or bool(_DECORATED.fullmatch(cell))


def is_fraction(cell: str) -> bool:
    return bool(_DECORATED.fullmatch(cell)) and not WHOLE.fullmatch(cell)


def is_vector(cell: str) -> bool:
    """Whether it holds a list of numbers, in square brackets or on their own."""
    entries = re.sub(VECTOR_PUNCTUATION, " ", cell[:200]).split()[:6]
    is_one = resembles_number(cell) and cell.count(".") < 2 and len(entries) < 5
    is_bare = len(entries) > 1 and not is_one and all(number(entry) is not None for entry in entries)
    return is_bare or bool(re.search(r"\[\s*(nan|-?[\d.][-+.\deE]*)[,\s]+(nan|-?[\d.])", cell[:200]))
