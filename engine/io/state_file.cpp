#include "engine/io/state_file.h"

#include <algorithm>
#include <map>
#include <span>
#include <type_traits>

#include <fmt/format.h>

#include "engine/core/text.h"
#include "engine/io/files.h"
#include "engine/io/json.h"
#include "engine/model/value_text.h"
#include "engine/solve/state_transfer.h"
#include "engine/system/coupler_reading.h"
#include "engine/system/item_ends.h"

namespace pivotry {
namespace {

constexpr int stateFormatNumber = 1;
constexpr std::size_t mostSavedItems = 1'000'000;  // Of one kind.
const char* const stateFormatKey = "pivotryState";
const char* const allowanceKey = "newtonAllowance";  // A file may lack it.

// A hash (FNV-1a) of everything that the motion depends on.
std::string fingerprintOf(const System& system) {
  const Model& model = system.model;
  bool hasFiles = false;
  std::uint64_t hash = 14695981039346656037U;
  const auto add = [&](const std::string& text) {
    for (const char letter : text + '\n') {
      hash = (hash ^ static_cast<unsigned char>(letter)) * 1099511628211U;
    }
  };
  const auto addRecord = [&](const Record& record) {
    for (std::size_t row = 0; row < record.size(); ++row) {
      const Parameter& parameter = record.table()[row];
      if (parameter.kind == Parameter::Kind::File) {
        hasFiles = hasFiles || !record.isDefault(row);
      } else if (parameter.scope > EditScope::Looks && !record.isDefault(row)) {
        add(parameter.name);
        for (const ItemId id : record[row].references()) {
          add(model.at(id).name);
        }
        if (record[row].references().empty()) {
          add(formatValue(parameter, record[row]));
        }
      }
    }
  };
  for (const NamedParameter& parameter : model.parameters()) {
    add(parameter.name + "=" + parameter.value.text());
  }
  if (!model.code().empty()) {
    add(model.code());
  }
  addRecord(model.settings(SettingsGroup::Solver));
  for (const Item* item : model.items()) {
    if (item->type->category != Category::Sensor) {
      add(item->type->name + " " + item->name);
      addRecord(item->values);
    }
  }
  if (hasFiles) {  // A mesh counts by the mass that it gives, wherever its file lies.
    for (const Node& node : system.nodes) {
      add(fmt::format("{} {} {}", node.mass_N.mass, fmt::join(node.mass_N.centre, " "),
                      fmt::join(node.mass_N.inertia.reshaped(), " ")));
    }
  }
  return fmt::format("{:016x}", hash);
}

// Writing and reading walk the same list of fields, so they cannot disagree.
template <class StateType, class Visit>
void forEachField(StateType& state, const Visit& visit) {
  visit("time", state.time);
  visit("origin", state.control.origin);
  visit("stepsTaken", state.control.stepsTaken);
  visit("lastSize", state.control.lastSize);
  visit("nextSize", state.control.nextSize);
  visit("peakSpeed", state.control.peakSpeed);
  visit("travel", state.control.travel);
  visit("isStiff", state.control.isStiff);
  visit("evidence", state.control.evidence);
  visit("patience", state.control.patience);
  visit("explicitSize", state.control.explicitSize);
  visit("markedTime", state.control.markedTime);
  visit("openingEnergy", state.account.opening);
  visit("work", state.account.work);
  visit("dissipatedEnergy", state.account.dissipated);
  visit("suppliedPower", state.account.power.supplied);
  visit("dissipatedPower", state.account.power.dissipated);
}

template <class DriveStateType, class Visit>
void forEachDriveField(DriveStateType& drive, const Visit& visit) {
  visit("hold", drive.hold);
  visit("grips", drive.grips);
  visit("isJammed", drive.isJammed);
  visit("integral", drive.integral);
  visit("error", drive.error);
  visit("effortRate", drive.effortRate);
}

template <class CouplerStateType, class Visit>
void forEachCouplerField(CouplerStateType& coupler, const Visit& visit) {
  visit("isEngaged", coupler.isEngaged);
  visit("zero", coupler.zero);
  visit("latches", coupler.latches);
  visit("latchesBeyond", coupler.latchesBeyond);
  visit("waitingLatch", coupler.waitingLatch);
  visit("threshold", coupler.threshold);
}

template <class Node, class Visit>
void forEachVector(Node& node, const Visit& visit) {
  visit("centre", std::span(node.p_WC.data(), 3));
  visit("quaternion", std::span(node.q_WN.coeffs().data(), 4));
  visit("velocity", std::span(node.velocity.data(), 6));
  visit("acceleration", std::span(node.acceleration.data(), 6));
  visit("history", std::span(node.pseudoAcceleration.data(), 6));
}

// No name has a second line.
std::string keyOfAngle(const System& system, std::size_t angle) {
  const std::string& name = system.nameOf(system.countedAngles[angle].item);
  const int place = placeInItem(system, static_cast<int>(angle));
  return place == 0 ? name : fmt::format("{}\n{}", name, place);
}

const std::string& nameOfLoad(const System& system, std::size_t load) {
  return system.nameOf(system.appearance.loads[load].item);
}

// No item's name has a line break.
std::string savedNameOf(const System& system, std::size_t index) {
  const Node& node = system.nodes[index];
  const std::string& name = system.nameOf(node.item);
  return node.isInner() ? fmt::format("{}\n{}", name, node.place) : name;
}

// Names are unique, so the search of operator[] is spared.
Json& addNamed(Json& object, const std::string& name) {
  if (object.is_null()) {
    object = Json::object();
  }
  return object.get_ref<Json::object_t&>().emplace_back(name, Json()).second;
}

Json toJson(const State& state, const System& system) {
  Json json = {{"nodes", Json::array()}, {"angles", Json::object()}, {"rows", Json::array()}};
  forEachField(state, [&](const char* key, auto value) { json[key] = value; });
  json[allowanceKey] = state.control.newtonAllowance;
  for (std::size_t index = 1; index < state.nodes.size(); ++index) {
    const Vec3& centre_N = system.nodes[index].mass_N.centre;
    Json node = {{"name", savedNameOf(system, index)},
                 {"components", system.nodes[index].components.to_ulong()},
                 {"localCentre", std::vector(centre_N.begin(), centre_N.end())}};
    forEachVector(state.nodes[index], [&](const char* key, std::span<const double> values) {
      node[key] = std::vector(values.begin(), values.end());
    });
    json["nodes"].push_back(std::move(node));
  }
  for (std::size_t angle = 0; angle < state.angles.size(); ++angle) {
    addNamed(json["angles"], keyOfAngle(system, angle)) = state.angles[angle];
  }
  for (std::size_t group = 0; group < state.multipliers.size(); ++group) {
    const Vec6& multipliers = state.multipliers[group];
    json["rows"].push_back({{"multipliers", std::vector(multipliers.begin(), multipliers.end())},
                            {"modes", state.rowModes[group]}});
  }
  for (int index = 0; index < std::ssize(state.drives); ++index) {
    Json& saved = addNamed(json["drives"], system.nameOfDrive(index));
    forEachDriveField(state.drives[index],
                      [&](const char* key, auto value) { saved[key] = value; });
    const Vec3& held = state.drives[index].held;
    saved["held"] = std::vector(held.begin(), held.end());
  }
  for (std::size_t index = 0; index < state.couplers.size(); ++index) {
    Json& saved = addNamed(json["couplers"], system.nameOf(system.couplers[index].item));
    forEachCouplerField(state.couplers[index],
                        [&](const char* key, const auto& value) { saved[key] = value; });
  }
  for (std::size_t load = 0; load < state.loadValues.size(); ++load) {
    const Vec3& value = state.loadValues[load];
    addNamed(json["loads"], nameOfLoad(system, load)) = std::vector(value.begin(), value.end());
  }
  return json;
}

[[noreturn]] void refuseDamage(std::string_view what) {
  throw InputError(fmt::format("the state file is damaged: {}. Save it again.", what));
}

// Finds what a state has under `key` for each item, by the item's name.
class SavedItems {
 public:
  SavedItems(const Json& state, const char* key) {
    if (state.contains(key)) {
      for (const auto& [name, saved] : state.at(key).get_ref<const Json::object_t&>()) {
        byName_.emplace(name, &saved);
      }
    }
  }

