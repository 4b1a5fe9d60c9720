#include "engine/import/urdf/robot_reader.h"

#include <algorithm>
#include <cmath>
#include <map>

#include <fmt/core.h>

#include "engine/core/text.h"
#include "engine/import/urdf/element.h"
#include "engine/items/bodies/inertia_check.h"

namespace pivotry::urdf {
namespace {

// Typed digits may miss a flat or a slender body's inertia by this share of its largest moment.
constexpr double roundedInertiaShare = 1e-4;

// In kg m². Exporters leave such round-off in an inertia that is zero.
constexpr double exportersNoise = 1e-15;

// A limit that is infinite on one side only is put here.
constexpr double furthestLimit = 1e9;

/// By name. One that has only a texture has no colour.
using Materials = std::map<std::string, std::optional<Color>>;

Pose readOrigin(const Element& owner) {
  const Element origin = owner.child("origin");
  origin.expect({"xyz", "rpy", "quat_xyzw"});
  const Vec3 position = origin.vectorOr("xyz", Vec3::Zero());
  if (origin.has("quat_xyzw")) {
    const Quat rotation(origin.numbers("quat_xyzw", {4}).data());
    if (origin.has("rpy") || rotation.norm() == 0) {
      origin.fail("<origin> needs either rpy, or a quat_xyzw that is not zero. Give it one.");
    }
    return {position, rotation.normalized().toRotationMatrix()};
  }
  // About fixed axes: R = Rz(yaw) Ry(pitch) Rx(roll).
  return {position, rotationFromAngles(-origin.vectorOr("rpy", Vec3::Zero())).transpose()};
}

Mat3 readInertia(const Element& element) {
  element.expect({"ixx", "ixy", "ixz", "iyy", "iyz", "izz"});
  Mat3 inertia =
      Vec3(element.number("ixx"), element.number("iyy"), element.number("izz")).asDiagonal();
  inertia(0, 1) = inertia(1, 0) = element.numberOr("ixy", 0);
  inertia(0, 2) = inertia(2, 0) = element.numberOr("ixz", 0);
  inertia(1, 2) = inertia(2, 1) = element.numberOr("iyz", 0);

  const auto [moments, axes] = principalInertia(inertia);
  const double leastEntry = inertia.diagonal().minCoeff();
  if (leastEntry < -std::max(roundedInertiaShare * moments[2], exportersNoise)) {
    element.fail(fmt::format(
        "its inertia has the moment {:g}, but ixx, iyy and izz may not be negative.", leastEntry));
  }
  // With a negative one, turning could give energy without bound.
  if (moments[0] < -1e-13 * moments[2]) {
    element.warn(fmt::format(
        "its principal moments of inertia are {:g}, {:g} and {:g}, but none can be negative, so "
        "those are taken as 0. Check ixy, ixz and iyz.",
        moments[0], moments[1], moments[2]));
    return axes * moments.cwiseMax(0).asDiagonal() * axes.transpose();
  }
  if (const std::optional<std::string> doubt = doubtAboutMoments(moments)) {
    element.warn(*doubt);
  }
  return inertia;
}

MassProperties readInertial(const Element& inertial) {
  inertial.expect({}, {"origin", "mass", "inertia"});
  const Element mass = inertial.requiredChild("mass");
  mass.expect({"value"});
  MassProperties mass_I{.mass = mass.number("value")};
  if (mass_I.mass < 0) {
    mass.fail(fmt::format("its mass is {:g}, but must be 0 or more.", mass_I.mass));
  }
  if (const Element inertia = inertial.child("inertia"); inertia.exists()) {
    mass_I.inertia = readInertia(inertia);
  }
  if (mass_I.mass > 0 && mass_I.inertia.isZero(0)) {
    inertial.warn("it has a mass but no inertia, so it is a point mass.");
  }
  return mass_I.transformed(readOrigin(inertial));
}

std::optional<Color> readColor(const Element& material) {
  material.expect({"name"}, {"color"});
  const Element color = material.child("color");
  color.expect({"rgba"});
  if (!color.has("rgba")) {
    return std::nullopt;
  }
  std::vector<double> rgba = color.numbers("rgba", {3, 4});
  rgba.resize(4, 1);
  if (std::ranges::any_of(rgba, [](double part) { return part < 0 || part > 1; })) {
    const bool isInBytes = std::max({rgba[0], rgba[1], rgba[2]}) >= 2;
    color.warn(fmt::format("its colour is {}, but each part must lie between 0 and 1, so {}.",
                           quote(color.text("rgba")),
                           isInBytes ? "they are divided by 255" : "they are cut off there"));
    for (std::size_t index = 0; index < rgba.size(); ++index) {
      const bool isByte = isInBytes && (index < 3 || rgba[index] > 1);
      rgba[index] = std::clamp(rgba[index] / (isByte ? 255 : 1), 0.0, 1.0);
    }
  }
  return Color{static_cast<float>(rgba[0]), static_cast<float>(rgba[1]),
               static_cast<float>(rgba[2]), static_cast<float>(rgba[3])};
}

// Returns false if there is nothing to draw.
bool readGeometry(const Element& geometry, Visual& visual) {
  using Kind = Visual::Kind;
  geometry.expect({}, {"box", "cylinder", "sphere", "capsule", "mesh"});
  for (const auto& [tag, kind] : {std::pair("box", Kind::Box),
                                  {"cylinder", Kind::Cylinder},
                                  {"sphere", Kind::Sphere},
                                  {"capsule", Kind::Capsule},
                                  {"mesh", Kind::Mesh}}) {
    const Element shape = geometry.child(tag);
    if (!shape.exists()) {
      continue;
    }
    visual.kind = kind;
    visual.line = shape.line();
    double leastSize = 0;
    if (kind == Kind::Box) {
      shape.expect({"size"});
      visual.size = Vec3(shape.numbers("size", {3}).data());
      leastSize = visual.size.minCoeff();
    } else if (kind == Kind::Mesh) {
      shape.expect({"filename", "scale"});
      visual.meshName = trim(shape.text("filename"));
      if (shape.has("scale")) {
        const std::vector<double> scale = shape.numbers("scale", {1, 3});
        visual.size = scale.size() == 1 ? Vec3::Constant(scale[0]) : Vec3(scale.data());
      }
      leastSize = visual.size.cwiseAbs().minCoeff();
    } else if (kind == Kind::Sphere) {
      shape.expect({"radius"});
      leastSize = visual.radius = shape.number("radius");
    } else {
      shape.expect({"radius", "length"});
      visual.radius = shape.number("radius");
      visual.length = shape.number("length");
      visual.kind = kind == Kind::Capsule && visual.length == 0 ? Kind::Sphere : kind;
      leastSize = std::min(visual.radius, visual.kind == kind ? visual.length : visual.radius);
    }
    if (leastSize <= 0) {
      shape.warn(fmt::format("its <{}> has a size of {:g}, so it is left out.", tag, leastSize));
    }
    return leastSize > 0;
  }
  return false;
}

void readLimits(const Element& element, Joint& joint) {
  const Element limit = element.child("limit");
  limit.expect({"lower", "upper", "effort", "velocity"});
  // Exporters write 0 or -1 for a cap that nobody has entered.
  const auto readCap = [&](const char* attribute) {
    const double cap = limit.bound(attribute).value_or(0);
    return cap > 0 && std::isfinite(cap) ? std::optional(cap) : std::nullopt;
  };
  joint.maxEffort = readCap("effort");
  joint.maxVelocity = readCap("velocity");
  if (limit.bound("effort").value_or(1) <= 0 || limit.bound("velocity").value_or(1) <= 0) {
    limit.note("an effort or a velocity of 0 or less is taken to mean no cap.");
  }

  const double lower = limit.bound("lower").value_or(0);
  const double upper = limit.bound("upper").value_or(0);
  const bool areZero = lower == 0 && upper == 0;
  if (joint.kind == Joint::Kind::Continuous) {
    if (!areZero) {
      limit.note("it is continuous, so its lower and upper limits are ignored.");
    }
  } else if (!limit.has("lower") && !limit.has("upper")) {
    element.warn("it has no lower and upper limits, so it moves without any.");
  } else if (areZero && !joint.maxEffort && !joint.maxVelocity) {
    limit.warn(
        "all its limits are 0, as exporters leave them, so it moves without any. To lock it, "
        "make it fixed.");
  } else if (lower > upper) {
    limit.fail(fmt::format("its lower limit, {:g}, is above its upper one, {:g}. Swap them.", lower,
                           upper));
  } else if (std::isfinite(lower) || std::isfinite(upper)) {
    joint.limits = {std::clamp(lower, -furthestLimit, furthestLimit),
                    std::clamp(upper, -furthestLimit, furthestLimit)};
    if (lower == upper) {
      limit.warn(fmt::format("both its limits are {:g}, so it cannot move.", lower));
    }
  }
}

void readDynamics(const Element& dynamics, Joint& joint) {
  dynamics.expect({"damping", "friction"});
  joint.damping = dynamics.numberOr("damping", 0);
  joint.friction = dynamics.numberOr("friction", 0);
  if (joint.damping < 0 || joint.friction < 0) {
    dynamics.fail(
        fmt::format("its damping is {:g} and its friction {:g}, but neither may be negative.",
                    joint.damping, joint.friction));
  }
}

Joint::Kind readKind(const Element& element) {
  using Kind = Joint::Kind;
  const std::vector<std::string> names = {"revolute", "continuous", "prismatic",
                                          "fixed",    "floating",   "planar"};  // As in Kind.
  const std::string type = element.requiredText("type");
  const auto found = std::ranges::find(names, toLower(trim(type)));
  if (found == names.end()) {
    element.fail(fmt::format("its type is {}, which URDF does not have. {}", quote(type),
                             suggest(type, names, "Use " + listNames(names, "or") + ".")));
  }
  return static_cast<Kind>(found - names.begin());
}

std::string readLinkName(const Element& joint, const char* role) {
  const Element end = joint.requiredChild(role);
  end.expect({"link"});
  return end.requiredText("link");
}

void warnOfWhatSeveralAxesLack(const Element& element, const Joint& joint) {
  const bool isPlanar = joint.kind == Joint::Kind::Planar;
  if (element.child("limit").exists() || joint.friction > 0 || (!isPlanar && joint.damping > 0)) {
    element.warn(isPlanar ? "a planar joint has no limits and no friction, so those are left out."
                          : "a floating joint has no limits, damping or friction, so those are "
                            "left out.");
  }
}

Joint readJoint(const Element& element) {
  element.expect({"name", "type"},
                 {"parent", "child", "origin", "axis", "limit", "dynamics", "mimic"});
  Joint joint{.kind = readKind(element),
              .name = element.owner(),
              .line = element.line(),
              .parentName = readLinkName(element, "parent"),
              .childName = readLinkName(element, "child"),
              .X_PL = readOrigin(element)};
  if (const Element mimic = element.child("mimic"); mimic.exists()) {
    mimic.expect({"joint", "multiplier", "offset"});
    joint.mimic = {mimic.line(), mimic.requiredText("joint"), mimic.numberOr("multiplier", 1),
                   mimic.numberOr("offset", 0)};
  }
  if (joint.kind == Joint::Kind::Fixed) {
    return joint;
  }
  if (joint.kind != Joint::Kind::Floating) {
    const Element axis = element.child("axis");
    axis.expect({"xyz"});
    joint.axis_L = axis.vectorOr("xyz", Vec3::UnitX()).stableNormalized();
    if (joint.axis_L.isZero(0)) {
      axis.fail("its axis is zero, but a joint that moves needs a direction. Give it one.");
    }
  }
  readDynamics(element.child("dynamics"), joint);
  if (joint.hasOneAxis()) {
    readLimits(element, joint);
  } else {
    warnOfWhatSeveralAxesLack(element, joint);
  }
  return joint;
}

class RobotReader {
 public:
  RobotReader(const XmlDocument& document, Findings& findings)
      : source_{document, findings, {}}, root_(source_, document.root()) {}

