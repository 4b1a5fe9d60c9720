#pragma once

#include <string>
#include <vector>

#include "engine/model/parameter.h"

namespace pivotry {

class ResolvedItem;
class SystemBuilder;

/// Everything that the program knows about one type of item.
struct ItemType {
  std::string name;   ///< As in files.
  std::string label;  ///< As in the window.
  Category category = Category::Node;
  std::string help;
  std::vector<Feature> gives;
  ParameterTable parameters;

  /// Adds one item's equations and look to the system. Throws InputError.
  void (*compile)(const ResolvedItem& item, SystemBuilder& builder) = nullptr;

  std::string alias;  ///< A shorter name that files may use.

  bool has(Feature feature) const;

  /// Whether the parameter `reference` may refer to an item of this type.
  bool fits(const Parameter& reference) const;
};

/// "a marker that gives an orientation"
std::string describeTarget(const Parameter& reference);

/// The `show` flag that every visible item has.
Parameter showParameter();

}  // namespace pivotry
