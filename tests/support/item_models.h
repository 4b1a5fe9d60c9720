#pragma once

#include <array>
#include <functional>
#include <string>
#include <vector>

#include "support/models.h"

// A small model for each type in the registry, present and future.

namespace pivotry::test {

/// A type, and after "_" perhaps the measure of rotation that its coordinates are.
struct Subject {
  explicit Subject(const std::string& name)
      : type(itemType(name.substr(0, name.find('_')))),
        measure(name.substr(std::min(type.name.size() + 1, name.size()))) {}

  const ItemType& type;
  std::string measure;
};

/// An item that has a law may have it in any of these ways.
enum class Law { Function, Table, Plain };
inline constexpr std::array laws = {Law::Function, Law::Table, Law::Plain};

/// Two tumbling bodies with frames close together, and one of everything that can be referred to.
Model surroundings(const Subject& tested);

/// Adds "subject" to those. A body gets a new node of the first type that it accepts, and other
/// references go to the first items that fit.
Model modelWith(const Subject& tested, Law law = Law::Function);

/// The names of subjects.
std::vector<std::string> typeNames(const std::function<bool(const ItemType&)>& isWanted);

}  // namespace pivotry::test
