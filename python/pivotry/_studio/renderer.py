"""`SC.renderer`: Exudyn's calls for its render window, carried out by Pivotry's window."""

import copy
import time
from pathlib import Path
from typing import Any

import numpy as np

import pivotry
from pivotry._special import special
from pivotry._studio.materials import Materials
from pivotry._studio.window_host import current_host, note
from pivotry.enums import ItemType
from pivotry.errors import NotSupportedError

# With no window and no solve, a script that asks for the stop flag this often and this long is
# taken to be waiting for a user who cannot answer.
_PATIENT_QUESTIONS = 20
_PATIENT_SECONDS = 2.0


def _initial_state() -> dict[str, Any]:
    return {
        "viewEnabled": True,
        "windowOpen": False,
        "centerPoint": np.zeros(3),
        "rotationCenterPoint": np.zeros(3),
        "maxSceneSize": 1.0,
        "zoom": 1.0,
        "boundingBox": [-np.ones(3), np.ones(3)],
        "currentWindowSize": np.array([1024, 768]),
        "currentWindowPosition": np.array([-1, -1]),
        "displayScaling": 1.0,
        "modelRotation": np.eye(3),
        "projectionMatrix": np.eye(4),
        "mouseCoordinates": np.zeros(2),
        "openGLcoordinates": np.zeros(2),
        "mouseSelectionMbsNumber": 0,
        "mouseSelectionItemType": ItemType(0),
        "mouseSelectionItemID": 0,
        "mouseSelectionZdepth": 0.0,
        "joystickPosition": np.zeros(3),
        "joystickRotation": np.zeros(3),
        "joystickAvailable": -1,
    }


def _rotation_matrix(rotation_vector: Any) -> Any:
    vector = np.asarray(rotation_vector, dtype=float)
    angle = np.linalg.norm(vector)
    if angle == 0:
        return np.eye(3)
    skew = np.cross(np.eye(3), vector / angle)
    return np.eye(3) + np.sin(angle) * skew + (1 - np.cos(angle)) * skew @ skew


def _saved_values() -> dict[str, Any]:
    return getattr(pivotry, "sys", {})


