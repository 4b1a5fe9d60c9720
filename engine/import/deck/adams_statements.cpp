#include "engine/import/deck/adams_statements.h"

#include <algorithm>
#include <numbers>
#include <sstream>

#include <fmt/core.h>

#include "engine/core/text.h"
#include "engine/import/deck/adams_grammar.h"

namespace pivotry::deck {
namespace {

using Role = AdamsGrammar::Role;
using Shape = Graphic::Shape;

// R = Rz Rx Rz
Mat3 rotationFromEulerAngles(const Vec3& angles) {
  return rotationFromAngles({0, 0, angles[0]}) * rotationFromAngles({angles[1], 0, angles[2]});
}

// With one point only, the other axis stays as near to that of the parent frame as it can.
Mat3 axesTowards(std::optional<Vec3> z, std::optional<Vec3> x, bool isXExact) {
  const auto across = [](const Vec3& given, const Vec3& wanted) {
    return given.normalized().cross(wanted).norm() > 1e-6 ? wanted : wanted.cross(Vec3::UnitY());
  };
  isXExact = isXExact || !z;
  const Vec3 zAxis = z ? *z : across(*x, Vec3::UnitZ());
  const Vec3 xAxis = x ? *x : across(*z, Vec3::UnitX());
  return axesFromZAndX(isXExact ? xAxis.cross(zAxis.cross(xAxis)) : zAxis, xAxis);
}

Pose poseOf(const Element& element, const char* origin, const char* zPoint, const char* xPoint) {
  const Vec3 position = element.vector(origin);
  const auto towards = [&](const char* point) {
    return element.has(point) ? std::optional<Vec3>(element.vector(point) - position)
                              : std::nullopt;
  };
  const std::optional<Vec3> z = towards(zPoint);
  const std::optional<Vec3> x = towards(xPoint);
  if (!z && !x) {
    // EULER is in degrees, and REULER in radians.
    const bool isInDegrees =
        element.keyword<bool>({{"EULER", true}, {"REULER", false}}).value_or(false);
    return {position,
            rotationFromEulerAngles(isInDegrees ? element.vector("EULER") * std::numbers::pi / 180
                                                : element.vector("REULER"))};
  }
  if (element.has("REULER") || element.has("EULER")) {
    throw InputError(
        fmt::format("it has both angles and {}. Keep one of them.", z ? zPoint : xPoint));
  }
  return {position, axesTowards(z, x, element.has("USEXP"))};
}

StartRates ratesOf(const Element& element, char letter, Id usualAxes) {
  StartRates rates{.axes = element.idOr(std::string{letter, 'M'}, usualAxes)};
  for (int axis = 0; axis < 3; ++axis) {
    const std::string name = {letter, "XYZ"[axis]};
    rates.value[axis] = element.numberOr(name);
    rates.isExact.at(axis) = element.has(name);
  }
  return rates;
}

bool hasUserFunction(const Element& element) {
  const std::string function = toLower(element.textOr("FUNCTION"));
  return function.starts_with("user") && trim(function.substr(4)).starts_with('(');
}

const std::string& functionOf(const Element& element, const char* routine) {
  if (hasUserFunction(element)) {
    refuseSubroutine(routine);
  }
  return element.text("FUNCTION");
}

Freedom freedomOf(const Element& element) {
  return element
      .keyword<Freedom>({{"TRANSLATIONAL", Freedom::Travel}, {"ROTATIONAL", Freedom::Turn}})
      .value_or(Freedom::Own);
}

std::vector<std::string> split(std::string text, std::string_view separators) {
  std::ranges::replace_if(
      text, [&](char letter) { return separators.find(letter) != std::string_view::npos; }, '\n');
  std::vector<std::string> parts;
  std::istringstream lines(text);
  for (std::string part; std::getline(lines, part);) {
    parts.emplace_back(trim(part));
  }
  return parts;
}

// "lib::f, lib::df, lib::d2f", or with the library only once.
Subroutine userFunctionOf(const Element& element) {
  Subroutine subroutine{.parameters = element.text("FUNCTION")};
  std::vector<std::string> names;
  for (std::string entry : split(element.textOr("ROUTINE"), ",")) {
    if (const std::size_t colons = entry.find("::"); colons != std::string::npos) {
      const std::string named(trim(entry.substr(0, colons)));
      const std::string file = named.empty() ? subroutine.file : named;
      if (!names.empty() && file != subroutine.file) {
        element.refuse("ROUTINE", "routines of one library");
      }
      subroutine.file = file;
      entry.erase(0, colons + 2);
    }
    std::ranges::copy(split(entry, ":"), std::back_inserter(names));
  }
  if (names.size() > subroutine.names.size()) {
    element.refuse("ROUTINE", "at most three routines, as in lib::f, lib::df, lib::d2f");
  }
  std::ranges::copy(names, subroutine.names.begin());
  return subroutine;
}

class StatementReader {
 public:
  StatementReader(Deck& deck, Omissions& omissions, Log& log)
      : deck_(deck), omissions_(omissions), log_(log) {}

