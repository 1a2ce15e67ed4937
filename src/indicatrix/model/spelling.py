"""When two labels are the same, and when they only look alike."""

import re
import unicodedata
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta
from decimal import Context, Decimal
from typing import Any, NamedTuple

import numpy as np

NUMBER = re.compile(r"[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d{1,4})?")
EPOCH = datetime(1970, 1, 1)
MICROSECOND = timedelta(microseconds=1)


class Time(NamedTuple):
    """A "naive" or "zoned" date as nanoseconds since 1970, or the length of a "duration"."""

    kind: str
    nanoseconds: int


def plain(label: Any) -> Any:
    """Turn a NumPy date or duration into Python's type if no digit is lost. Other labels pass through."""
    if not isinstance(label, np.datetime64 | np.timedelta64):
        return label
    if np.datetime_data(label.dtype)[0] != "ns":
        return label.item()
    coarser = label.astype(f"{label.dtype.kind}8[us]")
    return coarser.item() if coarser == label or np.isnat(label) else label


def identity(label: Any) -> Any:
    """A key for comparing labels, under which a date or duration is the same whichever library holds it."""
    label = plain(label)
    if isinstance(label, np.datetime64 | np.timedelta64):
        return Time("naive" if label.dtype.kind == "M" else "duration", int(label.astype(np.int64)))
    if isinstance(label, timedelta):
        return Time("duration", label // MICROSECOND * 1000 + getattr(label, "nanoseconds", 0))
    if not isinstance(label, date):
        return label
    moment = label if isinstance(label, datetime) else datetime.combine(label, time())
    kind, epoch = ("naive", EPOCH) if moment.tzinfo is None else ("zoned", EPOCH.replace(tzinfo=UTC))
    return Time(kind, identity(moment - epoch).nanoseconds)


def numpy_spellings(label: Any) -> list[str]:
    """How NumPy gives a date or duration back: as a count of nanoseconds, or in UTC without its zone."""
    found = identity(label)
    if not isinstance(found, Time):
        return []
    in_utc = [str(label.astimezone(UTC).replace(tzinfo=None))] if found.kind == "zoned" else []
    return [str(found.nanoseconds), *in_utc]


def folded(label: Any) -> str:
    """A spelling that labels share when they differ only as slips of typing or of type do.

    It disregards case, Unicode form, surrounding space and punctuation, and how a number or date is written.
    Dashes stay, as they tell -1 from 1 and CD4- from CD4.
    """
    label = plain(label)
    if isinstance(label, timedelta):
        label = timedelta(label.days, label.seconds, label.microseconds)
    text = label.decode(errors="replace") if isinstance(label, bytes) else str(label)
    text = " ".join(unicodedata.normalize("NFKC", text).casefold().replace("−", "-").split())
    if not NUMBER.fullmatch(text):
        text = text.strip("".join(filter(_is_padding, text))) or text
    if NUMBER.fullmatch(text):
        number = Decimal(text)
        return f"{number.normalize(Context(prec=len(text))):f}" if number else "0"
    with suppress(ValueError):
        return datetime.fromisoformat(text.upper()).replace(tzinfo=None).isoformat()
    return text


def _is_padding(sign: str) -> bool:
    category = unicodedata.category(sign)
    return category in ("Zs", "Cf") or (category.startswith("P") and category != "Pd")
