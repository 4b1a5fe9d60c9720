#pragma once

#include "engine/system/system_builder.h"

namespace pivotry::items {

inline ParameterTable bodyLookParameters(const Value& defaultColor = {0.33, 0.55, 0.82, 1}) {
  return {Parameter::color("color", defaultColor, "The colour of its shapes.").labelled("Colour"),
          showParameter()};
}

inline Parameter massParameter() {
  return Parameter::number("mass", "kg", 1, "Its mass. It may be zero if joints guide the body.")
      .atLeast(0);
}

/// A body without mass, from the parameters of bodyLookParameters().
inline BodyDescription bodyAt(const Anchor& anchor, const ResolvedItem& item) {
  return {.anchor = anchor, .color = item.color("color"), .isShown = item.flag("show")};
}

}  // namespace pivotry::items