  // Parts come first, since markers are placed in them, and may stand before them.
  void readAll(const std::vector<Element>& statements) {
    for (const bool isFirstPass : {true, false}) {
      for (const Element& statement : statements) {
        const bool isPart = statement.type == "PART" || statement.type == "POINT_MASS";
        if (isPart == isFirstPass) {
          read(statement);
        } else if (isPart) {
          lastPart_ = statement.origin.id;
        }
      }
    }
    if (!hasUnits_) {
      deck_.units = guessUnits(massFactor_, log_);
    }
  }

 private:
  void read(const Element& statement) {
    using Reader = void (StatementReader::*)(const Element&);
    static const std::map<std::string, Reader> readers = {
        {"UNITS", &StatementReader::readUnits},
        {"ACCGRAV", &StatementReader::readGravity},
        {"PART", &StatementReader::readPart},
        {"POINT_MASS", &StatementReader::readPart},
        {"MARKER", &StatementReader::readMarker},
        {"JOINT", &StatementReader::readJoint},
        {"JPRIM", &StatementReader::readPrimitive},
        {"MOTION", &StatementReader::readMotion},
        {"COUPLER", &StatementReader::readCoupler},
        {"GCON", &StatementReader::readConstraint},
        {"SFORCE", &StatementReader::readScalarForce},
        {"VFORCE", &StatementReader::readVectorForce},
        {"VTORQUE", &StatementReader::readVectorForce},
        {"GFORCE", &StatementReader::readVectorForce},
        {"SPRINGDAMPER", &StatementReader::readSpring},
        {"BUSHING", &StatementReader::readBushing},
        {"VARIABLE", &StatementReader::readVariable},
        {"SPLINE", &StatementReader::readSpline},
        {"REQUEST", &StatementReader::readRequest},
        {"GRAPHICS", &StatementReader::readGraphic}};
    const auto reader = readers.find(statement.type);
    if (reader == readers.end()) {
      omissions_.addSkipped(statement);
      return;
    }
    const auto task = [&] {
      if (statement.origin.id == 0 && statement.type != "UNITS" && statement.type != "ACCGRAV") {
        throw InputError(fmt::format("it has no id. Write it as {}/1.", statement.type));
      }
      (this->*reader->second)(statement);
      statement.passOver({"LABEL"});
      omissions_.addUnread(statement);
    };
    if (findAdamsGrammar(statement.type)->role == Role::Output) {
      log_.attemptOrSkip(statement.origin, "it", task);
    } else {
      log_.attempt(statement.origin, task);
    }
  }

  void readUnits(const Element& element) {
    if (element.has("UCF")) {
      massFactor_ = 1 / element.number("UCF");
      return;
    }
    using Names = std::array<const char*, 3>;
    const Names metric = {"meter", "kilogram", "newton"};
    const auto system = element.choiceOr<Names>("SYSTEM",
                                                {{"MKS", metric},
                                                 {"MMKS", {"millimeter", "kilogram", "newton"}},
                                                 {"CGS", {"centimeter", "gram", "dyne"}},
                                                 {"IPS", {"inch", "pound_mass", "pound_force"}},
                                                 {"FPS", {"foot", "slug", "pound_force"}},
                                                 {"NONE", metric}},
                                                metric);
    hasUnits_ = true;
    deck_.units = {lengthUnitNamed(element.textOr("LENGTH", system[0])),
                   massUnitNamed(element.textOr("MASS", system[1])),
                   timeUnitNamed(element.textOr("TIME", "second")),
                   forceUnitNamed(element.textOr("FORCE", system[2]))};
  }

