#include "engine/expr/breaks.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>

namespace pivotry {
namespace {

using std::numbers::pi;
constexpr double infinity = std::numeric_limits<double>::infinity();

// Whether it contains `phase` plus some multiple of `period`.
bool containsPhase(const Interval& a, double phase, double period) {
  return std::ceil((a.low - phase) / period) <= std::floor((a.high - phase) / period);
}

// Of the values at the corners. That is exact where an operation is monotonic in each operand.
Interval cornersOf(Operation operation, const Interval& a, const Interval& b) {
  Interval hull{infinity, -infinity};
  for (const double first : {a.low, a.high}) {
    for (const double second : {b.low, b.high}) {
      const double value = Tape::compute(operation, first, second, 0);
      if (std::isnan(value)) {
        return {};
      }
      hull = {std::min(hull.low, value), std::max(hull.high, value)};
    }
  }
  return hull;
}

Interval rangeOf(Operation operation, const Interval& a, const Interval& b) {
  Interval range = cornersOf(operation, a, b);
  const auto include = [&](double first) {
    const Interval inner = cornersOf(operation, {first, first}, b);
    range = {std::min(range.low, inner.low), std::max(range.high, inner.high)};
  };
  switch (operation) {
    case Operation::Sin:
    case Operation::Cos: {
      const double crest = operation == Operation::Sin ? pi / 2 : 0;
      return {containsPhase(a, crest + pi, 2 * pi) ? -1 : std::max(range.low, -1.0),
              containsPhase(a, crest, 2 * pi) ? 1 : std::min(range.high, 1.0)};
    }
    case Operation::Tan: return containsPhase(a, pi / 2, pi) ? Interval() : range;
    case Operation::Divide: return b.contains(0) ? Interval() : range;
    case Operation::Power:
    case Operation::Cosh:
      if (a.contains(0)) {
        include(0);
      }
      return range;
    default: return range;
  }
}

// Conditions are points unless something before them has broken, or a number stands for one.
bool breaks(Operation operation, const Interval& a, const Interval& b, const Interval& result) {
  const auto meets = [](const Interval& first, const Interval& second) {
    return first.overlaps(second) && !(first.isPoint() && second.isPoint());
  };
  const Interval zero{0, 0};
  switch (operation) {
    case Operation::Less:
    case Operation::LessOrEqual:
    case Operation::Sign:
    case Operation::Floor:
    case Operation::Ceil:
    case Operation::Round: return !result.isPoint();
    case Operation::Equal:
    case Operation::Min:
    case Operation::Max: return meets(a, b);
    case Operation::Abs:
    case Operation::Not:
    case Operation::If: return meets(a, zero);
    case Operation::And:
    case Operation::Or: return meets(a, zero) || meets(b, zero);
    case Operation::Atan2: return meets(a, zero) && b.low <= 0;
    default: return false;
  }
}

}  // namespace

bool mayBreakBetween(const Tape& tape, double from, double to) {
  return !smoothRangeOver(tape, {from, to});
}

std::optional<Interval> smoothRangeOver(const Tape& tape, const Interval& variable) {
  std::vector<Interval> values(tape.last() + 1);
  for (Tape::Slot slot = 0; slot <= tape.last(); ++slot) {
    const Tape::Instruction& instruction = tape[slot];
    const Interval& a = values[instruction.operands[0]];
    const Interval& b = instruction.operandCount > 1 ? values[instruction.operands[1]] : a;
    if (instruction.operation == Operation::Constant) {
      values[slot] = {instruction.constant, instruction.constant};
    } else if (instruction.operation == Operation::Variable) {
      values[slot] = variable;
    } else if (instruction.operation == Operation::Curve) {
      if (tape.curveOf(instruction)->mayBreakWithin(a)) {
        return std::nullopt;
      }
      values[slot] = tape.curveOf(instruction)->rangeOver(a);
    } else if (instruction.operation == Operation::If) {
      values[slot] = a.low != 0 ? b : values[instruction.operands[2]];
    } else {
      values[slot] = rangeOf(instruction.operation, a, b);
    }
    if (breaks(instruction.operation, a, b, values[slot])) {
      return std::nullopt;
    }
  }
  return values.back();
}

}  // namespace pivotry
