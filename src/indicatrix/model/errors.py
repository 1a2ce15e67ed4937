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
    """An input or option breaks a rule."""


class UndefinedError(Refusal):
    """The inputs are valid, but the measure has no value on them."""


def cause_of(error: OSError) -> str:
    """Why a file could not be read or written, in the system's words."""
    cause = os.strerror(error.errno) if error.errno else error
    bad_path = isinstance(error, FileNotFoundError | NotADirectoryError | IsADirectoryError)
    return f"{cause}. Check the path." if bad_path else f"{cause}."