  void readGravity(const Element& element) {
    if (element.has("GC")) {
      massFactor_ = 1 / element.number("GC");
    }
    deck_.gravities.push_back(
        {element.origin,
         {element.textOr("IGRAV"), element.textOr("JGRAV"), element.textOr("KGRAV")}});
  }

  void readPart(const Element& element) {
    Part part{.origin = element.origin,
              .isGround = element.has("GROUND"),
              .isPoint = element.type == "POINT_MASS",
              .X_WB = poseOf(element, "QG", "ZG", "XG"),
              .mass = element.numberOr("MASS"),
              .centre = element.idOr("CM"),
              .inertiaMarker = element.idOr("IM"),
              .velocity = ratesOf(element, 'V', 0),
              .spin = ratesOf(element, 'W', element.idOr("CM"))};
    if (element.has("IP")) {
      std::vector<double> numbers = element.numbers("IP");
      if (numbers.size() < 3 || numbers.size() > 6) {
        element.refuse("IP", "xx, yy and zz, and perhaps xy, xz and yz");
      }
      numbers.resize(6);
      part.inertia = inertiaTensor(Vec3(numbers.data()), Vec3(&numbers[3]));
    }
    if (!partFrames_.try_emplace(part.origin.id, part.X_WB).second) {
      throw InputError("a part and a point mass have this id. Give one of them another.");
    }
    deck_.parts.push_back(part);
  }

  void readMarker(const Element& element) {
    if (element.has("FLEX_BODY")) {
      log_.refuseMissing("FLEX_BODY", element.id("FLEX_BODY"));
    }
    const Id part = element.idOr("PART", element.idOr("POINT_MASS", lastPart_));
    if (part == 0) {
      throw InputError("it names no part, and none stands before it. Give it a PART.");
    }
    if (!partFrames_.contains(part)) {
      log_.refuseMissing(element.has("POINT_MASS") ? "POINT_MASS" : "PART", part);
    }
    deck_.markers.push_back({element.origin, part,
                             partFrames_.at(part) * poseOf(element, "QP", "ZP", "XP"),
                             element.has("FLOATING")});
  }

  void readJoint(const Element& element) {
    Joint joint{element.origin,
                element.requiredKeyword<JointType>({{"REVOLUTE", JointType::Revolute},
                                                    {"TRANSLATIONAL", JointType::Translational},
                                                    {"CYLINDRICAL", JointType::Cylindrical},
                                                    {"SPHERICAL", JointType::Spherical},
                                                    {"FIXED", JointType::Fixed},
                                                    {"SCREW", JointType::Screw},
                                                    {"RACKPIN", JointType::RackAndPinion},
                                                    {"UNIVERSAL", JointType::Universal},
                                                    {"HOOKE", JointType::Hooke},
                                                    {"CONVEL", JointType::ConstantVelocity},
                                                    {"PLANAR", JointType::Planar}}),
                element.id("I"), element.id("J")};
    if (joint.type == JointType::Screw || joint.type == JointType::RackAndPinion) {
      joint.pitch = element.number(joint.type == JointType::Screw ? "PITCH" : "PD");
    }
    deck_.joints.push_back(joint);
    for (const auto& [name, freedom] :
         {std::pair("IC", Freedom::Own), {"ICTRAN", Freedom::Travel}, {"ICROT", Freedom::Turn}}) {
      if (!element.has(name)) {
        continue;
      }
      const std::vector<double> start = element.numbers(name);
      if (start.empty() || start.size() > 2) {
        element.refuse(name, "a displacement and a velocity");
      }
      deck_.jointStarts.push_back({element.origin, element.origin.id, freedom, start.front(),
                                   start.size() == 2 ? std::optional(start.back()) : std::nullopt});
    }
  }

  void readPrimitive(const Element& element) {
    deck_.joints.push_back(
        {element.origin,
         element.requiredKeyword<JointType>({{"ATPOINT", JointType::Spherical},
                                             {"INLINE", JointType::Inline},
                                             {"INPLANE", JointType::Inplane},
                                             {"ORIENTATION", JointType::Orientation},
                                             {"PARALLEL_AXES", JointType::ParallelAxes},
                                             {"PERPENDICULAR", JointType::Perpendicular}}),
         element.id("I"), element.id("J")});
  }

