#include "engine/import/deck/translator.h"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "engine/core/text.h"
#include "engine/import/deck/element.h"

namespace pivotry::deck {
namespace {

using Reach = Translator::Reach;

constexpr std::size_t deepestVariables = 50;

// A variable is translated again for each element that uses it.
constexpr std::size_t mostTranslatedLetters = 20'000'000;
constexpr std::string_view axisLetters = "xyz";

struct Measure {
  std::size_t mostMarkers = 0;
  int lengthPower = 0;
  int derivative = 0;
};

const std::map<std::string, Measure>& measures() {
  static const std::map<std::string, Measure> table = [] {
    std::map<std::string, Measure> all = {{"dm", {2, 1, 0}},   {"vm", {3, 1, 1}},
                                          {"vr", {3, 1, 1}},   {"wm", {2, 0, 1}},
                                          {"accm", {3, 1, 2}}, {"wdtm", {3, 0, 2}}};
    for (const char axis : axisLetters) {
      all[fmt::format("d{}", axis)] = {3, 1, 0};
      all[fmt::format("a{}", axis)] = {2, 0, 0};
      all[fmt::format("v{}", axis)] = {4, 1, 1};
      all[fmt::format("w{}", axis)] = {3, 0, 1};
      all[fmt::format("acc{}", axis)] = {4, 1, 2};
      all[fmt::format("wdt{}", axis)] = {4, 0, 2};
    }
    for (const char* angle : {"psi", "theta", "phi", "yaw", "pitch", "roll"}) {
      all[angle] = {2, 0, 0};
    }
    return all;
  }();
  return table;
}

bool isMarkerLoad(const std::string& name) {
  return name.size() == 2 && (name[0] == 'f' || name[0] == 't') &&
         (name[1] == 'm' || axisLetters.find(name[1]) != std::string_view::npos);
}

// The kind of element whose load the function gives. Empty if it is no such function.
std::string kindOfLoad(const std::string& name) {
  static const std::map<std::string, std::string> kinds = {
      {"joint", "JOINT"},   {"jprim", "JPRIM"},   {"motion", "MOTION"}, {"sforce", "SFORCE"},
      {"vforce", "VFORCE"}, {"vtorq", "VTORQUE"}, {"gforce", "GFORCE"}, {"spdp", "SPRINGDAMPER"},
      {"bush", "BUSHING"},  {"gcon", "GCON"}};
  const auto found = kinds.find(name);
  return found != kinds.end() ? found->second : "";
}

std::vector<Id> wholeNumbers(const std::string& name, const std::vector<Term>& arguments) {
  std::vector<Id> numbers;
  for (const Term& argument : arguments) {
    const double number = argument.value();
    if (!argument.isConstant() || number != std::round(number) || number < 0 || number > 1e15) {
      throw InputError(fmt::format("{} needs ids and whole numbers, but gets {}.", toUpper(name),
                                   quote(argument.text())));
    }
    numbers.push_back(static_cast<Id>(number));
  }
  return numbers;
}

// The same with zeros for those that are left out.
std::vector<Id> idsOf(const std::string& name, const std::vector<Term>& arguments,
                      std::size_t least, std::size_t most) {
  checkArgumentCount(name, arguments.size(), least, most);
  std::vector<Id> ids = wholeNumbers(name, arguments);
  ids.resize(most);
  return ids;
}

template <class Component>
Term magnitudeOf(int first, const Component& component) {
  Term square;
  for (int index = first; index < first + 3; ++index) {
    square = square + Term::power(component(index), 2);
  }
  return *callMathFunction("sqrt", {square});
}

}  // namespace

Term Translator::translate(const std::string& text) {
  if (trim(text).empty()) {
    return 0;
  }
  if (toLower(trim(text)).starts_with("user(")) {
    throw InputError(
        "it calls a user subroutine, and Pivotry runs only those of couplers. Write it as an "
        "expression.");
  }
  builder_.translatedLetters += text.size();
  if (builder_.translatedLetters > mostTranslatedLetters) {
    throw InputError(fmt::format(
        "the deck's expressions have more than {} characters in all, once their variables are put "
        "in. Shorten those that many elements use.",
        mostTranslatedLetters));
  }
  try {
    return parseFormula(text, *this);
  } catch (const InputError& error) {
    if (!openVariables_.empty()) {
      throw;
    }
    throw InputError(fmt::format("in its expression {}, {}", quote(trim(text)), error.what()));
  }
}

std::optional<Term> Translator::meaningOf(const std::string& name,
                                          const std::vector<Term>& arguments) {
  const Units& units = builder_.deck.units;
  if (name == "time" && arguments.empty()) {
    return Term::symbol("t") / units.time + builder_.deck.run.start;
  }
  if (name == "varval") {
    return variable(idsOf(name, arguments, 1, 1).front());
  }
  if (name == "cubspl" || name == "akispl") {
    return spline(name, arguments);
  }
  if (const auto found = measures().find(name); found != measures().end()) {
    const auto [mostMarkers, lengthPower, derivative] = found->second;
    require(std::array{Reach::Positions, Reach::Velocities, Reach::Loads}.at(derivative), name);
    return measure(name, idsOf(name, arguments, 1, mostMarkers)) *
           std::pow(units.time, derivative) / std::pow(units.length, lengthPower);
  }
  if (name == "orient") {
    require(Reach::Positions, name);
    return orientation(idsOf(name, arguments, 3, 4));
  }
  if (isMarkerLoad(name)) {
    require(Reach::Loads, name);
    return markerLoad(name, idsOf(name, arguments, 1, name[1] == 'm' ? 2 : 3));
  }
  if (!kindOfLoad(name).empty()) {
    require(Reach::Loads, name);
    return elementLoad(name, idsOf(name, arguments, 3, 4));
  }
  return std::nullopt;
}

void Translator::require(Reach reach, const std::string& name) const {
  constexpr std::array allowed = {"time", "time and positions", "time, positions and velocities"};
  if (reach > reach_) {
    throw InputError(fmt::format("{} cannot be used, as this may depend only on {}.", toUpper(name),
                                 allowed.at(static_cast<std::size_t>(reach_))));
  }
}

Term Translator::variable(Id id) {
  if (const auto known = variables_.find(id); known != variables_.end()) {
    return known->second;
  }
  const auto found = builder_.deck.variables.find(id);
  if (found == builder_.deck.variables.end()) {
    builder_.log.refuseMissing("VARIABLE", id);
  }
  const Origin& origin = found->second.origin;
  if (std::ranges::count(openVariables_, id) > 0) {
    throw InputError(fmt::format("{} depends on itself. Break that circle.", origin.key()));
  }
  if (openVariables_.size() >= deepestVariables) {
    throw InputError(fmt::format("variables use each other more than {} deep. Simplify them.",
                                 deepestVariables));
  }
  openVariables_.push_back(id);
  try {
    variables_[id] = translate(found->second.function);
  } catch (const InputError& error) {
    openVariables_.pop_back();
    if (std::string_view(error.what()).starts_with("through ")) {
      throw;
    }
    throw InputError(
        fmt::format("through {} of line {}, {}", origin.key(), origin.line, error.what()));
  }
  openVariables_.pop_back();
  return variables_.at(id);
}

// CUBSPL(x, z, id, order). Only a surface has a use for z.
Term Translator::spline(const std::string& name, const std::vector<Term>& arguments) const {
  checkArgumentCount(name, arguments.size(), 3, 4);
  const std::vector<Id> numbers = wholeNumbers(name, {arguments.begin() + 2, arguments.end()});
  if (!builder_.deck.splines.contains(numbers.front())) {
    throw InputError(fmt::format(
        "{} needs SPLINE/{}, which is missing or is not one curve of x and y. Give it those.",
        toUpper(name), numbers.front()));
  }
  std::vector<Term> ours = {arguments[0], Term::symbol(std::to_string(numbers.front()))};
  if (numbers.size() == 2 && numbers.back() != 0) {
    ours.push_back(arguments.back());
  }
  return Term::call(name, ours);
}

// ORIENT(sequence, component, I, J)
Term Translator::orientation(const std::vector<Id>& arguments) {
  constexpr Id eulerParameters = 27;
  if (arguments[0] != eulerParameters || arguments[1] < 1 || arguments[1] > 4) {
    throw InputError(
        "ORIENT is read only for the Euler parameters, as ORIENT(27, 1 to 4, I, J). For angles, "
        "use PSI, THETA and PHI, or YAW, PITCH and ROLL.");
  }
  return measure(fmt::format("ep{}", arguments[1] - 1), {arguments[2], arguments[3]});
}

Term Translator::measure(const std::string& name, std::vector<Id> markers) {
  const bool isSymmetric = name == "dm" || name == "vr";
  if (isSymmetric && markers.at(0) < markers.at(1)) {
    std::swap(markers[0], markers[1]);  // So that one measure has one text.
  }
  if (name == "vr") {
    markers.resize(2);  // A distance changes alike for every observer.
  }
  ItemIds items;
  for (const Id marker : markers) {
    items.push_back(itemOf(marker));
    if (builder_.isFirstMeasureOfFloating(marker)) {
      builder_.log.warn(origin_,
                        fmt::format("it measures MARKER/{}, which is taken as fixed to its part. "
                                    "For the place to which it floats, measure its force's I.",
                                    marker));
    }
  }
  return measureItems(name, items);
}

Term Translator::measureItems(const std::string& name, const ItemIds& items) {
  std::vector<Term> places;
  for (const ItemId item : items) {
    places.push_back(placeOf(item));
  }
  while (places.size() > 1 && places.back().isZero()) {
    places.pop_back();
  }
  return Term::call(name, places);
}

ItemId Translator::itemOf(Id marker) const {
  return marker == 0 ? ItemId() : builder_.marker(marker).item;
}

Term Translator::placeOf(ItemId item) {
  if (!item) {
    return 0;
  }
  if (std::ranges::count(uses_, item) == 0) {
    uses_.push_back(item);
  }
  return static_cast<double>(std::ranges::find(uses_, item) - uses_.begin() + 1);
}

// FX(I, J, axes) and the like.
Term Translator::markerLoad(const std::string& name, const std::vector<Id>& markers) {
  const bool isTorque = name[0] == 't';
  const int first = isTorque ? 3 : 0;
  const auto component = [&](int index) {
    return loadBetween(index, markers[0], markers[1], markers.size() > 2 ? markers[2] : 0);
  };
  const Term load = name[1] == 'm' ? magnitudeOf(first, component)
                                   : component(first + static_cast<int>(axisLetters.find(name[1])));
  return load / (isTorque ? builder_.deck.units.torque() : builder_.deck.units.force);
}

// JOINT(id, side, channel, axes) and the like.
Term Translator::elementLoad(const std::string& name, const std::vector<Id>& arguments) {
  const std::string kind = kindOfLoad(name);
  const Carrier* carrier = builder_.carrierOf(fmt::format("{}/{}", kind, arguments[0]));
  if (carrier == nullptr) {
    builder_.log.refuseMissing(kind, arguments[0]);
  }
  if (arguments[1] > 1 || arguments[2] < 1 || arguments[2] > 8) {
    throw InputError(fmt::format(
        "{} needs 0 or 1 for the marker, and then a component from 1 to 8.", toUpper(name)));
  }
  const int channel = static_cast<int>(arguments[2]) - 1;
  const int first = channel < 4 ? 0 : 3;
  const auto component = [&](int index) {
    return loadOf(*carrier, arguments[1] == 1, index, arguments[3]);
  };
  const Term load =
      channel % 4 == 0 ? magnitudeOf(first, component) : component(first + channel % 4 - 1);
  return load / (channel < 4 ? builder_.deck.units.force : builder_.deck.units.torque());
}

Term Translator::loadBetween(int component, Id i, Id j, Id axes) {
  for (const Id marker : {i, j}) {
    itemOf(marker);  // It must exist, even if nothing acts there.
  }
  Term sum;
  for (const Carrier* found : builder_.carriersAt(i)) {
    Carrier carrier = *found;
    if (carrier.share == Carrier::Share::AlongAxis) {
      continue;  // It is counted with its joint.
    }
    carrier.share = Carrier::Share::All;
    const bool hasJ = carrier.reaction != Carrier::Reaction::None;
    if (carrier.i == i && (j == 0 || (hasJ && carrier.j == j))) {
      sum = sum + loadOf(carrier, false, component, axes);
    } else if (hasJ && carrier.j == i && (j == 0 || carrier.i == j)) {
      sum = sum + loadOf(carrier, true, component, axes);
    }
  }
  return sum;
}

// On J, the force is -F, and the torque about J is -(T + d × F), with d from J to I.
Term Translator::loadOf(const Carrier& carrier, bool isOnJ, int component, Id axes) {
  if (isOnJ && carrier.reaction == Carrier::Reaction::None) {
    return 0;
  }
  Term load = loadOnI(carrier, component, axes);
  if (isOnJ && component >= 3 && carrier.reaction == Carrier::Reaction::OnMarker) {
    const auto moment = [&](int lever, int force) {
      return measure(fmt::format("d{}", axisLetters[lever % 3]), {carrier.i, carrier.j, axes}) *
             loadOnI(carrier, force % 3, axes);
    };
    load = load + moment(component + 1, component + 2) - moment(component + 2, component + 1);
  }
  return isOnJ ? -load : load;
}

Term Translator::loadOnI(const Carrier& carrier, int component, Id axes) {
  if (carrier.share == Carrier::Share::All) {
    return wholeLoadOnI(carrier, component, axes);
  }
  Term alongAxis;
  if ((component >= 3) == carrier.isAxisATurn) {
    const Term effort = wholeLoadOnI(carrier, carrier.isAxisATurn ? 5 : 2, carrier.j);
    alongAxis =
        effort * measure(fmt::format("zdot{}", axisLetters[component % 3]), {carrier.j, axes});
  }
  return carrier.share == Carrier::Share::AlongAxis
             ? alongAxis
             : wholeLoadOnI(carrier, component, axes) - alongAxis;
}

Term Translator::wholeLoadOnI(const Carrier& carrier, int component, Id axes) {
  const std::string name = {component < 3 ? 'f' : 't', axisLetters[component % 3]};
  Term sum;
  for (const ItemId item : carrier.items) {
    sum = sum + measureItems(name, {item, ItemId(), itemOf(axes)});
  }
  return sum;
}

Assignments withUses(Assignments values, const Translator& translator) {
  values.emplace_back("uses", translator.uses());
  return values;
}

}  // namespace pivotry::deck
