"""What functions set while the window runs their model. It lasts for that run alone."""

import dataclasses

import _pivotry
from pivotry._system.draft import Draft
from pivotry._system.entry import Entry, Values


class Guest:
    def __init__(self, run_number: int) -> None:
        self.run_number = run_number
        self.changed: dict[Entry, None] = {}
        self._earlier_values: dict[Entry, Values] = {}
        self._shadows: dict[Entry, Entry] = {}  # Translating an entry changes it.

    def remember(self, entry: Entry) -> None:
        """To be called before its values change."""
        self._earlier_values.setdefault(entry, entry.values)

    def restore(self) -> None:
        for entry, values in self._earlier_values.items():
            entry.values = values

    def changed_model(self, model: _pivotry.Model, draft: Draft) -> _pivotry.Model:
        edit = _pivotry.Edit(model)
        for entry in self.changed:
            if entry not in self._shadows:
                ids = dict(entry.auxiliary_ids)
                self._shadows[entry] = dataclasses.replace(entry, auxiliary_ids=ids)
            self._shadows[entry].values = entry.values
            draft.write(self._shadows[entry], edit)
        return edit.result()
