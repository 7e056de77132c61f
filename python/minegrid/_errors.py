"""What the module raises and warns with, beyond Python's own classes."""


class InputError(ValueError):
    """A file is unreadable or malformed.

    The place is `line` and `column`, from 1, in text, and `offset` in a binary file. Those that do
    not apply are None.
    """

    __module__ = "minegrid"

    def __init__(self, message: str, file: str, cause: str,
                 line: int | None, column: int | None, offset: int | None) -> None:
        super().__init__(message, file, cause, line, column, offset)  # All, so that it pickles.
        self.file = file
        self.cause = cause
        self.line = line
        self.column = column
        self.offset = offset

    def __str__(self) -> str:
        return str(self.args[0])


class BoardWarning(UserWarning):
    """Something in an input was skipped or looks wrong, or some columns were left empty."""

    __module__ = "minegrid"