class Renderer:
    """Where there is no window, Start() says so once, and no call waits."""

    def __init__(self, container: Any) -> None:
        self.materials = Materials()
        self.must_stop_solve = False
        self._container = container
        self._state = _initial_state()
        self._is_started = False
        self._stops_later_solves = False
        self._redraw_count = 0
        self._picture_count = 0
        self._question_count = 0
        self._first_question = (-1, 0.0)  # The host's count of solver events then, and the time.

    @property
    def is_stop_requested(self) -> bool:
        """The stop flag of `mbs.GetRenderEngineStopFlag()`."""
        if self._is_started and not self.must_stop_solve and not self.IsActive():
            self._stop_waiting_in_vain()
        return self.must_stop_solve

    @is_stop_requested.setter
    def is_stop_requested(self, value: bool) -> None:
        current_host()  # It is the host that ends a solve.
        self.must_stop_solve = bool(value)
        self._stops_later_solves = False
        self._first_question = (-1, 0.0)

    def begin_solve(self) -> None:
        if self._stops_later_solves:
            note("the window was closed or the simulation stopped, so this solve ends at once.")
        self.must_stop_solve = self._stops_later_solves

    def Start(self, verbose: int = 0) -> bool:
        """Shows the window. Returns False if there is none."""
        self._is_started = True
        self.is_stop_requested = False
        if special.userInterface.suppressRenderer or not current_host().open():
            return False
        self._choose_system()
        current_host().show()
        return True

    def Stop(self) -> None:
        """Closes a window that Start() opened. The studio's own window stays."""
        if self._is_started:
            _saved_values()["renderState"] = self.GetState()
            current_host().close()
        self._is_started = False
        self._stops_later_solves = False

    def IsActive(self) -> bool:
        if not self._is_started:
            return False
        current_host().listen()
        return current_host().is_open

    def DoIdleTasks(
        self, waitSeconds: float = -1.0, printPauseMessage: bool = True, pollEvents: bool = True
    ) -> bool:
        """Shows the present state and waits: so many seconds or, by default, for the user."""
        if self.IsActive():
            self._redraw_count += 1
            if waitSeconds < 0:
                current_host().wait_for_user()
            else:
                current_host().idle(waitSeconds)
        return True

    def StopSimulation(self, forceQuit: bool = True) -> None:
        """Ends the solve in progress. With `forceQuit`, later ones end at once too."""
        self.is_stop_requested = True
        self._stops_later_solves = forceQuit

    def SendRedrawSignal(self) -> None:
        self.DoIdleTasks(0)

    def GetRenderCount(self) -> int:
        """Grows with each call while the window is open, since a frame is always under way."""
        self.SendRedrawSignal()
        return self._redraw_count

    def Attach(self) -> bool:
        """Has the window show this container's system."""
        self._choose_system()
        self.SendRedrawSignal()
        return True

    def Detach(self) -> bool:
        return True

    def EnableView(self, viewID: int, createWindow: bool = True) -> None:
        note(f"the window has one view, so view {viewID} is not shown.")

    def DisableView(self, viewID: int) -> None:
        """There is only the main view."""

    def GetState(self, viewID: int = 0) -> dict[str, Any]:
        """The state as it was last set. It does not follow the mouse."""
        return copy.deepcopy(self._state) | {"windowOpen": self.IsActive()}

    def SetState(
        self, renderState: dict[str, Any], waitForRendererFullStartup: bool = True, viewID: int = 0
    ) -> None:
        """The camera takes the direction of `modelRotation`, and fits the model."""
        if viewID != 0:
            return
        before = self._state["modelRotation"]
        self._state.update(copy.deepcopy(renderState))
        rotation = np.asarray(self._state["modelRotation"], dtype=float)
        if not np.array_equal(rotation, before):
            self._look_from(rotation[:3, 2].tolist())

    def ResetState(self) -> None:
        self.SetState(_initial_state())

    def RestoreSavedState(self, viewID: int = 0) -> bool:
        """Returns False if Stop() has not yet saved one."""
        state = _saved_values().get("renderState")
        if state is not None:
            self.SetState(state, viewID=viewID)
        return state is not None

    def SetModelView(
        self,
        zoom: float = 0,
        rotationVector: Any = (0.0, 0.0, 0.0),
        centerPoint: Any = (0.0, 0.0, 0.0),
        viewID: int = 0,
    ) -> None:
        state = {
            "zoom": zoom or self._state["zoom"],
            "modelRotation": _rotation_matrix(rotationVector).T,
            "centerPoint": np.array(centerPoint, dtype=float),
        }
        self.SetState(state, viewID=viewID)

    def ZoomAll(self, computeMaxScene: bool = True, viewID: int = 0) -> None:
        self._look_from([0.0, 0.0, 0.0])

    def GetItemSelection(self, resetSelection: bool = True, viewID: int = 0) -> list[Any]:
        """Nothing is ever selected for a script."""
        return [0, ItemType(0), 0, 0.0]

    def GetMouseCoordinates(
        self, useOpenGLcoordinates: bool = False, viewID: int = 0
    ) -> list[float]:
        """The window does not pass the mouse on to scripts."""
        return [0.0, 0.0]

    def RedrawAndSaveImage(self, viewID: int = 0) -> None:
        """Writes the view to the next numbered PNG file of `exportImages.saveImageFileName`."""
        host = current_host()
        if not self.IsActive() or host.window is None:
            if self._picture_count == 0:
                note("pictures are saved only from an open window. See 'pivotry render'.")
            self._picture_count += 1
            return
        stem = self._container.visualizationSettings.exportImages.saveImageFileName
        path = Path(f"{stem}{self._picture_count:05}.png").absolute()
        path.parent.mkdir(parents=True, exist_ok=True)
        self._picture_count += 1
        host.show()
        host.window.save_picture(str(path))

    def RedrawAndGetImage(self, useRaytracer: bool = False, viewID: int = 0) -> Any:
        raise NotSupportedError("RedrawAndGetImage", "Use RedrawAndSaveImage or 'pivotry render'.")

    def GetGraphicsData(self, flatShapes: bool = False) -> dict[str, Any]:
        raise NotSupportedError("GetGraphicsData")

    def _choose_system(self) -> None:
        host = current_host()
        count = self._container.NumberOfSystems()
        systems = [self._container.GetSystem(index) for index in range(count)]
        if any(system is host.system for system in systems):
            host.choose(host.system)
        elif systems:
            host.choose(systems[0])

    def _look_from(self, direction: list[float]) -> None:
        window = current_host().window if self.IsActive() else None
        if window is not None:
            window.look_from(direction)

    def _stop_waiting_in_vain(self) -> None:
        solver_events = current_host().solver_events
        if solver_events != self._first_question[0]:
            self._first_question = (solver_events, time.monotonic())
            self._question_count = 0
        self._question_count += 1
        waited = time.monotonic() - self._first_question[1]
        if self._question_count >= _PATIENT_QUESTIONS and waited >= _PATIENT_SECONDS:
            note("the script seems to wait for the window, so its stop flag is now set.")
            self.must_stop_solve = True
