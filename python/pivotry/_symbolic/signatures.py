"""The arguments after mbs, and the result, of the user functions that can be traced."""

import dataclasses
from typing import Any

from pivotry.enums import LoadIndex, ObjectIndex
from pivotry.errors import ArgumentError, NotSupportedError

Shape = tuple[int, ...]  # That of a number is ().


@dataclasses.dataclass(frozen=True)
class Signature:
    arguments: tuple[Shape, ...]
    result: Shape
    returns_flag: bool = False


_NUMBER: Shape = ()
_TIME_AND_ITEM = (_NUMBER, _NUMBER)
_VECTOR_LOAD = {"loadVectorUserFunction": Signature((_NUMBER, (3,)), (3,))}
_SCALAR_SPRING = Signature(_TIME_AND_ITEM + 5 * (_NUMBER,), _NUMBER)
_SECTION = Signature(_TIME_AND_ITEM + 9 * (_NUMBER,), _NUMBER)
_OFFSET = Signature((*_TIME_AND_ITEM, _NUMBER), _NUMBER)
_JOINT_OFFSET = Signature((*_TIME_AND_ITEM, (6,)), (6,))
_STEP = Signature((_NUMBER,), _NUMBER, returns_flag=True)

_SIGNATURES: dict[str, dict[str, Signature]] = {
    "MainSystem": {"preStepUserFunction": _STEP, "postStepUserFunction": _STEP},
    "LoadForceVector": _VECTOR_LOAD,
    "LoadTorqueVector": _VECTOR_LOAD,
    "LoadMassProportional": _VECTOR_LOAD,
    "LoadCoordinate": {"loadUserFunction": Signature((_NUMBER, _NUMBER), _NUMBER)},
    "ObjectANCFCable2D": {
        "axialForceUserFunction": _SECTION,
        "bendingMomentUserFunction": _SECTION,
    },
    "ObjectConnectorSpringDamper": {"springForceUserFunction": _SCALAR_SPRING},
    "ObjectConnectorCoordinateSpringDamper": {"springForceUserFunction": _SCALAR_SPRING},
    "ObjectConnectorCoordinateSpringDamperExt": {
        "springForceUserFunction": Signature(_TIME_AND_ITEM + 11 * (_NUMBER,), _NUMBER)
    },
    "ObjectConnectorLinearSpringDamper": {"springForceUserFunction": _SCALAR_SPRING},
    "ObjectConnectorTorsionalSpringDamper": {"springTorqueUserFunction": _SCALAR_SPRING},
    "ObjectConnectorCartesianSpringDamper": {
        "springForceUserFunction": Signature(_TIME_AND_ITEM + 5 * ((3,),), (3,))
    },
    "ObjectConnectorRigidBodySpringDamper": {
        "springForceTorqueUserFunction": Signature(
            (*_TIME_AND_ITEM, (3,), (3,), (3,), (3,), (6, 6), (6, 6), (3, 3), (3, 3), (6,)), (6,)
        )
    },
    "ObjectConnectorCoordinate": {"offsetUserFunction": _OFFSET, "offsetUserFunction_t": _OFFSET},
    "ObjectJointGeneric": {
        "offsetUserFunction": _JOINT_OFFSET,
        "offsetUserFunction_t": _JOINT_OFFSET,
    },
}


def signature_of(mbs: Any, function_name: str, index: Any, type_name: str | None) -> Signature:
    if index is not None:
        type_name = _type_of_item(mbs, index)
    elif not type_name:
        raise ArgumentError("A symbolic user function needs an itemIndex or an itemTypeName.")
    if type_name not in _SIGNATURES:
        raise NotSupportedError(
            f"A symbolic user function for {type_name}",
            f"These types may have one: {', '.join(_SIGNATURES)}.",
        )
    functions = _SIGNATURES[type_name]
    if function_name not in functions:
        raise ArgumentError(
            f"{type_name} has no symbolic {function_name}. It has {' and '.join(functions)}."
        )
    return functions[function_name]


def _type_of_item(mbs: Any, index: Any) -> str:
    if index == -1:
        return "MainSystem"
    if isinstance(index, LoadIndex):
        return f"Load{mbs.GetLoad(index)['loadType']}"
    if isinstance(index, ObjectIndex):
        return f"Object{mbs.GetObject(index)['objectType']}"
    raise ArgumentError(
        f"itemIndex must be a LoadIndex, an ObjectIndex, or -1 for the system, not {index!r}."
    )
