"""The two ways a score can fail. Each message gives the value, the rule and the fix."""


class InputError(ValueError):
    """An input or option breaks a rule."""


class UndefinedError(ValueError):
    """The inputs are valid, but the measure has no value on them."""