  const Json* find(std::string_view name) const {
    const auto found = byName_.find(name);
    return found != byName_.end() ? found->second : nullptr;
  }

  const Json& at(std::string_view name) const {
    const Json* saved = find(name);
    if (saved == nullptr) {
      refuseDamage("it lacks " + quote(name));
    }
    return *saved;
  }

 private:
  std::map<std::string_view, const Json*> byName_;
};

void readList(const Json& list, std::string_view key, std::span<double> values) {
  const auto numbers = list.get<std::vector<double>>();
  if (numbers.size() != values.size()) {
    refuseDamage(fmt::format("{} must have {} numbers", key, values.size()));
  }
  std::copy(numbers.begin(), numbers.end(), values.begin());
}

void readNumbers(const Json& json, const char* key, std::span<double> values) {
  readList(json.at(key), key, values);
}

// The library would cast any number to a whole one.
template <class Field>
void readField(const Json& json, const char* key, Field& field) {
  if constexpr (std::is_enum_v<Field> || (std::is_integral_v<Field> && std::is_signed_v<Field>)) {
    const double largest = std::is_enum_v<Field> ? 255 : (sizeof(Field) > sizeof(int) ? 1e15 : 1e9);
    const auto number = json.get<double>();
    if (!json.is_number_integer() || number > largest ||
        number < (std::is_enum_v<Field> ? 0 : -largest)) {
      refuseDamage(fmt::format("{} is not a whole number within its range", key));
    }
  }
  json.get_to(field);
}

template <class Field, std::size_t Count>
void readField(const Json& json, const char* key, std::array<Field, Count>& fields) {
  for (std::size_t index = 0; index < Count; ++index) {
    readField(json.at(index), key, fields.at(index));
  }
}

// Returns the names of the nodes that the file does not have.
std::vector<std::string> readMotion(const Json& json, const System& system, State& state) {
  std::map<std::string, const Json*> savedNodes;
  for (const Json& node : json.at("nodes")) {
    savedNodes[node.at("name").get<std::string>()] = &node;
  }
  std::vector<std::string> missing;
  for (std::size_t index = 1; index < state.nodes.size(); ++index) {
    const std::string name = savedNameOf(system, index);
    const Json* saved = savedNodes[name];
    if (saved == nullptr || saved->at("components") != system.nodes[index].components.to_ulong()) {
      missing.push_back(name);
      continue;
    }
    forEachVector(state.nodes[index], [&](const char* key, std::span<double> values) {
      readNumbers(*saved, key, values);
    });
    if (std::abs(state.nodes[index].q_WN.norm() - 1) > 1e-9) {
      refuseDamage(fmt::format("the quaternion of {} is not of unit length", quote(name)));
    }
    Vec3 centre_N;
    readNumbers(*saved, "localCentre", {centre_N.data(), 3});
    if (const Vec3 shift_N = system.nodes[index].mass_N.centre - centre_N; !shift_N.isZero(0)) {
      state.nodes[index] = recentred(state.nodes[index], shift_N);
    }
  }
  if (!json.contains("angles")) {
    refuseDamage("it lacks the joints' angles");
  }
  const SavedItems angles(json, "angles");
  for (std::size_t angle = 0; angle < state.angles.size(); ++angle) {
    if (const Json* saved = angles.find(keyOfAngle(system, angle))) {
      saved->get_to(state.angles[angle]);
    }
  }
  const SavedItems drives(json, "drives");
  for (int index = 0; index < std::ssize(state.drives); ++index) {
    const Json* saved = drives.find(system.nameOfDrive(index));
    state.drives[index].integral = saved != nullptr ? saved->value("integral", 0.0) : 0;
  }
  state.time = json.at("time").get<double>();
  if (state.time < 0) {
    refuseDamage("its time is negative");
  }
  return missing;
}

State readExactly(const Json& json, const System& system) {
  State state = system.start;
  if (!readMotion(json, system, state).empty() || json.at("rows").size() != system.groups.size()) {
    refuseDamage("it lacks some of the nodes or joints");
  }
  forEachField(state, [&](const char* key, auto& value) { readField(json.at(key), key, value); });
  StepControl& control = state.control;
  control.newtonAllowance = json.value(allowanceKey, 1.0);
  if (control.newtonAllowance < 1 ||
      control.newtonAllowance > StepControl::largestNewtonAllowance) {
    refuseDamage(fmt::format("{} is out of range", allowanceKey));
  }
  const double stepSize = system.settings.solver.stepSize;
  const double gridTime = control.origin + static_cast<double>(control.stepsTaken + 1) * stepSize;
  if (control.nextSize < 0 || (stepSize != automatic && gridTime <= state.time)) {
    refuseDamage("its next step would go back in time");
  }
  const Json& groups = json.at("rows");
  for (std::size_t group = 0; group < system.groups.size(); ++group) {
    const Json& rows = groups.at(group);
    readNumbers(rows, "multipliers", {state.multipliers[group].data(), 6});
    readField(rows.at("modes"), "modes", state.rowModes[group]);
    if (*std::max_element(state.rowModes[group].begin(), state.rowModes[group].end()) >
        RowMode::HoldsVelocity) {
      refuseDamage("a row has no such mode");
    }
  }
  const SavedItems drives(json, "drives");
  for (int index = 0; index < std::ssize(state.drives); ++index) {
    const Json& saved = drives.at(system.nameOfDrive(index));
    DriveState& drive = state.drives[index];
    forEachDriveField(drive,
                      [&](const char* key, auto& value) { readField(saved.at(key), key, value); });
    readNumbers(saved, "held", {drive.held.data(), 3});
    if (drive.hold > Hold::Master || std::ranges::max(drive.grips) > Grip::Stalled) {
      refuseDamage("a joint has no such hold");
    }
    system.setHold(state, index, drive.hold);
  }
  const SavedItems couplers(json, "couplers");
  for (int index = 0; index < std::ssize(state.couplers); ++index) {
    const Json& saved = couplers.at(system.nameOf(system.couplers[index].item));
    CouplerState& coupler = state.couplers[index];
    forEachCouplerField(
        coupler, [&](const char* key, auto& value) { readField(saved.at(key), key, value); });
    const bool canShift = system.couplers[index].ratio && coupler.waitingLatch >= 0 &&
                          coupler.waitingLatch < std::ssize(coupler.latches);
    const LatchedFormula* formula = formulaOf(system.couplers[index]);
    if (coupler.latches.size() > (formula != nullptr ? formula->latchCount() : 0) ||
        (coupler.isShifting() && !canShift)) {
      refuseDamage("a coupler has no such comparison");
    }
    system.setEngaged(state, index, coupler.isEngaged);
  }
  state.loadValues.resize(json.contains("loads") ? system.loadValues.size() : 0);
  const SavedItems loads(json, "loads");
  for (std::size_t load = 0; load < state.loadValues.size(); ++load) {
    const std::string& name = nameOfLoad(system, load);
    readList(loads.at(name), name, {state.loadValues[load].data(), 3});
  }
  return state;
}

SavedRun readRun(const Json& root, const System& system, std::vector<Diagnostic>& notes) {
  const bool isSameModel = root.at("model") == fingerprintOf(system);
  if (isSameModel && !root.at("lastStep").is_null()) {
    return {readExactly(root.at("state"), system), readExactly(root.at("lastStep"), system)};
  }
  SavedRun run{system.start};
  const std::vector<std::string> missing = readMotion(root.at("state"), system, run.state);
  if (!missing.empty() && missing.size() + 1 == system.nodes.size()) {
    throw InputError("the state file has none of this model's nodes. Check both file names.");
  }
  notes.push_back(
      {Severity::Note, "",
       fmt::format("{} Its bodies take the saved poses and velocities, and stepping starts afresh.",
                   isSameModel ? "What step functions had changed in the model was not saved."
                               : "The model has changed since the state was saved.")});
  if (!missing.empty()) {
    notes.push_back({Severity::Warning, "",
                     fmt::format("The saved state lacks {}, which the model's start stands in for.",
                                 listNames(missing, "and"))});
  }
  return run;
}

}  // namespace

std::string writeState(const SavedRun& run, const System& system) {
  const Json root = {{stateFormatKey, stateFormatNumber},
                     {"model", fingerprintOf(system)},
                     {"state", toJson(run.state, system)},
                     {"lastStep", run.lastStep ? toJson(*run.lastStep, system) : Json()}};
  return root.dump(-1, ' ', false, Json::error_handler_t::replace) + '\n';
}

void saveState(const SavedRun& run, const System& system, const std::filesystem::path& path) {
  writeJsonFile(path, writeState(run, system), mostSavedItems);
}

SavedRun loadState(const std::filesystem::path& path, const System& system,
                   std::vector<Diagnostic>& notes) {
  return readState(readFile(path, largestJsonFile), system, notes);
}

SavedRun readState(std::string_view text, const System& system, std::vector<Diagnostic>& notes) {
  const Json root = parseJson(text, mostSavedItems);
  if (!root.is_object() || !root.contains(stateFormatKey)) {
    throw InputError("this is not a saved state. 'pivotry run --save-state' writes one.");
  }
  if (root[stateFormatKey] != stateFormatNumber) {
    throw InputError(
        fmt::format("the state has format {}, and this Pivotry reads format {}. Use a newer one.",
                    quote(root[stateFormatKey].dump()), stateFormatNumber));
  }
  try {
    return readRun(root, system, notes);
  } catch (const Json::exception& error) {
    const std::string_view reason = error.what();
    refuseDamage(reason.substr(reason.find(' ') + 1));
  }
}

}  // namespace pivotry