  Robot read() {
    root_.expect({"name", "version"}, {"link", "joint", "material"});
    const std::vector<Element> links = root_.children("link");
    const std::vector<Element> joints = root_.children("joint");
    if (links.empty()) {
      root_.fail("the robot has no <link>, but needs at least one.");
    }
    if (std::max(links.size(), joints.size()) > mostLinks) {
      root_.fail(
          fmt::format("the robot has more than the limit of {} links or joints.", mostLinks));
    }
    forEach(root_.children("material"), [&](const Element& material) { define(material); });
    forEach(links, [&](const Element& link) { robot_.links.push_back(readLink(link.named())); });
    forEach(joints, [&](const Element& each) { robot_.joints.push_back(readJoint(each.named())); });
    source_.findings.throwIfErrors();
    colorByName();
    source_.omissions.report(source_.findings);
    robot_.name = root_.text("name");
    return std::move(robot_);
  }

 private:
  /// A visual that names its material, which a later link may define.
  struct MaterialUse {
    Element material;
    std::size_t link = 0;
    std::size_t visual = 0;
  };

  template <class Task>
  void forEach(const std::vector<Element>& elements, const Task& task) {
    for (const Element& element : elements) {
      source_.findings.attempt(0, [&] { task(element); });
    }
  }

  // A fault in what does not change the motion is only a warning. Returns false after one.
  template <class Task>
  bool tolerate(std::string_view outcome, const Task& task) {
    try {
      task();
      return true;
    } catch (const InputError& error) {
      const Diagnostic& fault = error.diagnostics().front();
      source_.findings.warn(0, fault.item, fmt::format("{} {}", fault.message, outcome));
      return false;
    }
  }

