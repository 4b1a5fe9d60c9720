#include "python/boundary/cable_probe.h"

#include <algorithm>
#include <map>

#include "engine/items/flexible/cable_strand.h"

namespace pivotry::python {
namespace {

using Kind = items::CableLaw::Kind;

struct Place {
  const items::CableStrand& cable;
  const Kinematics& now;
  double station = 0;
  double y = 0;

  Vec2 slope() const { return cable.slopeAt(station, now); }
  items::CableLaw::Section section(Kind kind) const {
    return cable.element().sectionAt(kind, station / cable.length(), now);
  }
  double load(Kind kind) const { return cable.element().law(kind).load(section(kind)); }
};

using Numbers = std::vector<double>;
using Measure = Numbers (*)(const Place&);

Measure measureOf(const std::string& variable) {
  using At = const Place&;
  static const std::map<std::string, Measure> measures = {
      {"Rotation", [](At at) { return Numbers{std::atan2(at.slope().y(), at.slope().x())}; }},
      {"Director1",
       [](At at) {
         return Numbers{at.slope().x(), at.slope().y(), 0};
       }},
      {"StrainLocal",
       [](At at) {
         const items::CableLaw::Section axial = at.section(Kind::Axial);
         return Numbers{axial.own.value - at.y * axial.other.value};
       }},
      {"CurvatureLocal", [](At at) { return Numbers{at.section(Kind::Bending).own.value}; }},
      {"ForceLocal", [](At at) { return Numbers{at.load(Kind::Axial)}; }},
      {"TorqueLocal", [](At at) { return Numbers{at.load(Kind::Bending)}; }},
      {"KineticEnergy", [](At at) { return Numbers{at.cable.kineticEnergy(at.now)}; }}};
  return measures.at(variable);
}

}  // namespace

Probe cableProbe(ItemId cable, const Vec3& point, const std::string& variable) {
  return {[=, measure = measureOf(variable)](Instant& instant, Numbers& numbers) {
    const System& system = instant.system();
    const auto* strand = dynamic_cast<const items::CableStrand*>(system.strandOf(cable));
    if (strand == nullptr) {
      throw InputError(
          "A cable element that the script asks about has been deleted from the model.");
    }
    const Numbers values = measure(
        {*strand, instant.kinematics(), std::clamp(point.x(), 0.0, strand->length()), point.y()});
    numbers.insert(numbers.end(), values.begin(), values.end());
  }};
}

}  // namespace pivotry::python
