"""The errors that cross package boundaries."""


class InputError(ValueError):
    """Bad input. The message is one short sentence or two that name the place and the cause."""

    def __init__(self, message: str, field: str | None = None) -> None:
        super().__init__(message)
        self.field = field
        """The quantity or option at fault, so that a form can put the message beside it."""


class FalseLine(AssertionError):
    """A line of working is untrue. This is a bug in a rule, and such a line is never printed."""
