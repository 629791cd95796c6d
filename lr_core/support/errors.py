"""The one exception for bad input."""


class InputError(ValueError):
    """Bad input, with its cause.

    The English template and its values are kept apart, so that a caller can translate the first
    and escape the second.

    >>> str(InputError("Row {row} is empty.", row=3))
    'Row 3 is empty.'
    """

    def __init__(self, template: str, /, **values: object) -> None:
        super().__init__(template)
        self.template = template
        self.values = values

    def __str__(self) -> str:
        return self.template.format(**self.values)
