#pragma once

#include <bitset>
#include <vector>

#include "engine/model/item_type.h"
#include "engine/system/joint.h"

namespace pivotry::items {

using Freedoms = std::vector<Freedom>;

constexpr Freedom travelX{false, 0};
constexpr Freedom travelY{false, 1};
constexpr Freedom travelZ{false, 2};
constexpr Freedom turnX{true, 0};
constexpr Freedom turnY{true, 1};
constexpr Freedom turnZ{true, 2};

/// A joint type. Its parameters are `own`; the modes, the motor and the rest that its freedoms
/// allow; two markers that give `need`; and the glyph's.
ItemType jointType(std::string name, std::string label, std::string help, Feature need,
                   decltype(ItemType::compile) compile, const Freedoms& freedoms = {},
                   const ParameterTable& own = {});

/// Reads the switches `constrainedAxes`. Throws InputError if an active joint holds nothing.
std::bitset<6> heldAxes(const ResolvedItem& item, const SystemBuilder& builder);

/// For a type whose one coordinate is an angle that may go round for ever.
Parameter cyclicParameter();

}  // namespace pivotry::items
