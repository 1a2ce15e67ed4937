"""The two ways a score can fail. Each message gives the value, the rule and the fix."""

import os
from typing import Self


class Refusal(ValueError):
    """What both errors carry, so that no caller has to read their text.

    `role` is "layout" when one layout is the cause. `missing_package` names an optional package whose
    absence is the cause.
    """

    def __init__(self, *args: object, role: str | None = None, missing_package: str | None = None) -> None:
        super().__init__(*args)
        self.role = role
        self.missing_package = missing_package

    @property
    def message(self) -> str:
        """The text, with its wording for the command line if it has one."""
        return self.args[0] if len(self.args) == 1 and isinstance(self.args[0], str) else str(self)

    def within(self, before: str, after: str = "") -> Self:
        """The same error, with text around its message."""
        # A user's subclass may take other arguments, so its constructor is not called.
        error = type(self).__new__(type(self), before + self.message + after)
        error.__dict__.update(self.__dict__)
        return error


class InputError(Refusal):
    """An input or option breaks a rule.

    It is a `ValueError`. The message gives the value, the rule and the remedy.

    Attributes
    ----------
    role : str or None
        "layout" if a layout broke the rule.
    missing_package : str or None
        The optional package whose absence is the cause, if any.

    Examples
    --------
    >>> import indicatrix as ix
    >>> ix.qnx([0, 1, 3, 7], [0, 1, 2, 3], k=9)
    Traceback (most recent call last):
    indicatrix.model.errors.InputError: qnx: k=9 is too large: with 4 points the limit is 3 (N-1). Lower k.
    """


class UndefinedError(Refusal):
    """The inputs are valid, but the measure has no value on them.

    It is a `ValueError`. Raise it in your own measure to have that skipped with a reason.

    Attributes
    ----------
    role : str or None
        "layout" if one layout is known to be the cause.
    missing_package : str or None
        The optional package whose absence is the cause, if any.

    Examples
    --------
    >>> import indicatrix as ix
    >>> ix.silhouette([0, 1, 2, 3], ["a", "a", "a", "a"])
    Traceback (most recent call last):
    indicatrix.model.errors.UndefinedError: silhouette is undefined here: ...
    """


def cause_of(error: OSError) -> str:
    """Why a file could not be read or written, in the system's words."""
    cause = os.strerror(error.errno) if error.errno else error
    bad_path = isinstance(error, FileNotFoundError | NotADirectoryError | IsADirectoryError)
    return f"{cause}. Check the path." if bad_path else f"{cause}."
