"""`mbs`: one multibody system."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING, Any

import numpy as np

import _pivotry
from pivotry import _host, solver
from pivotry._plotting import sensors as plotting
from pivotry._settings import SimulationSettings, settings_from, view_from
from pivotry._special import special
from pivotry._system import linear, steps, storage
from pivotry._system.creators import beams, bodies, connectors, couplers, joints, loads, own_joints
from pivotry._system.entry import Array, Entry, Values
from pivotry._system.importing import ImportMessage
from pivotry._system.item_calls import ItemCalls
from pivotry._system.items_api import ItemsApi
from pivotry._system.kinds.registry import exudyn_kinds
from pivotry._system.outputs.reader import Outputs
from pivotry._system.results import Recorder
from pivotry._system.session import Session
from pivotry._system.store import LISTS
from pivotry._system.system_data import SystemData
from pivotry._tools.solution_files import frames_of
from pivotry._unsupported import not_shown, unsupported
from pivotry.enums import ConfigurationType, OutputVariableType
from pivotry.errors import ModelError, NotSupportedError

if TYPE_CHECKING:
    from pivotry._system.container import SystemContainer

_CURRENT = ConfigurationType.Current
_NONE = OutputVariableType._None

_LACKING = """
    AddGeneralContact ComputeItem CreateDistanceSensor CreateDistanceSensorGeometry
    CreateFFRFReducedOrderObject CreateKinematicTree CreateRollingDisc CreateRollingDiscPenalty
    CreateSphereQuadContact CreateSphereSphereContact CreateSphereTriangleContact
    DeleteGeneralContact GetGeneralContact GetObjectOutputSuperElement Inspect
