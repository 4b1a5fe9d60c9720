#pragma once

#include <array>

#include "engine/core/color.h"
#include "engine/model/model.h"

// The settings as plain values. Their tables, in settings.cpp, say what each one means.

namespace pivotry {

const ParameterTable& settingsTable(SettingsGroup group);

/// The explicit ones come last. Those after Dormand-Prince have no estimate of their error.
enum class Method {
  Automatic,
  GeneralizedAlpha,
  Trapezoidal,
  DormandPrince,
  ExplicitEuler,
  ExplicitMidpoint,
  RungeKutta3,
  RungeKutta4
};

struct NewtonSettings {
  double relativeTolerance = 0;
  double absoluteTolerance = 0;
  int maxIterations = 0;
};

struct StaticSettings {
  int numberOfLoadSteps = 0;
  double loadStepStart = 0;
  double loadStepDuration = 0;
  bool useLoadFactor = false;
  bool loadStepGeometric = false;
  double loadStepGeometricRange = 0;
  bool adaptiveStep = false;
  bool findStable = false;
  double tolerance = 0;
  int maxIterations = 0;
};

struct SolverSettings {
  double endTime = 0;
  bool runUntilStopped = false;
  bool simulateInRealtime = false;
  double realtimeFactor = 0;
  Method method = Method::Automatic;
  double stepSize = 0;  ///< `automatic` asks for error control.
  double relativeTolerance = 0;
  double absoluteTolerance = 0;
  double maximumStepSize = 0;
  double spectralRadius = 0;
  NewtonSettings newton;
  double sensorsWritePeriod = 0;
  bool writeAllOutputs = false;
  std::size_t recordingBytes = 0;
  FunctionPointer preStep;  ///< These two may be null.
  FunctionPointer postStep;
  StaticSettings statics;
  int numberOfModes = 0;
  int threadCount = 0;

  bool controlsError() const { return stepSize == automatic; }
  bool isAlwaysExplicit() const { return method >= Method::DormandPrince; }
};

struct LoadDrawing {
  bool show = false;
  bool fixedLoadSize = false;
  double size = 0;  ///< defaultSize, with "auto" worked out.
  double loadSizeFactor = 0;
  bool drawSimplified = false;
  double radius = 0;
  Color color;
  bool showNumbers = false;
  bool drawWithUserFunction = false;
  bool drawAppliedValue = false;
};

struct ForceDrawing {
  bool showReactions = false;
  bool showSprings = false;
  bool showMotors = false;
  bool showVelocities = false;
  ItemId freeBody;
  double forceScale = 0;  ///< These three may be `automatic`.
  double torqueScale = 0;
  double velocityScale = 0;
  bool showLabels = false;
  bool showKey = false;

  /// Loads are then drawn among them, to the same scale, and not by the rules of LoadDrawing.
  bool showsForces() const { return showReactions || showSprings || showMotors || freeBody; }
};

struct TraceDrawing {
  bool showsAll = false;
  bool showsFuture = false;
  double timeSpan = 0;
};

struct BeamDrawing {
  enum class Quantity { None, AxialForce, ShearForce, BendingMoment, Torsion, Stress };

  Quantity colorBy = Quantity::None;
  double colorLimit = 0;  ///< It may be `automatic`.
  bool showLegend = false;
  double deflectionScale = 1;
};

struct ViewSettings {
  LoadDrawing loads;
  ForceDrawing forces;
  TraceDrawing traces;
  BeamDrawing beams;
  bool showBodies = false;
  double bodyOpacity = 0;
  bool showGhost = false;
  bool isPrintStyle = false;  ///< The background, the grid and the shadows already suit it.
  ItemId followedBody;
  bool showConnectors = false;
  double connectorSize = 0;
  bool showMarkers = false;
  double markerSize = 0;
  bool showGrid = false;
  double gridHeight = 0;
  double gridSpacing = 0;
  int upAxis = 0;  ///< 1 for y, 2 for z.
  bool showAxes = false;
  int axesTiling = 0;
  Color backgroundTop;
  Color backgroundBottom;
  double textSize = 0;
  bool showOverlay = false;
  bool useMultiThreadedRendering = false;
  double sceneSize = 0;
  double lineWidth = 0;
  bool shadows = false;
  bool edges = false;
  bool antialiasing = false;
};

struct CameraSettings {
  std::array<double, 3> target{};
  double distance = 0;  ///< `automatic` fits the model.
  double azimuth = 0;
  double elevation = 0;
  bool isOrthographic = false;
};

/// The settings that store this camera in a model.
Assignments toAssignments(const CameraSettings& camera);

struct Settings {
  SolverSettings solver;
  ViewSettings view;
  CameraSettings camera;
};

/// The settings that hold the name of a body. They follow when it is renamed or deleted.
inline constexpr std::array settingsThatNameBodies = {"forces.freeBody", "general.followBody"};

/// Throws InputError.
Settings resolveSettings(const Model& model);

}  // namespace pivotry
