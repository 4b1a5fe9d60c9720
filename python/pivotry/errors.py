"""The exceptions and the warning that Pivotry raises."""


class PivotryError(RuntimeError):
    """The base of them all."""


class ModelError(PivotryError, ValueError):
    """Bad input. The call that raised it has changed nothing."""


class ArgumentError(ModelError, TypeError):
    """An unknown keyword, or a value of the wrong kind."""


class ItemIndexError(ModelError, IndexError):
    """No item has that number or name."""


class NotSupportedError(PivotryError, NotImplementedError):
    """A feature of Exudyn that Pivotry lacks."""

    def __init__(self, what: str, remedy: str = "docs/python.md lists what is.") -> None:
        super().__init__(what, remedy)

    def __str__(self) -> str:
        return f"{self.args[0]} is not supported by Pivotry. {self.args[1]}"


class SolverError(PivotryError, ValueError):
    """The solver cannot go on. The last good state and the sensors' data are kept."""


class UserFunctionError(SolverError):
    """A user function raised the exception that is this one's cause."""


class ExudynArithmeticError(PivotryError, ArithmeticError):
    """For scripts that catch Exudyn's exception of this name. Pivotry does not raise it."""


class InternalError(PivotryError):
    """For scripts that catch Exudyn's exception of this name. Pivotry does not raise it."""


class PivotryWarning(UserWarning):
    """The run goes on, but its author should know of this."""
