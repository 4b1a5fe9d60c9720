"""The modules of Exudyn 1.11 and 1.13 that Pivotry lacks, and the names in them."""

from typing import NamedTuple


class MissingModule(NamedTuple):
    """What a star import of the module gives. Each field is a list separated by white space."""

    #: Its own functions and classes, which become placeholders.
    names: str = ""
    #: Its functions that only display something, which warn and do nothing.
    displays: str = ""
    #: Names from `utilities` that it passes on. These work.
    utilities: str = ""
    #: Modules whose names it passes on whole.
    includes: str = ""


MODULES = {
    "artificialIntelligence": MissingModule(
        names="OpenAIGymInterfaceEnv",
        utilities="np exu",
    ),
    "demos": MissingModule(
        names="Demo1 Demo2 DemoInfo DemoSolutionFile",
        utilities="exudyn",
    ),
    "FEM": MissingModule(
        names="""
            AddEntryToCompressedRowSparseArray CMSObjectComputeNorm CSRtoRowsAndColumns
            CSRtoScipySparseCSR CheckForSciPyAndError CheckForSciPyAndWarn CheckForSciPyMatrix
            CompressedRowSparseToDenseMatrix ConvertDenseToCompressedRowMatrix ConvertHexToTrigs
            ConvertTetToTrigs CyclicCompareReversed FEMinterface FileNameToMode FiniteElement
            HCBstaticModeSelection KirchhoffMaterial MapSparseMatrixIndices MaterialBaseClass
            ObjectFFRFinterface ObjectFFRFreducedOrderInterface PostProcessingModesFromStorage
            PostProcessingModesToStorage ReadElementsFromAnsysTxt
            ReadMatrixDOFmappingVectorFromAnsysTxt ReadMatrixFromAnsysMMF
            ReadNodalCoordinatesFromAnsysTxt ReadNodesFromAbaqusInp ResortIndicesExudyn2NGvector
            ResortIndicesOfCSRmatrix ResortIndicesOfNGvector ScipySparseCSRtoCSR
            SparseTripletsToScipySparseCSR Tet4 VectorDiadicUnitMatrix3D WarnNumpy2
        """,
        utilities="""
            AngularVelocity2EulerParameters_t ComputeSkewMatrix ComputeTriangleArea Enum
            EulerParameters2GLocal GetRigidBodyNode IsListOrArray IsValidURealInt PlotLineCode
            RigidBodyInertia RotXYZ2GLocal RotXYZ2GLocal_t RotationVector2GLocal RoundMatrix Skew
            StrNodeType2NodeType eii eulerParameters0 exu np
        """,
    ),
    "GUI": MissingModule(
        names="""
            CheckType ConvertString2Value ConvertValue2String GetComboBoxListsDict IsArrayInt
            IsFloat IsVector
        """,
        includes="misc.GUI",
    ),
    "kinematicTree": MissingModule(
        names="""
            CRF CRM Inertia2T66 Inertia66toMassCOMinertia JointTransformMotionSubspace
            JointTransformMotionSubspace66 KinematicTree33 KinematicTree66 MassCOMinertia2T66
            RotationX2T66Inverse RotationY2T66Inverse RotationZ2T66Inverse TranslationX2T66Inverse
            TranslationY2T66Inverse TranslationZ2T66Inverse dictOfJointRotationMatrixAxis
            dictOfJointTransformMotionSubspace66
        """,
        utilities="np",
    ),
    "mainSystemExtensions": MissingModule(
        names="ProcessBodyNodeMarkerLists",
        includes="utilities misc.mainSystemExtensions",
    ),
    "misc": MissingModule(),
    "misc.deprecation": MissingModule(
        names="Deprecated DeprecatedArgument",
    ),
    "misc.docmeta": MissingModule(
        names="docmeta",
    ),
    "misc.extensionRegistry": MissingModule(
        names="extends install",
    ),
    "misc.GUI": MissingModule(
        names="""
            ApplyDialogFontScaling ApplyDialogWindowSettings AskQuitDialog CheckTkFontSystem
            ColumnWidthFractions DialogFontSize DialogRowMetrics DialogScaling EditDictionary
            EditDictionaryWithTypeInfo GetExudynDisplayScaling GetGUIContentScaling
            GetRendererSystemContainer GetTkRootAndNewWindow IsApple MakeProcessDpiAware
            ModelScope RememberWindowGeometry RenderStateCodeLines RestoreWindowGeometry
            ScaledFontSize ShowHelpDialog ShowPythonCommandDialog ShowRightMouseSelectionDialog
            ShowVisualizationSettingsDialog SplitStoredFromChanged StoreDialogPositions
            StoreGeometryString StoreWindowGeometry TkFontSystemHint TkRootExists TkTextHeight
            TkinterEditDictionary TkinterEditDictionaryWithTypeInfo Tooltip
        """,
    ),
    "misc.keyBindings": MissingModule(
        names="KeyBinding RendererHelpText",
    ),
    "misc.mainSystemExtensions": MissingModule(
        names="""
            CheckItemNumbers CreateDistanceSensor CreateDistanceSensorGeometry DrawSystemGraph
            GetMarkersPosRot ItemKind ItemMarker ItemNumbersArgument ItemOutput
            JointPreCheckCalcBodyMarkers JointTypeToAxis MainSystemCreateCartesianSpringDamper
            MainSystemCreateCoordinateConstraint MainSystemCreateDistanceConstraint
            MainSystemCreateFFRFReducedOrderObject MainSystemCreateForce
            MainSystemCreateGenericJoint MainSystemCreateGround MainSystemCreateKinematicTree
            MainSystemCreateLinearSpringDamper MainSystemCreateMassPoint
            MainSystemCreatePrismaticJoint MainSystemCreateRevoluteJoint MainSystemCreateRigidBody
            MainSystemCreateRigidBodySpringDamper MainSystemCreateRollingDisc
            MainSystemCreateRollingDiscPenalty MainSystemCreateSphereQuadContact
            MainSystemCreateSphereSphereContact MainSystemCreateSphereTriangleContact
            MainSystemCreateSphericalJoint MainSystemCreateSpringDamper MainSystemCreateTorque
            MainSystemCreateTorsionalSpringDamper
        """,
    ),
    "misc.overrideSettings": MissingModule(
        names="""
            Applied ApplyConfig ApplyVisualizationSettings Clear DialogGeometry DialogKey FileName
            Ignored Ignoring Load NoteSuppressed PositionIsReachable Print Reload Save Settings
            ShownFileName StorableValue Store StoreDialogGeometry StoreSection
        """,
    ),
    "misc.resultsMonitor": MissingModule(
        displays="StartResultsMonitor",
        names="""
            FindResultsFiles LoadSettings Main MonitorResults ReadResultsFileHeader
            ResultsFileColumns ResultsMonitor SaveSettings SelectResultsFile
        """,
    ),
    "misc.settingsUtilities": MissingModule(
        names="""
            ChangedSettings ChangedSettingsCode CheckType CompiledSettingsClass
            ConvertString2Value ConvertValue2String DefaultSettingsDictionary EnumDisplayName
            EnumFullName FindMatches GetComboBoxListsDict IsArrayInt IsFloat IsVector
            PrintChangedSettings SettingsCodeLines SettingsLeafList SettingsPrefix
            SettingsValueStrings ValueLiteral
        """,
    ),
    "particles": MissingModule(
        names="CreateParticlesInBox",
        utilities="exudyn np",
    ),
    "resultsMonitor": MissingModule(
        includes="misc.resultsMonitor",
    ),
    "robotics": MissingModule(
        includes="robotics.roboticsCore",
    ),
    "robotics.future": MissingModule(
        names="ComputeIK3R ComputeIKPuma560 ComputeIKUR MakeCorkeRobot",
        utilities="""
            HT2rotationMatrix HT2translation HTtranslate RotationMatrix2RotZYZ ScalarMult Skew np
        """,
    ),
    "robotics.mobile": MissingModule(
        names="""
            FunDDiffPoly FunDiffPoly Generatrix2Polynomial GeneratrixRoll
            MecanumWheelVelocity2XYphi MecanumXYphi2WheelVelocities MobileKinematics
            MobileRobot2MBS
        """,
        includes="utilities robotics",
    ),
    "robotics.models": MissingModule(
        names="""
            LinkDict2Robot LinkDictModDHKK2Robot Manipulator3RSimple Manipulator4Rsimple
            ManipulatorPANDA ManipulatorPuma560 ManipulatorUR5
        """,
        utilities="""
            HT0 HT2rotationMatrix HT2translation HTrotateX HTrotateY HTtranslate InverseHT
            RigidBodyInertia Skew exudyn graphics np
        """,
    ),
    "robotics.motion": MissingModule(
        names="""
            BasicProfile BasicProfileLinearAcceleration ProfileConstantAcceleration
            ProfileLinearAccelerationsList ProfilePTP Trajectory
        """,
        utilities="copy exudyn np",
    ),
    "robotics.roboticsCore": MissingModule(
        names="""
            InverseKinematicsNumerical ModDHKK2HT Robot RobotBase RobotLink RobotTool StdDH2HT
            VRobotBase VRobotLink VRobotTool dictJointType2Axis dictJointType2HT
            dictJointType2coordinate6D dictJointTypeText2Exudyn projectAngleToPMPi
        """,
        utilities="copy eii exudyn graphics np",
    ),
    "robotics.rosInterface": MissingModule(
        names="ROSInterface",
    ),
    "robotics.special": MissingModule(
        names="""
            CalculateAllMeasures DynamicManipulability ForceManipulability JointJacobian
            MassMatrix StiffnessManipulability VelocityManipulability
        """,
        utilities="""
            HT2rotationMatrix HT2translation HTtranslate RotationMatrix2RotZYZ ScalarMult Skew
            exudyn np
        """,
    ),
    "robotics.utilities": MissingModule(
        names="AddLidar GetRoboticsToolboxInternalModel GetURDFrobotData LoadURDFrobot",
        utilities="""
            CreateDistanceSensor HT2rotationMatrix HT2translation cos exudyn graphics np sin
        """,
    ),
    "shells": MissingModule(
        names="""
            AddClampToGround AddDistributedClampToEdge AddEdgeSpringDamper AddNodeConstraints
            AddRotationalSpringDamper AddSlopeConformityConstraints AddSphericalJointToGround
            ApplyEdgeLoad ShellMesh SurfaceMap
        """,
        utilities="Normalize eii exu np",
    ),
    "types": MissingModule(
        names="""
            ConnectorsForMarkers ItemInfo ItemNames LoadsForMarker MarkersForObject NodesForObject
            ObjectsForMarker Parameters
        """,
    ),
    "types.items": MissingModule(
        names="items",
    ),
}
