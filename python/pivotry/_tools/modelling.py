"""Shortcuts for adding markers and sensors, and for picking out items in the view."""

from typing import Any

import numpy as np

from pivotry._arrays import Array, ArrayLike, shaped
from pivotry._rigid.building import reference_pose
from pivotry.enums import ConfigurationType, ItemType, OutputVariableType
from pivotry.errors import ArgumentError


def GetOtherMarker(mbs: Any, bodyNumber: int, existingMarker: int, show: bool = True) -> Any:
    """Adds a marker to the body, at the reference position of another marker."""
    from pivotry.itemInterface import MarkerBodyRigid, VMarkerBodyRigid

    rotation, origin = reference_pose(mbs, bodyNumber)
    position = mbs.GetMarkerOutput(
        existingMarker, OutputVariableType.Position, ConfigurationType.Reference
    )
    marker = MarkerBodyRigid(
        bodyNumber=bodyNumber,
        localPosition=rotation.T @ (position - origin),
        visualization=VMarkerBodyRigid(show=show),
    )
    return mbs.AddMarker(marker)


def _matching_marker(mbs: Any, marker: int, turn: Array, body: int) -> tuple[Any, Array]:
    """A new marker on the body, and the rotation that lines it up with the turned `marker`."""
    frame = mbs.GetMarkerOutput(
        marker, OutputVariableType.RotationMatrix, ConfigurationType.Reference
    )
    rotation, _ = reference_pose(mbs, body)
    return GetOtherMarker(mbs, body, marker), rotation.T @ np.reshape(frame, (3, 3)) @ turn


def GetJointArgs(
    mbs: Any,
    markerNumber0: int | None = None,
    markerNumber1: int | None = None,
    rotationMarker0: ArrayLike = None,
    rotationMarker1: ArrayLike = None,
    bodyNumber0: int | None = None,
    bodyNumber1: int | None = None,
) -> dict[str, Any]:
    """The keywords of a joint between a marker and a body, which gets a marker to match."""
    turn0 = np.eye(3) if rotationMarker0 is None else shaped(rotationMarker0, (3, 3), "A rotation")
    turn1 = np.eye(3) if rotationMarker1 is None else shaped(rotationMarker1, (3, 3), "A rotation")
    side0_is_open = markerNumber0 is None and rotationMarker0 is None and bodyNumber1 is None
    side1_is_open = markerNumber1 is None and rotationMarker1 is None and bodyNumber0 is None
    if side1_is_open and markerNumber0 is not None and bodyNumber1 is not None:
        markerNumber1, turn1 = _matching_marker(mbs, markerNumber0, turn0, bodyNumber1)
    elif side0_is_open and markerNumber1 is not None and bodyNumber0 is not None:
        markerNumber0, turn0 = _matching_marker(mbs, markerNumber1, turn1, bodyNumber0)
    else:
        raise ArgumentError(
            "GetJointArgs takes markerNumber0, bodyNumber1 and perhaps rotationMarker0, "
            "or markerNumber1, bodyNumber0 and perhaps rotationMarker1."
        )
    return {
        "markerNumbers": [markerNumber0, markerNumber1],
        "rotationMarker0": turn0,
        "rotationMarker1": turn1,
    }


def UFsensorRecord(
    mbs: Any, t: float, sensorNumbers: ArrayLike, factors: ArrayLike, configuration: Any
) -> Array:
    """The user function of `AddSensorRecorder`. The first factor is the period."""
    values = np.atleast_1d(mbs.GetSensorValues(sensorNumbers[0], configuration))
    record = mbs.variables[f"sensorRecord{int(sensorNumbers[0])}"]
    row = round(t / factors[0])
    if row < len(record):
        record[row] = [t, *values]
    return values


def AddSensorRecorder(
    mbs: Any,
    sensorNumber: int,
    endTime: float,
    sensorsWritePeriod: float,
    sensorOutputSize: int = 3,
) -> Any:
    """Records sensor N in mbs.variables["sensorRecordN"]. `storeInternal=True` is simpler."""
    from pivotry.itemInterface import SensorUserFunction

    rows = round(endTime / sensorsWritePeriod) + 1
    mbs.variables[f"sensorRecord{int(sensorNumber)}"] = np.zeros((rows, 1 + sensorOutputSize))
    recorder = SensorUserFunction(
        sensorNumbers=[sensorNumber],
        factors=[sensorsWritePeriod],
        writeToFile=False,
        storeInternal=True,
        sensorUserFunction=UFsensorRecord,
    )
    return mbs.AddSensor(recorder)


def ShowOnlyObjects(mbs: Any, objectNumbers: ArrayLike = (), showOthers: bool = False) -> None:
    """Hides all other objects. Without any numbers, it shows them all."""
    chosen = set(np.atleast_1d(objectNumbers).tolist())
    for number in range(mbs.systemData.NumberOfObjects()):
        mbs.SetObjectParameter(number, "Vshow", showOthers or not chosen or number in chosen)
    mbs.SendRedrawSignal()


def HighlightItem(
    SC: Any,
    mbs: Any,
    itemNumber: int,
    itemType: ItemType = ItemType.Object,
    showNumbers: bool = True,
) -> None:
    """Names an item in the view's highlight settings. The number -1 names none."""
    settings = SC.visualizationSettings
    settings.interactive.highlightItemIndex = int(itemNumber)
    settings.interactive.highlightItemType = itemType
    groups = {
        ItemType.Node: [settings.nodes],
        ItemType.Object: [settings.bodies, settings.connectors],
        ItemType.Marker: [settings.markers],
        ItemType.Load: [settings.loads],
        ItemType.Sensor: [settings.sensors],
    }
    for group in groups.get(itemType, []):
        group.showNumbers = showNumbers and itemNumber != -1
    mbs.SendRedrawSignal()
