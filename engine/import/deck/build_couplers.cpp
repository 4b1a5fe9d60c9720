#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "engine/core/paths.h"
#include "engine/core/text.h"
#include "engine/import/deck/build_joints.h"
#include "engine/model/subroutine.h"
#include "engine/subroutines/routines.h"

namespace pivotry::deck {
namespace {

namespace fs = std::filesystem;

bool existsWithAnyEnding(const fs::path& path) {
  return std::ranges::any_of(subroutineEndings(), [&](const std::string& ending) {
    std::error_code ignored;
    return fs::is_regular_file(fs::path(path).concat(ending), ignored) ||
           (endingOf(path) == ".dll" &&
            fs::is_regular_file(fs::path(path).replace_extension(".so"), ignored));
  });
}

// Decks name their files by the whole path of the machine on which they were written.
std::string fileOf(Builder& builder, const Coupler& coupler) {
  std::string file = coupler.subroutine->file;
  std::ranges::replace(file, '\\', '/');
  const fs::path name = fs::path(file).filename();
  const fs::path& folder = builder.deck.folder;
  if (name != file && !existsWithAnyEnding(folder / file) && existsWithAnyEnding(folder / name)) {
    builder.log.warn(coupler.origin,
                     fmt::format("there is no {}, so {} beside the deck is taken.",
                                 quote(coupler.subroutine->file), quote(name.string())));
    return name.string();
  }
  return file;
}

Assignments subroutineValues(Builder& builder, const Coupler& coupler) {
  const Subroutine& subroutine = *coupler.subroutine;
  const Deck& deck = builder.deck;
  const std::vector<double> jointIds(coupler.joints.begin(), coupler.joints.end());
  Assignments values = {{"form", "subroutine"},
                        {"subroutine", fileOf(builder, coupler)},
                        {"par", subroutine.parameters},
                        {"id", static_cast<double>(coupler.origin.id)},
                        {"lengthUnit", deck.units.length},
                        {"timeUnit", deck.units.time},
                        {"timeOffset", tidy(deck.run.start * deck.units.time)},
                        {"jointIds", Scalars(jointIds.begin(), jointIds.end())}};
  constexpr std::array keys = {"cousubName", "couxxName", "couxx2Name"};
  for (const Routine routine : allRoutines) {
    if (subroutine.names.at(routine) != usualRoutineNames.at(routine)) {
      values.emplace_back(keys.at(routine), subroutine.names.at(routine));
    }
  }
  return values;
}

void addPeriod(Builder& builder, const Origin& origin, Assignments& values) {
  const Period& period = origin.period;
  if (period.isEmpty()) {
    values.emplace_back("active", false);
    return;
  }
  if (std::isfinite(period.from)) {
    values.emplace_back("engageTime", builder.secondsAt(period.from));
    values.emplace_back("zeroAtStart", true);
    builder.log.warn(origin, "it takes the pose in which it is switched on as its zero.");
  }
  if (std::isfinite(period.until)) {
    values.emplace_back("releaseTime", builder.secondsAt(period.until));
  }
}

}  // namespace

void buildCoupler(Builder& builder, const BuiltJoints& joints, const Coupler& coupler) {
  const std::size_t count = coupler.joints.size();
  if (count != 2 && count != 3) {
    throw InputError(fmt::format("it names {}, but must tie two or three.",
                                 countOf(std::ssize(coupler.joints), "joint")));
  }
  std::vector<double> scales = coupler.scales;
  if (scales.size() + 1 == count) {
    scales.insert(scales.begin(), 1);
  }
  if (!coupler.subroutine && scales.size() != count) {
    throw InputError(
        fmt::format("it has {} joints and {}. Give one for each joint, or leave out the first, "
                    "which is then 1.",
                    count, countOf(std::ssize(coupler.scales), "scale")));
  }
  scales.resize(count);

  Assignments values = coupler.subroutine ? subroutineValues(builder, coupler) : Assignments();
  double offset = 0;
  for (std::size_t index = 0; index < count; ++index) {
    const BuiltJoint& joint = joints.at(coupler.joints[index]);
    const bool isTurn = joint.isTurn(coupler.freedoms.at(index));
    values.emplace_back(fmt::format("joint{}", index + 1), joint.item);
    if (coupler.freedoms.at(index) != Freedom::Own) {
      values.emplace_back(fmt::format("freedom{}", index + 1), isTurn ? "R" : "T");
    }
    if (isTurn) {
      continue;
    }
    scales[index] = tidy(scales[index] / builder.deck.units.length);
    offset -= scales[index] * joint.travelShift;
    if (coupler.subroutine && joint.travelShift != 0) {
      throw InputError(fmt::format(
          "its subroutine would get the travel of the screw {} from another zero than the deck's. "
          "Make the markers of that joint coincide, or couple its rotation.",
          joint.joint->origin.key()));
    }
  }
  if (!coupler.subroutine) {
    values.emplace_back("scales", Scalars(scales.begin(), scales.end()));
    values.emplace_back("offset", tidy(offset));
  }
  addPeriod(builder, coupler.origin, values);
  builder.add("Coupler", coupler.origin, values);
}

}  // namespace pivotry::deck
