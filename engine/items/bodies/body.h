#pragma once

#include <algorithm>

#include "engine/core/text.h"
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

/// The frame of the item's `node`. Throws InputError unless that is of the type that is named.
inline Anchor anchorOnNode(const ResolvedItem& item, SystemBuilder& builder, Components components,
                           const std::string& nodeType) {
  const ItemId node = item.reference("node");
  const Anchor& anchor = builder.site(node).anchor;
  if (builder.node(anchor.node).components != components) {
    item.fail("its node " + quote(builder.system().nameOf(node)) + " has other coordinates than " +
              "it needs. Use a " + nodeType + ", or another type of body.");
  }
  return anchor;
}

/// For a body that gives its Node1D a place in space. Throws InputError if it shares the node.
inline Anchor anchorOnOwnNode(const ResolvedItem& item, SystemBuilder& builder,
                              const std::string& kindOfBody) {
  const std::vector<const Item*> users = builder.model().usersOf(item.reference("node"));
  if (std::count_if(users.begin(), users.end(),
                    [](const Item* user) { return user->type->category == Category::Body; }) > 1) {
    item.fail("its node has another body, but a " + kindOfBody +
              " needs one to itself. Add a Node1D for it.");
  }
  return anchorOnNode(item, builder, alongX, "Node1D");
}

/// A body without mass, from the parameters of bodyLookParameters().
inline BodyDescription bodyAt(const Anchor& anchor, const ResolvedItem& item) {
  return {.anchor = anchor, .color = item.color("color"), .isShown = item.flag("show")};
}

}  // namespace pivotry::items
