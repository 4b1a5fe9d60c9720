#include "engine/expr/measure_terms.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <map>
#include <string>

#include <fmt/core.h>

#include "engine/core/text.h"

namespace pivotry {
namespace {

using Kind = Measure::Kind;
using Places = std::array<int, 4>;
using Slot = Tape::Slot;

constexpr double highestPlace = 1e6;

// Puts the parts of one call on the tape.
class Call {
 public:
  Call(const MeasureTerms& terms, const Places& places) : terms_(terms), places_(places) {}

  Slot read(Kind kind, int axis, int otherAxis = 0) const {
    return read({kind, axis, otherAxis, places_});
  }

  // The arguments of a magnitude lack k, since it is the same in all axes.
  Slot magnitude(Kind kind) const { return apply(Operation::Sqrt, dot(kind, kind)); }

  Slot radialVelocity() const {
    const Slot distance = apply(Operation::Max, magnitude(Kind::Offset), constant(1e-300));
    return apply(Operation::Divide, dot(Kind::Offset, Kind::Velocity), distance);
  }

  // R_JI = Rz(psi) Rx(theta) Rz(phi). Where theta is 0 or half a turn, psi has the whole turn.
  Slot psi() const {
    const Slot regular = angleOf(entry(0, 2), apply(Operation::Negate, entry(1, 2)));
    return terms_.tape.apply(Operation::If, {isUpright(), yaw(), regular});
  }
  Slot theta() const { return angleOf(hypot(entry(0, 2), entry(1, 2)), entry(2, 2)); }
  Slot phi() const {
    const Slot regular = angleOf(entry(2, 0), entry(2, 1));
    return terms_.tape.apply(Operation::If, {isUpright(), constant(0), regular});
  }

  // R_JI = Rz(yaw) Ry(-pitch) Rx(roll)
  Slot yaw() const { return angleOf(entry(1, 0), entry(0, 0)); }
  Slot pitch() const { return angleOf(entry(2, 0), hypot(entry(0, 0), entry(1, 0))); }
  Slot roll() const { return angleOf(entry(2, 1), entry(2, 2)); }

 private:
  Slot constant(double value) const { return terms_.tape.constant(value); }
  Slot apply(Operation operation, Slot a) const { return terms_.tape.apply(operation, {a}); }
  Slot apply(Operation operation, Slot a, Slot b) const {
    return terms_.tape.apply(operation, {a, b});
  }

  Slot read(const Measure& measure) const {
    std::vector<Measure>& known = terms_.measures;
    const auto index = std::ranges::find(known, measure) - known.begin();
    if (index == std::ssize(known)) {
      known.push_back(measure);
    }
    return terms_.tape.variable(terms_.firstVariable + static_cast<int>(index));
  }

  Slot dot(Kind first, Kind second) const {
    const auto inWorldAxes = [this](Kind kind, int axis) {
      return read(
          {kind, axis, 0, {places_[0], places_[1], 0, kind == Kind::Offset ? 0 : places_[2]}});
    };
    Slot sum = constant(0);
    for (int axis = 0; axis < 3; ++axis) {
      const Slot a = inWorldAxes(first, axis);
      const Slot b = inWorldAxes(second, axis);
      sum = apply(Operation::Add, sum, apply(Operation::Multiply, a, b));
    }
    return sum;
  }

  Slot entry(int row, int column) const { return read(Kind::Cosine, column, row); }
  Slot angleOf(Slot y, Slot x) const { return apply(Operation::Atan2, y, x); }

  Slot hypot(Slot a, Slot b) const {
    return apply(Operation::Sqrt, apply(Operation::Add, apply(Operation::Multiply, a, a),
                                        apply(Operation::Multiply, b, b)));
  }

  Slot isUpright() const {
    return apply(Operation::Less, hypot(entry(0, 2), entry(1, 2)), constant(1e-9));
  }

