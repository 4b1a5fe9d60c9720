#include <algorithm>
#include <numbers>

#include <fmt/core.h>

#include "engine/core/diagnostic.h"
#include "engine/core/text.h"
#include "engine/model/settings_groups.h"

namespace pivotry {
namespace {

using P = Parameter;

ParameterTable loadDrawingTable() {
  return {
      P::flag("loads.show", true, "Draw loads as arrows."),
      P::flag("loads.fixedLoadSize", true, "Give all arrows one length, whatever their size.")
          .labelled("Fixed length"),
      P::number("loads.defaultSize", "m", 0.2, "That length. Auto is a fifth of the scene size.")
          .positive()
          .orAutomatic()
          .labelled("Length")
          .onlyIf("loads.fixedLoadSize", true),
      P::number("loads.loadSizeFactor", "", 0.1, "Metres of arrow for each unit of load.")
          .positive()
          .labelled("Length per unit")
          .onlyIf("loads.fixedLoadSize", false),
      P::flag("loads.drawSimplified", true, "Draw arrows as lines. Otherwise they are solid.")
          .labelled("Draw as lines"),
      P::number("loads.defaultRadius", "m", 0.005,
                "The shaft's radius. The head is 7.5 times as long, and 2.5 times as wide.")
          .positive()
          .labelled("Radius"),
      P::color("loads.defaultColor", {0.7, 0.1, 0.1, 1}, "The colour of arrows.")
          .labelled("Colour"),
      P::flag("loads.showNumbers", false, "Write L and the load's index at each tip."),
      P::flag("loads.drawWithUserFunction", true,
              "Draw the value of a load's function. Otherwise draw its stored value.")
          .labelled("Use functions"),
      P::flag("loads.drawAppliedValue", true, "Draw what the solver applied at that instant.")
          .labelled("Applied value"),
  };
}

Parameter arrowScale(std::string name, const std::string& unit) {
  return P::number(std::move(name), "", automatic,
                   "Metres of arrow for each " + unit + ". Auto suits the largest in the run.")
      .positive()
      .orAutomatic();
}

ParameterTable forceDrawingTable() {
  return {
      P::flag("forces.reactions", false, "Draw what each joint applies to its second body.")
          .labelled("Joint reactions"),
      P::flag("forces.springs", false, "Draw what each spring applies, at both ends."),
      P::flag("forces.motors", false, "Draw what each motor applies to its second body."),
      P::flag("forces.velocities", false, "Draw the velocity of each centre of mass."),
      P::text("forces.freeBody", "none",
              "The name of a body. It is drawn alone, with every force and torque on it."),
      arrowScale("forces.forceScale", "N"),
      arrowScale("forces.torqueScale", "N*m"),
      arrowScale("forces.velocityScale", "m/s"),
      P::flag("forces.labels", true, "Write the name, the value and the unit at each arrow."),
      P::flag("forces.key", true, "Explain the colours and the scales in a corner."),
      P::flag("sensors.traces.showPositionTrace", false,
              "Draw the path of every position sensor, and not only of those that ask for it.")
          .labelled("All sensors"),
      P::flag("sensors.traces.showFuture", false,
              "In replay, also draw where the point went after the instant on show.")
          .labelled("Path ahead"),
      P::number("sensors.traces.timeSpan", "s", 0, "How far a trace reaches back. 0 is no limit.")
          .atLeast(0),
  };
}

// In the order of BeamDrawing::Quantity.
const std::vector<std::string>& beamQuantities() {
  static const std::vector<std::string> names = {"none",          "axialForce", "shearForce",
                                                 "bendingMoment", "torsion",    "stress"};
  return names;
}

ParameterTable beamDrawingTable() {
  return {
      P::choice("beams.colorBy", beamQuantities(),
                "What the colours of beams and cables show. Stress needs a section and a material.")
          .labelled("Colour by"),
      P::number("beams.colorLimit", "", automatic,
                "The value at the end of the colour scale, in SI. Auto suits the largest.")
          .positive()
          .orAutomatic()
          .labelled("Colour limit"),
      P::flag("beams.legend", true, "Explain those colours at the side."),
      P::number("beams.deflectionScale", "", 1,
                "How many times as large the deflection of beams is drawn.")
          .atLeast(1)
          .labelled("Magnify deflection"),
  };
}

ParameterTable sceneTable() {
  return {
      P::flag("bodies.show", true, "Draw bodies."),
      P::number("bodies.opacity", "", 1, "Below 1, all bodies are seen through.").between(0, 1),
      P::flag("bodies.showGhost", true, "Draw the earlier run faintly, after going back in time.")
          .labelled("Earlier run"),
      P::flag("connectors.show", true, "Draw joints and springs."),
      P::number("connectors.defaultSize", "m", automatic,
                "The size of joints and springs. Auto follows the scene size.")
          .positive()
          .orAutomatic()
          .labelled("Size"),
      P::flag("markers.show", true, "Draw markers."),
      P::number("markers.defaultSize", "m", automatic,
                "The size of markers. Auto follows the scene size.")
          .positive()
          .orAutomatic()
          .labelled("Size"),
      P::flag("grid.show", true, "Draw the ground grid."),
      P::number("grid.height", "m", 0, "Where the grid lies along the up axis."),
      P::number("grid.spacing", "m", automatic,
                "The distance between grid lines. Auto follows the zoom.")
          .positive()
          .orAutomatic(),
      P::choice("general.style", {"studio", "print"},
                "Print has pale bodies with dark edges on white, and no grid or shadows."),
      P::text("general.followBody", "none", "The name of a body that the camera moves along with.")
          .labelled("Follow"),
      P::choice("general.upAxis", {"y", "z"}, "The axis that points up in the view."),
      P::flag("general.drawCoordinateSystem", true, "Draw the world's axes in the corner.")
          .labelled("Show axes"),
      P::integer("general.axesTiling", 12, "Segments around a solid arrow and around the axes.")
          .between(3, 1000)
          .labelled("Arrow segments"),
      P::color("general.backgroundColor", {0.86, 0.89, 0.93, 1},
               "The background at the top. It is always opaque.")
          .labelled("Background top"),
      P::color("general.backgroundColorBottom", {0.98, 0.98, 0.99, 1},
               "The background, at the bottom.")
          .labelled("Background bottom"),
      P::number("general.textSize", "", 15, "The height of text in the picture, in pixels.")
          .between(6, 100),
      P::flag("general.showComputationInfo", true,
              "In the window, show the time, the speed and the arrow toggles.")
          .labelled("Show overlay"),
      P::flag("general.useMultiThreadedRendering", true,
              "Draw on a thread of its own. Otherwise the window's thread draws.")
          .labelled("Render thread"),
      P::number("openGL.lineWidth", "", 2, "The width of lines, in pixels.").between(1, 10),
      P::flag("openGL.shadows", true, "Cast soft shadows on the grid and on other bodies."),
      P::flag("openGL.edges", true, "Draw the edges and outlines of solids."),
      P::flag("openGL.antialiasing", true,
              "Smooth edges. Moving frames go without when it would make them slow."),
      P::number("openGL.advanced.initialMaxSceneSize", "m", 1,
                "The rough size of the scene, which automatic sizes follow.")
          .positive()
          .labelled("Scene size"),
  };
}

ItemId bodyNamedBy(std::string_view setting, const ResolvedRecord& values, const Model& model) {
  const std::string& name = values.text(setting);
  if (name.empty()) {
    return {};
  }
  const Item* item = model.find(name);
  if (item != nullptr && item->type->category == Category::Body) {
    return item->id;
  }
  std::vector<std::string> names;
  for (const Item* body : model.items(Category::Body)) {
    names.push_back(body->name);
  }
  throw InputError(fmt::format("{} is {}, but must be the name of a body. {}", setting, quote(name),
                               suggest(name, names, "Name one, or leave it empty.")));
}

ForceDrawing readForces(const ResolvedRecord& values, const Model& model) {
  return {.showReactions = values.flag("forces.reactions"),
          .showSprings = values.flag("forces.springs"),
          .showMotors = values.flag("forces.motors"),
          .showVelocities = values.flag("forces.velocities"),
          .freeBody = bodyNamedBy("forces.freeBody", values, model),
          .forceScale = values.number("forces.forceScale"),
          .torqueScale = values.number("forces.torqueScale"),
          .velocityScale = values.number("forces.velocityScale"),
          .showLabels = values.flag("forces.labels"),
          .showKey = values.flag("forces.key")};
}

BeamDrawing readBeams(const ResolvedRecord& values) {
  const std::vector<std::string>& names = beamQuantities();
  const auto quantity = std::ranges::find(names, values.choice("beams.colorBy")) - names.begin();
  return {.colorBy = static_cast<BeamDrawing::Quantity>(quantity),
          .colorLimit = values.number("beams.colorLimit"),
          .showLegend = values.flag("beams.legend"),
          .deflectionScale = values.number("beams.deflectionScale")};
}

}  // namespace

ParameterTable viewSettingsTable() {
  return loadDrawingTable() + forceDrawingTable() + beamDrawingTable() + sceneTable();
}

ViewSettings readViewSettings(const ResolvedRecord& values, const Model& model) {
  constexpr Color white{1, 1, 1, 1};
  const bool isPrint = values.choice("general.style") == "print";
  const double sceneSize = values.number("openGL.advanced.initialMaxSceneSize");
  const auto sizeOrShare = [&](std::string_view name, double shareOfScene) {
    const double size = values.number(name);
    return size == automatic ? shareOfScene * sceneSize : size;
  };
  return {
      .loads = {.show = values.flag("loads.show"),
                .fixedLoadSize = values.flag("loads.fixedLoadSize"),
                .size = sizeOrShare("loads.defaultSize", 0.2),
                .loadSizeFactor = values.number("loads.loadSizeFactor"),
                .drawSimplified = values.flag("loads.drawSimplified"),
                .radius = values.number("loads.defaultRadius"),
                .color = values.color("loads.defaultColor"),
                .showNumbers = values.flag("loads.showNumbers"),
                .drawWithUserFunction = values.flag("loads.drawWithUserFunction"),
                .drawAppliedValue = values.flag("loads.drawAppliedValue")},
      .forces = readForces(values, model),
      .traces = {.showsAll = values.flag("sensors.traces.showPositionTrace"),
                 .showsFuture = values.flag("sensors.traces.showFuture"),
                 .timeSpan = values.number("sensors.traces.timeSpan")},
      .beams = readBeams(values),
      .showBodies = values.flag("bodies.show"),
      .bodyOpacity = values.number("bodies.opacity"),
      .showGhost = values.flag("bodies.showGhost"),
      .isPrintStyle = isPrint,
      .followedBody = bodyNamedBy("general.followBody", values, model),
      .showConnectors = values.flag("connectors.show"),
      .connectorSize = sizeOrShare("connectors.defaultSize", 0.05),
      .showMarkers = values.flag("markers.show"),
      .markerSize = sizeOrShare("markers.defaultSize", 0.02),
      .showGrid = values.flag("grid.show") && !isPrint,
      .gridHeight = values.number("grid.height"),
      .gridSpacing = values.number("grid.spacing"),
      .upAxis = values.choice("general.upAxis") == "y" ? 1 : 2,
      .showAxes = values.flag("general.drawCoordinateSystem"),
      .axesTiling = values.integer("general.axesTiling"),
      .backgroundTop = isPrint ? white : values.color("general.backgroundColor"),
      .backgroundBottom = isPrint ? white : values.color("general.backgroundColorBottom"),
      .textSize = values.number("general.textSize"),
      .showOverlay = values.flag("general.showComputationInfo"),
      .useMultiThreadedRendering = values.flag("general.useMultiThreadedRendering"),
      .sceneSize = sceneSize,
      .lineWidth = values.number("openGL.lineWidth"),
      .shadows = values.flag("openGL.shadows") && !isPrint,
      .edges = values.flag("openGL.edges"),
      .antialiasing = values.flag("openGL.antialiasing"),
  };
}

ParameterTable cameraSettingsTable() {
  constexpr double rightAngle = std::numbers::pi / 2;
  return {
      P::vector("camera.target", "m", {0, 0, 0}, "The point at the middle of the picture."),
      P::number("camera.distance", "m", automatic,
                "The distance to the target. Auto fits the model, and chooses the target too.")
          .positive()
          .orAutomatic(),
      P::number("camera.azimuth", "rad", 0.5, "The turn about the up axis, from the front."),
      P::number("camera.elevation", "rad", 0.3, "The angle above the horizon.")
          .between(-rightAngle, rightAngle),
      P::choice("camera.projection", {"perspective", "orthographic"}, "The projection."),
  };
}

CameraSettings readCameraSettings(const ResolvedRecord& values) {
  const ResolvedRecord::Numbers target = values.numbers("camera.target");
  return {.target = {target[0], target[1], target[2]},
          .distance = values.number("camera.distance"),
          .azimuth = values.number("camera.azimuth"),
          .elevation = values.number("camera.elevation"),
          .isOrthographic = values.choice("camera.projection") == "orthographic"};
}

Assignments toAssignments(const CameraSettings& camera) {
  return {{"camera.target", {camera.target[0], camera.target[1], camera.target[2]}},
          {"camera.distance", camera.distance},
          {"camera.azimuth", camera.azimuth},
          {"camera.elevation", camera.elevation},
          {"camera.projection", camera.isOrthographic ? "orthographic" : "perspective"}};
}

}  // namespace pivotry
