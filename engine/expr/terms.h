#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/expr/lexer.h"
#include "engine/expr/tape.h"

namespace pivotry {

/// A part of an expression, on the tape.
struct Term {
  Tape::Slot slot = 0;
  std::optional<Dimension> dimension;
};

// What operators and functions mean. These append to the tape and work out the dimension. They
// throw InputError only for dimensions that are certainly wrong: in 9.81*mass the bare number may
// stand for any unit, so the product has no known dimension.

Term applyOperator(Tape& tape, const Token& symbol, const Term& left, const Term& right);
Term callFunction(Tape& tape, const Token& name, std::span<const Term> arguments);

std::vector<std::string> functionNames();

}  // namespace pivotry