  const MeasureTerms& terms_;
  Places places_;
};

struct MeasureFunction {
  Sight sight;
  std::size_t mostArguments;
  std::function<Slot(const Call&)> build;
};

using Functions = std::map<std::string, MeasureFunction, std::less<>>;

// Its three components, and its magnitude.
void addVector(Functions& table, const std::string& stem, Kind kind, Sight sight,
               std::size_t mostArguments) {
  for (int axis = 0; axis < 3; ++axis) {
    table[stem + "xyz"[axis]] = {sight, mostArguments,
                                 [=](const Call& call) { return call.read(kind, axis); }};
  }
  table[stem + 'm'] = {sight, mostArguments - 1,
                       [=](const Call& call) { return call.magnitude(kind); }};
}

Functions makeFunctions() {
  Functions table = {{"vr", {Sight::Velocities, 3, &Call::radialVelocity}},
                     {"psi", {Sight::Poses, 2, &Call::psi}},
                     {"theta", {Sight::Poses, 2, &Call::theta}},
                     {"phi", {Sight::Poses, 2, &Call::phi}},
                     {"yaw", {Sight::Poses, 2, &Call::yaw}},
                     {"pitch", {Sight::Poses, 2, &Call::pitch}},
                     {"roll", {Sight::Poses, 2, &Call::roll}}};
  addVector(table, "d", Kind::Offset, Sight::Poses, 3);
  addVector(table, "v", Kind::Velocity, Sight::Velocities, 4);
  addVector(table, "w", Kind::AngularVelocity, Sight::Velocities, 3);
  addVector(table, "acc", Kind::Acceleration, Sight::Everything, 4);
  addVector(table, "wdt", Kind::AngularAcceleration, Sight::Everything, 4);
  addVector(table, "f", Kind::Force, Sight::Everything, 3);
  addVector(table, "t", Kind::Torque, Sight::Everything, 3);
  const auto add = [&](const std::string& name, Sight sight, Kind kind, int axis, int other) {
    table[name] = {sight, 2, [=](const Call& call) { return call.read(kind, axis, other); }};
  };
  for (int axis = 0; axis < 3; ++axis) {
    add(fmt::format("a{}", "xyz"[axis]), Sight::Poses, Kind::Turn, axis, 0);
    for (int other = 0; other < 3; ++other) {
      add(fmt::format("{}dot{}", "xyz"[axis], "xyz"[other]), Sight::Poses, Kind::Cosine, axis,
          other);
    }
  }
  for (int index = 0; index < 4; ++index) {
    add(fmt::format("ep{}", index), Sight::Everything, Kind::EulerParameter, index, 0);
  }
  return table;
}

const char* remedyFor(Sight sight) {
  switch (sight) {
    case Sight::Nothing:
      return "Only a GeneralForce, a GeneralConstraint, a StartVelocity or a SensorExpression can "
             "measure markers.";
    case Sight::Poses: return "A constraint may measure only positions and orientations.";
    default: return "Only a SensorExpression can measure that.";
  }
}

}  // namespace

std::optional<Term> MeasureTerms::call(const Token& name, std::span<const Term> arguments) const {
  static const Functions functions = makeFunctions();
  const auto found = functions.find(name.text);
  if (found == functions.end()) {
    return std::nullopt;
  }
  const MeasureFunction& function = found->second;
  if (function.sight > sight) {
    failAt(name.column, fmt::format("{} cannot be used here", name.text), remedyFor(sight));
  }
  if (arguments.size() > function.mostArguments) {
    failAt(name.column,
           fmt::format("{} takes at most {} arguments, not {}", name.text, function.mostArguments,
                       arguments.size()),
           "Remove the last ones.");
  }
  Places places{};
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    const double place = tape[arguments[i].slot].constant;
    if (!tape.isConstant(arguments[i].slot) || place != std::floor(place) || place < 0 ||
        place > highestPlace) {
      failAt(name.column, fmt::format("the arguments of {} must be whole numbers", name.text),
             "Each is a place in the list 'uses', from 1, or 0 for the world.");
    }
    places.at(i) = static_cast<int>(place);
  }
  return Term{function.build(Call(*this, places))};
}

}  // namespace pivotry