"""


class MainSystem(ItemsApi):
    """Get one from `SystemContainer().AddSystem()` or from `Load(path)`."""

    def __init__(self, container: SystemContainer | None = None) -> None:
        self._container = container
        self.interactiveMode = False
        self._begin()

    def Reset(self) -> None:
        """Deletes all items, functions, results and variables."""
        self.session.restructure()  # It refuses during a run.
        self._begin()

    def _begin(self) -> None:
        self.variables: dict[Any, Any] = {}
        self.sys: dict[Any, Any] = {}
        self.session = Session(self)
        self.items = ItemCalls(self.session)
        self.outputs = Outputs(self.session, self)
        self.steps = steps.StepFunctions(self.session, self)
        self.systemData = SystemData(self.session, self.outputs)
        self.recorders: dict[Entry, Recorder] = {}
        self.solutionFrames: list[_pivotry.Snapshot] = []
        self.warned_topics: set[Any] = set()
        self.follows_model = False

        #: What `Load` had to say about a file of another format.
        self.importReport: list[ImportMessage] = []

    CreateGround = bodies.CreateGround
    CreateMassPoint = bodies.CreateMassPoint
    CreateRigidBody = bodies.CreateRigidBody
    CreateBeam = beams.CreateBeam
    CreateForce = loads.CreateForce
    CreateTorque = loads.CreateTorque
    CreateSpringDamper = connectors.CreateSpringDamper
    CreateCartesianSpringDamper = connectors.CreateCartesianSpringDamper
    CreateRigidBodySpringDamper = connectors.CreateRigidBodySpringDamper
    CreateTorsionalSpringDamper = connectors.CreateTorsionalSpringDamper
    CreateLinearSpringDamper = connectors.CreateLinearSpringDamper
    CreateRevoluteJoint = joints.CreateRevoluteJoint
    CreatePrismaticJoint = joints.CreatePrismaticJoint
    CreateSphericalJoint = joints.CreateSphericalJoint
    CreateGenericJoint = joints.CreateGenericJoint
    CreateDistanceConstraint = joints.CreateDistanceConstraint
    CreateCoordinateConstraint = joints.CreateCoordinateConstraint
    CreateScrewJoint = own_joints.CreateScrewJoint
    CreateCylindricalJoint = own_joints.CreateCylindricalJoint
    CreateUniversalJoint = own_joints.CreateUniversalJoint
    CreatePlanarJoint = own_joints.CreatePlanarJoint
    CreateFixedJoint = own_joints.CreateFixedJoint
    CreateCoupler = couplers.CreateCoupler
    CreateSpline = couplers.CreateSpline

    SolveDynamic = solver.SolveDynamic
    SolveStatic = solver.SolveStatic
    ComputeLinearizedSystem = linear.ComputeLinearizedSystem
    ComputeODE2Eigenvalues = linear.ComputeODE2Eigenvalues
    ComputeSystemDegreeOfFreedom = linear.ComputeSystemDegreeOfFreedom
    PlotSensor = plotting.PlotSensor
    DrawSystemGraph = not_shown("DrawSystemGraph")

    def Assemble(self) -> None:
        """Checks the whole model, and puts it at its start."""
        self.session.assemble()
        _host.current.assembled(self)

    AssembleInitializeSystemCoordinates = Assemble

    def AssembleCoordinates(self) -> None:
        """Takes in the edits so far. Unlike Assemble, it keeps the state where it can."""
        self.session.current()

    AssembleLTGLists = AssembleSystemInitialize = AssembleCoordinates

    @property
    def systemIsConsistent(self) -> bool:
        return not self.session.needs_assembly

    @systemIsConsistent.setter
    def systemIsConsistent(self, value: bool) -> None:
        """Edits are always taken in, so there is nothing to override."""

    def GetNodeOutput(
        self, nodeNumber: Any, variableType: Any, configuration: Any = _CURRENT
    ) -> Any:
        return self.outputs.read("node", nodeNumber, variableType, configuration)

    def GetObjectOutput(
        self, objectNumber: Any, variableType: Any, configuration: Any = _CURRENT
    ) -> Any:
        return self.outputs.read("object", objectNumber, variableType, configuration)

    def GetObjectOutputBody(
        self,
        objectNumber: Any,
        variableType: Any,
        localPosition: Any = (0.0, 0.0, 0.0),
        configuration: Any = _CURRENT,
    ) -> Any:
        return self.outputs.read("object", objectNumber, variableType, configuration, localPosition)

    def GetMarkerOutput(
        self, markerNumber: Any, variableType: Any, configuration: Any = _CURRENT
    ) -> Any:
        return self.outputs.read("marker", markerNumber, variableType, configuration)

    def GetLoadValues(self, loadNumber: Any) -> Any:
        """With its user function, in its own axes, and without the static load factor."""
        return self.outputs.read("load", loadNumber, _NONE, _CURRENT)

    def GetSensorValues(self, sensorNumber: Any, configuration: Any = _CURRENT) -> Any:
        return self.outputs.read("sensor", sensorNumber, _NONE, configuration)

    def GetSensorStoredData(self, sensorNumber: Any) -> Array:
        """The rows of the last solve: the time, and then the sensor's values."""
        sensor = self.session.store.at("sensor", sensorNumber)
        if not sensor.values["storeInternal"]:
            raise ModelError(f"{sensor.name}: it stores no data. Give it storeInternal=True.")
        return self.recorders[sensor].rows() if sensor in self.recorders else np.zeros((0, 0))

    def GetNodeODE2Index(self, nodeNumber: Any) -> int:
        return _first(self.systemData.GetNodeLTGODE2(nodeNumber), nodeNumber, "ODE2")

    def GetNodeODE1Index(self, nodeNumber: Any) -> int:
        return _first(self.systemData.GetNodeLTGODE1(nodeNumber), nodeNumber, "ODE1")

    def GetNodeAEIndex(self, nodeNumber: Any) -> int:
        return _first(self.systemData.GetNodeLTGAE(nodeNumber), nodeNumber, "algebraic")

    def SetPreStepUserFunction(self, value: Any) -> None:
        """`f(mbs, t)` is called before each step, with its end time. It returns True to go on."""
        self.steps.set(steps.BEFORE, value)

    def SetPostStepUserFunction(self, value: Any) -> None:
        """`f(mbs, t)` is called after each step. It returns True to go on."""
        self.steps.set(steps.AFTER, value)

    def GetPreStepUserFunction(self, asDict: bool = False) -> Any:
        return self.steps.functions.get(steps.BEFORE) or 0

    def GetPostStepUserFunction(self, asDict: bool = False) -> Any:
        return self.steps.functions.get(steps.AFTER) or 0

    def SetPostNewtonUserFunction(self, value: Any) -> None:
        if value:
            raise NotSupportedError(
                "A function within Newton's iteration", "Use a pre-step or a post-step function."
            )

    SetPreNewtonResidualUserFunction = SetSystemJacobianUserFunction = SetPostNewtonUserFunction

    def GetPostNewtonUserFunction(self, asDict: bool = False) -> int:
        return 0

    GetPreNewtonResidualUserFunction = GetSystemJacobianUserFunction = GetPostNewtonUserFunction

    def NumberOfGeneralContacts(self) -> int:
        return 0

    def GetAvailableFactoryItems(self) -> dict[str, list[str]]:
        types: dict[str, list[str]] = {}
        for kind in exudyn_kinds().values():
            types.setdefault(kind.list_name.capitalize(), []).append(kind.type_name)
        return types

    def SetParameter(self, name: str, value: float | str) -> None:
        """A named number or expression, which other expressions may use."""
        self.session.set_parameter(name, value if isinstance(value, str) else repr(float(value)))

    def GetParameter(self, name: str) -> float:
        parameters = self.session.parameters()
        if name not in parameters:
            known = ", ".join(parameters) or "none"
            raise ModelError(f"The model has no parameter '{name}'. It has: {known}.")
        return parameters[name]

    def SetSetting(self, name: str, value: Any) -> None:
        """One of the model's own settings, by its name in files. None gives it its default."""
        self.session.configure({name: value})

    def SetDescription(self, text: str) -> None:
        """What the inspector says about the model."""
        self.session.draft.edit.set_description(text)

    def GetSimulationSettings(self) -> SimulationSettings:
        """Those of the model's file, or of the last solve."""
        values = _all_settings(self.session.draft.edit.result(), "solver")
        values["timeIntegration.simulateInRealtime"] = False  # The model's own is for the window.
        return settings_from(values)

    def Save(self, path: str | os.PathLike[str]) -> None:
        """Writes a .pivotry file, with the settings of the last solve and the functions' source."""
        self.GetModel().save(os.fspath(path))

    def GetDictionary(self) -> Values:
        """The items, functions and variables, without results. Copying and pickling use it."""
        lists = {name + "List": self.items.dictionaries(name) for name in LISTS}
        return lists | {
            "userFunctions": dict(self.steps.functions),
            "parameters": self.session.draft.edit.result().parameters(),
            "variables": dict(self.variables),
        }

    def SetDictionary(self, systemDict: Values) -> None:
        self.Reset()
        for name, value in systemDict.get("parameters", {}).items():
            self.SetParameter(name, value)
        for name in LISTS:
            for item in systemDict.get(name + "List", []):
                self.items.add(name, item)
        for setting, function in systemDict.get("userFunctions", {}).items():
            self.steps.set(setting, function)
        self.variables.update(systemDict.get("variables", {}))

    def __reduce__(self) -> tuple[Any, ...]:
        return MainSystem, (), self.GetDictionary()

    __setstate__ = SetDictionary

    def GetModel(self) -> _pivotry.Model:
        return storage.export(self)

    def SetModel(self, model: _pivotry.Model, snapshot: _pivotry.Snapshot | None = None) -> None:
        """Takes the model's items and view, and stands at the snapshot's instant."""
        storage.follow(self, model)
        view = _all_settings(model, "view") | _all_settings(model, "camera")
        self.GetSystemContainer().visualizationSettings = view_from(view)
        self.session.shown = snapshot

    def GetSnapshot(self) -> _pivotry.Snapshot:
        return self.session.snapshot()

    def GetSystemContainer(self) -> SystemContainer:
        if self._container is None:
            from pivotry._system.container import SystemContainer  # It imports this module.

            SystemContainer().AppendSystem(self)
        assert self._container is not None
        return self._container

    def SolutionViewer(
        self,
        solution: Any = None,
        rowIncrement: int = 1,
        timeout: float = 0.04,
        runOnStart: bool = True,
        *looks: Any,
        **more_looks: Any,
    ) -> None:
        """Replays the last solve, or what LoadSolutionFile gave, and waits until that is left."""
        if solution is not None and _host.current.keeps_frames:
            self.solutionFrames = frames_of(self, solution)
        options = {"rowIncrement": rowIncrement, "timeout": timeout, "runOnStart": runOnStart}
        if not special.userInterface.suppressSolutionViewer:
            _host.current.view_solution(self, **options)

    def WaitForUserToContinue(
        self, printMessage: bool = True, deprecationWarning: bool = True
    ) -> None:
        self.GetSystemContainer().renderer.DoIdleTasks()

    def SendRedrawSignal(self) -> None:
        self.GetSystemContainer().renderer.SendRedrawSignal()

    def ActivateRendering(self, flag: bool = True) -> None:
        """The window shows the system that was last in use."""

    def GetRenderEngineStopFlag(self) -> bool:
        return self.GetSystemContainer().renderer.is_stop_requested

    def SetRenderEngineStopFlag(self, stopFlag: bool) -> None:
        self.GetSystemContainer().renderer.is_stop_requested = stopFlag

    def __repr__(self) -> str:
        lists = self.session.store.lists.items()
        return f"<MainSystem: {', '.join(f'{len(items)} {name}s' for name, items in lists)}>"


for _name in _LACKING.split():
    setattr(MainSystem, _name, unsupported(_name))


def _first(indices: list[int], node: Any, what: str) -> int:
    if not indices:
        raise ModelError(f"The node {node} has no {what} coordinates.")
    return indices[0]


def _all_settings(model: _pivotry.Model, group: str) -> Values:
    rows = [row for row in _pivotry.settings_table(group) if row.kind != "function"]
    changed = model.settings(group)
    return {row.name: changed.get(row.name, row.default) for row in rows}