  std::optional<Color> define(const Element& material) {
    std::optional<Color> color;
    const bool isSound = tolerate("The colour is left out.", [&] { color = readColor(material); });
    if (color || !isSound || material.child("texture").exists()) {
      materials_.emplace(material.text("name"), color);
    }
    return color;
  }

  Link readLink(const Element& element) {
    element.expect({"name"}, {"inertial", "visual"});
    Link link{.name = element.owner(), .line = element.line()};
    if (const Element inertial = element.child("inertial"); inertial.exists()) {
      link.mass_L = readInertial(inertial);
    }
    for (const Element& each : element.children("visual")) {
      if (++visualCount_ > mostVisuals) {
        each.fail(fmt::format("the robot has more than the limit of {} visuals.", mostVisuals));
      }
      each.expect({"name"}, {"origin", "geometry", "material"});
      const Element material = each.child("material");
      Visual visual{.color = define(material)};
      bool isDrawn = false;
      tolerate("The visual is left out.", [&] {
        visual.X_LV = readOrigin(each);
        isDrawn = readGeometry(each.child("geometry"), visual);
      });
      if (!isDrawn) {
        continue;
      }
      if (!visual.color && !material.text("name").empty()) {
        uses_.push_back({material, robot_.links.size(), link.visuals.size()});
      }
      link.visuals.push_back(std::move(visual));
    }
    return link;
  }

  void colorByName() {
    for (const auto& [material, link, visual] : uses_) {
      const auto [found, isUnknown] = materials_.try_emplace(material.text("name"));
      if (isUnknown) {
        material.warn(fmt::format("the material {} is not defined, so it gives no colour.",
                                  quote(found->first)));
      }
      robot_.links[link].visuals[visual].color = found->second;
    }
  }

  Source source_;
  Element root_;
  Robot robot_;
  Materials materials_;
  std::vector<MaterialUse> uses_;
  std::size_t visualCount_ = 0;
};

}  // namespace

Robot readRobot(const XmlDocument& document, Findings& findings) {
  return RobotReader(document, findings).read();
}

}  // namespace pivotry::urdf