  void readMotion(const Element& element) {
    Motion motion{
        .origin = element.origin,
        .order = element.keyword<int>({{"DISPLACEMENT", 0}, {"VELOCITY", 1}, {"ACCELERATION", 2}})
                     .value_or(0),
        .function = functionOf(element, "MOTSUB"),
        .startPosition = element.numberIfAny("ICDISP"),
        .startRate = element.numberOr("ICVEL")};
    if (element.has("I")) {
      motion.i = element.id("I");
      motion.j = element.id("J");
      motion.direction = element.requiredKeyword<int>(
          {{"X", 0}, {"Y", 1}, {"Z", 2}, {"B1", 3}, {"B2", 4}, {"B3", 5}});
    } else {
      motion.joint = element.id(element.has("J") ? "J" : "JOINT");
      motion.freedom = freedomOf(element);
    }
    deck_.motions.push_back(motion);
  }

  void readCoupler(const Element& element) {
    Coupler coupler{.origin = element.origin, .joints = element.ids("JOINTS")};
    const std::vector<std::string> types = split(toLower(element.textOr("TYPE")), ":,");
    for (std::size_t index = 0; index < types.size(); ++index) {
      const bool isTurn = types[index].starts_with('r');
      if (index >= coupler.freedoms.size() || (!isTurn && !types[index].starts_with('t'))) {
        element.refuse("TYPE", "R or T for each joint, as in R:T");
      }
      coupler.freedoms.at(index) = isTurn ? Freedom::Turn : Freedom::Travel;
    }
    if (!element.requiredKeyword<bool>({{"SCALES", false}, {"FUNCTION", true}})) {
      coupler.scales = element.numbers("SCALES");
    } else if (hasUserFunction(element)) {
      coupler.subroutine = userFunctionOf(element);
    } else {
      element.refuse("FUNCTION", "of the form USER(1, 2.5)");
    }
    deck_.couplers.push_back(coupler);
  }

  void readConstraint(const Element& element) {
    deck_.constraints.push_back({element.origin, functionOf(element, "GCOSUB"), element.idOr("I")});
  }

  void readScalarForce(const Element& element) {
    deck_.scalarForces.push_back(
        {element.origin, element.id("I"), element.id("J"),
         element.requiredKeyword<bool>({{"TRANSLATIONAL", false}, {"ROTATIONAL", true}}),
         element.has("ACTIONONLY"), functionOf(element, "SFOSUB")});
  }

  void readVectorForce(const Element& element) {
    if (element.has("FUNCTION")) {
      refuseSubroutine(element.type.substr(0, 3) + "SUB");
    }
    deck_.vectorForces.push_back(
        {element.origin,
         element.id("I"),
         element.has("JFLOAT") ? std::optional(element.id("JFLOAT")) : std::nullopt,
         element.idOr("RM"),
         {element.textOr("FX"), element.textOr("FY"), element.textOr("FZ")},
         {element.textOr("TX"), element.textOr("TY"), element.textOr("TZ")}});
  }

  void readSpring(const Element& element) {
    const bool isTorsional =
        element.requiredKeyword<bool>({{"TRANSLATIONAL", false}, {"ROTATIONAL", true}});
    const auto number = [&](const char* along, const char* about) {
      if (element.has(isTorsional ? along : about)) {
        throw InputError(fmt::format("it has {}, but a spring of its type takes {}.",
                                     isTorsional ? along : about, isTorsional ? about : along));
      }
      return element.numberOr(isTorsional ? about : along);
    };
    deck_.springs.push_back({element.origin, element.id("I"), element.id("J"), isTorsional,
                             number("K", "KT"), number("C", "CT"), number("LENGTH", "ANGLE"),
                             number("FORCE", "TORQUE")});
  }

  void readBushing(const Element& element) {
    deck_.bushings.push_back({element.origin, element.id("I"), element.id("J"),
                              stack(element.vector("K"), element.vector("KT")),
                              stack(element.vector("C"), element.vector("CT")),
                              stack(element.vector("FORCE"), element.vector("TORQUE"))});
  }

