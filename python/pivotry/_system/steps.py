"""The functions that are called before and after each step."""

import functools
import warnings
from typing import Any

from pivotry._symbolic.engine_text import TooLargeForEngine
from pivotry._symbolic.user_function import UserFunction
from pivotry._system.entry import Values
from pivotry._system.functions import TIME, Call, blaming
from pivotry._system.kinds import fields
from pivotry._system.session import Session
from pivotry.errors import PivotryWarning

BEFORE = "stepFunctions.before"
AFTER = "stepFunctions.after"


def _convention(values: Values) -> Call:
    return Call([TIME])


class StepFunctions:
    def __init__(self, session: Session, mbs: Any) -> None:
        #: By setting: a callable, an expression, or code that is not loaded.
        self.functions: Values = {}
        self._session = session
        self._mbs = mbs
        self._bound: dict[str, tuple[Any, Any]] = {}

    @property
    def are_set(self) -> bool:
        return any(self.functions.values())

    def set(self, setting: str, function: Any) -> None:
        name = "preStepUserFunction" if setting == BEFORE else "postStepUserFunction"
        self.functions[setting] = fields.to_function(name, function) or None
        if not self._session.is_running:
            self._bound.pop(setting, None)

    def rebind(self, setting: str) -> None:
        """After its name has changed. A run in progress keeps calling the same target."""
        if setting in self._bound:
            target = self._bound[setting][0]
            self._bound[setting] = (target, self._session.draft.make_code(target, _convention))

    def keep(self, setting: str, code: Any) -> None:
        """Takes over what a model already has."""
        target = code.callable() if hasattr(code, "callable") else None
        self.functions[setting] = code if target is None else target.function
        self._bound[setting] = (target, code)

    def assignments(self) -> Values:
        assignments = {}
        for setting, function in self.functions.items():
            if isinstance(function, UserFunction):
                function = self._translated(function)
            if callable(function) and setting not in self._bound:
                target: Any = functools.partial(self._call, setting)
                target.function = function
                self._bound[setting] = (target, self._session.draft.make_code(target, _convention))
            assignments[setting] = self._bound[setting][1] if callable(function) else function
        return assignments

    def call_at_start(self, time: float) -> bool:
        """Exudyn also calls the post-step function before the first step. False ends the run."""
        function = self.functions.get(AFTER)
        if not callable(function) and not isinstance(function, UserFunction):
            return True
        with blaming(AFTER, "postStepUserFunction"):
            return self._call(AFTER, time)

    def _translated(self, function: UserFunction) -> Any:
        """An expression, unless the other step function could set its variables."""
        if function.uses_variables and any(map(callable, self.functions.values())):
            return function.Evaluate
        try:
            return function.expressions(["t"])[0]
        except TooLargeForEngine:
            return function.in_python()

    def _call(self, setting: str, time: float) -> bool:
        function = self.functions[setting]
        if isinstance(function, UserFunction):
            function = function.Evaluate
        session = self._session
        session.current()
        session.announced_time = time
        try:
            goes_on = True if function is None else function(self._mbs, time)
        finally:
            session.announced_time = None
        session.note_symbolic_values()
        session.current()
        if goes_on is None:
            when = "pre" if setting == BEFORE else "post"
            message = f"The {when}-step function returned None, which stops the run. Return True."
            warnings.warn(message, PivotryWarning, stacklevel=1)
        return bool(goes_on)
