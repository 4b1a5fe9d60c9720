"""Exudyn's calls for the items of each list."""

from typing import Any

from pivotry._system.entry import Values
from pivotry._system.item_calls import ItemCalls
from pivotry.enums import ItemIndex, LoadIndex, MarkerIndex, NodeIndex, ObjectIndex, SensorIndex


class ItemsApi:
    """An item is given as an instance of its class, or as a dictionary.

    Deleting one moves the later ones up, and renumbers what refers to them.
    """

    items: ItemCalls

    def AddNode(self, pyObject: Any) -> NodeIndex:
        return self.items.add("node", pyObject)

    def AddObject(self, pyObject: Any) -> ObjectIndex:
        return self.items.add("object", pyObject)

    def AddMarker(self, pyObject: Any) -> MarkerIndex:
        return self.items.add("marker", pyObject)

    def AddLoad(self, pyObject: Any) -> LoadIndex:
        return self.items.add("load", pyObject)

    def AddSensor(self, pyObject: Any) -> SensorIndex:
        return self.items.add("sensor", pyObject)

    def AddShape(self, pyObject: Any) -> ItemIndex:
        """Adds one of the shapes of `pivotry.items`."""
        return self.items.add("shape", pyObject)

    def GetNodeNumber(self, nodeName: str) -> NodeIndex:
        return self.items.number_of("node", nodeName)

    def GetObjectNumber(self, objectName: str) -> ObjectIndex:
        return self.items.number_of("object", objectName)

    def GetMarkerNumber(self, markerName: str) -> MarkerIndex:
        return self.items.number_of("marker", markerName)

    def GetLoadNumber(self, loadName: str) -> LoadIndex:
        return self.items.number_of("load", loadName)

    def GetSensorNumber(self, sensorName: str) -> SensorIndex:
        return self.items.number_of("sensor", sensorName)

    def GetShapeNumber(self, shapeName: str) -> ItemIndex:
        return self.items.number_of("shape", shapeName)

    def GetNode(self, nodeNumber: Any) -> Values:
        return self.items.dictionary("node", nodeNumber)

    def GetObject(self, objectNumber: Any, addGraphicsData: bool = False) -> Values:
        return self.items.dictionary("object", objectNumber, addGraphicsData)

    def GetMarker(self, markerNumber: Any) -> Values:
        return self.items.dictionary("marker", markerNumber)

    def GetLoad(self, loadNumber: Any) -> Values:
        return self.items.dictionary("load", loadNumber)

    def GetSensor(self, sensorNumber: Any) -> Values:
        return self.items.dictionary("sensor", sensorNumber)

    def GetShape(self, shapeNumber: Any) -> Values:
        return self.items.dictionary("shape", shapeNumber)

    def GetNodeDefaults(self, typeName: str) -> Values:
        return self.items.defaults("node", typeName)

    def GetObjectDefaults(self, typeName: str) -> Values:
        return self.items.defaults("object", typeName)

    def GetMarkerDefaults(self, typeName: str) -> Values:
        return self.items.defaults("marker", typeName)

    def GetLoadDefaults(self, typeName: str) -> Values:
        return self.items.defaults("load", typeName)

    def GetSensorDefaults(self, typeName: str) -> Values:
        return self.items.defaults("sensor", typeName)

    def ModifyNode(self, nodeNumber: Any, nodeDict: Any) -> None:
        self.items.modify("node", nodeNumber, nodeDict)

    def ModifyObject(self, objectNumber: Any, objectDict: Any) -> None:
        self.items.modify("object", objectNumber, objectDict)

    def ModifyMarker(self, markerNumber: Any, markerDict: Any) -> None:
        self.items.modify("marker", markerNumber, markerDict)

    def ModifyLoad(self, loadNumber: Any, loadDict: Any) -> None:
        self.items.modify("load", loadNumber, loadDict)

    def ModifySensor(self, sensorNumber: Any, sensorDict: Any) -> None:
        self.items.modify("sensor", sensorNumber, sensorDict)

    def GetNodeParameter(self, nodeNumber: Any, parameterName: str) -> Any:
        return self.items.get("node", nodeNumber, parameterName)

    def GetObjectParameter(self, objectNumber: Any, parameterName: str) -> Any:
        return self.items.get("object", objectNumber, parameterName)

    def GetMarkerParameter(self, markerNumber: Any, parameterName: str) -> Any:
        return self.items.get("marker", markerNumber, parameterName)

    def GetLoadParameter(self, loadNumber: Any, parameterName: str) -> Any:
        return self.items.get("load", loadNumber, parameterName)

    def GetSensorParameter(self, sensorNumber: Any, parameterName: str) -> Any:
        return self.items.get("sensor", sensorNumber, parameterName)

    def GetShapeParameter(self, shapeNumber: Any, parameterName: str) -> Any:
        return self.items.get("shape", shapeNumber, parameterName)

    def SetNodeParameter(self, nodeNumber: Any, parameterName: str, value: Any) -> None:
        self.items.set("node", nodeNumber, parameterName, value)

    def SetObjectParameter(self, objectNumber: Any, parameterName: str, value: Any) -> None:
        self.items.set("object", objectNumber, parameterName, value)

    def SetMarkerParameter(self, markerNumber: Any, parameterName: str, value: Any) -> None:
        self.items.set("marker", markerNumber, parameterName, value)

    def SetLoadParameter(self, loadNumber: Any, parameterName: str, value: Any) -> None:
        self.items.set("load", loadNumber, parameterName, value)

    def SetSensorParameter(self, sensorNumber: Any, parameterName: str, value: Any) -> None:
        self.items.set("sensor", sensorNumber, parameterName, value)

    def SetShapeParameter(self, shapeNumber: Any, parameterName: str, value: Any) -> None:
        self.items.set("shape", shapeNumber, parameterName, value)

    def DeleteNode(self, nodeNumber: Any, suppressWarnings: bool = False) -> None:
        self.items.delete("node", nodeNumber, False, suppressWarnings)

    def DeleteObject(
        self, objectNumber: Any, deleteDependentItems: bool = True, suppressWarnings: bool = False
    ) -> None:
        """By default its nodes and markers go too."""
        self.items.delete("object", objectNumber, deleteDependentItems, suppressWarnings)

    def DeleteMarker(self, markerNumber: Any, suppressWarnings: bool = False) -> None:
        self.items.delete("marker", markerNumber, False, suppressWarnings)

    def DeleteLoad(
        self, loadNumber: Any, deleteDependentMarkers: bool = True, suppressWarnings: bool = False
    ) -> None:
        self.items.delete("load", loadNumber, deleteDependentMarkers, suppressWarnings)

    def DeleteSensor(self, sensorNumber: Any, suppressWarnings: bool = False) -> None:
        self.items.delete("sensor", sensorNumber, False, suppressWarnings)

    def DeleteShape(self, shapeNumber: Any) -> None:
        self.items.delete("shape", shapeNumber, False, False)