  // IC is only the first guess of an iteration.
  void readVariable(const Element& element) {
    element.passOver({"IC", "ROUTINE"});
    deck_.variables[element.origin.id] = {element.origin, element.text("FUNCTION")};
  }

  void readSpline(const Element& element) {
    deck_.splines[element.origin.id] = {element.origin, element.numbers("X"), element.numbers("Y"),
                                        element.has("LINEAR_EXTRAPOLATE")};
  }

  void readRequest(const Element& element) {
    using Type = Request::Type;
    if (element.has("FUNCTION")) {
      refuseSubroutine("REQSUB");
    }
    element.passOver({"COMMENT", "C", "TITLE", "CNAMES", "CUNITS", "CLABELS", "RESULTS_NAME"});
    Request request{element.origin, element
                                        .keyword<Type>({{"DISPLACEMENT", Type::Displacement},
                                                        {"VELOCITY", Type::Velocity},
                                                        {"ACCELERATION", Type::Acceleration},
                                                        {"FORCE", Type::Force}})
                                        .value_or(Type::Expressions)};
    if (request.type != Type::Expressions) {
      request.i = element.id("I");
      request.j = element.idOr("J");
      request.axes = element.idOr("RM");
    }
    const std::vector<Id> variables =
        element.has("VARIABLES") ? element.ids("VARIABLES") : std::vector<Id>();
    for (std::size_t index = 0; index < request.channels.size(); ++index) {
      const bool isVariable = index < variables.size() && variables[index] != 0;
      request.channels.at(index) = isVariable ? fmt::format("VARVAL({})", variables[index])
                                              : element.textOr(fmt::format("F{}", index + 1));
    }
    deck_.requests.push_back(request);
  }

  void readGraphic(const Element& element) {
    if (element.has("SPDP") || element.has("FORCE")) {
      element.passOver(
          {"I", "J", "COILS", "DA", "DB", "DC", "LA", "LB", "LC", "LD", "ETYPE", "EID", "EMARKER"});
      omissions_.add(element.origin, "springs and forces are drawn in Pivotry's own way.");
      return;
    }
    element.passOver({"SIDES", "SEGMENTS"});
    const auto numbers = [&](const char* x, const char* y, const char* z) {
      return Vec3(element.number(x), element.number(y), element.number(z));
    };
    Graphic graphic{element.origin, element.requiredKeyword<Shape>({{"BOX", Shape::BoxFromCorner},
                                                                    {"CYLINDER", Shape::Frustum},
                                                                    {"FRUSTUM", Shape::Frustum},
                                                                    {"ELLIPSOID", Shape::Ellipsoid},
                                                                    {"CIRCLE", Shape::Arc},
                                                                    {"ARC", Shape::Arc},
                                                                    {"OUTLINE", Shape::Outline}})};
    if (graphic.shape == Shape::BoxFromCorner) {
      graphic.size = numbers("X", "Y", "Z");
    } else if (graphic.shape == Shape::Frustum) {
      graphic.size = element.has("CYLINDER") ? numbers("RADIUS", "RADIUS", "LENGTH")
                                             : numbers("BOTTOM", "TOP", "LENGTH");
    } else if (graphic.shape == Shape::Ellipsoid) {
      graphic.size = numbers("XSCALE", "YSCALE", "ZSCALE");
    } else if (graphic.shape == Shape::Arc) {
      graphic.size << element.number("RADIUS"), element.numberOr("RANGLE", 2 * std::numbers::pi), 0;
    }
    graphic.markers = graphic.shape == Shape::Outline
                          ? element.ids("OUTLINE")
                          : std::vector{element.id(element.has("BOX") ? "CORNER" : "CM")};
    if (graphic.markers.empty()) {
      element.refuse("OUTLINE", "a list of markers");
    }
    deck_.graphics.push_back(graphic);
  }

  Deck& deck_;
  Omissions& omissions_;
  Log& log_;
  std::map<Id, Pose> partFrames_;
  Id lastPart_ = 0;
  bool hasUnits_ = false;
  double massFactor_ = 1;
};

}  // namespace

void readAdamsStatements(const std::vector<Element>& statements, Deck& deck, Omissions& omissions,
                         Log& log) {
  StatementReader(deck, omissions, log).readAll(statements);
}

}  // namespace pivotry::deck
