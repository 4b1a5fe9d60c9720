#include "engine/items/loads/load.h"

#include <algorithm>

#include <fmt/core.h>

#include "engine/core/text.h"
#include "engine/expr/switch_times.h"
#include "engine/sparse/block_matrix.h"
#include "engine/system/strand.h"

namespace pivotry::items {
namespace {

// Before the first row and after the last, their values hold.
class TimeTable final : public UserFunction {
 public:
  explicit TimeTable(TablePointer table) : table_(std::move(table)) {}

  void evaluate(std::span<const double> arguments, std::span<double> results) const override {
    const std::vector<double>& times = table_->arguments();
    const double time = std::clamp(arguments[0], times.front(), times.back());
    for (int column = 0; column < std::ssize(results); ++column) {
      results[column] = table_->value(time, column);
    }
  }

  bool isSymbolic() const override { return true; }

 private:
  TablePointer table_;
};

FunctionPointer functionOfTime(const ResolvedItem& item, SystemBuilder& builder,
                               const std::string& valueName) {
  FunctionPointer function = item.function(valueName + "UserFunction");
  const TablePointer table = item.table(valueName + "Table");
  if (!table) {
    if (function) {
      builder.addCornerTimes(timesAroundSwitches(*function));
    }
    return function;
  }
  if (function) {
    item.fail(fmt::format("{0}UserFunction and {0}Table would both replace its value. Clear one.",
                          valueName));
  }
  builder.addCornerTimes(table->arguments());
  return std::make_shared<TimeTable>(table);
}

}  // namespace

ParameterTable loadVectorParameters(const std::string& unit, std::string help) {
  return {Parameter::vector("loadVector", unit, {0, 0, 0}, std::move(help)).labelled("Value"),
          Parameter::function("loadVectorUserFunction", unit, {"t", "loadX", "loadY", "loadZ"},
                              {"x", "y", "z"},
                              "Replaces the value. It may use the time t, and the stored value as "
                              "loadX, loadY and loadZ.")
              .labelled("Function of time"),
          loadTableParameter("loadVector", unit, {"time", "x", "y", "z"})};
}

Parameter loadTableParameter(const std::string& valueName, const std::string& unit,
                             std::vector<std::string> columns) {
  return Parameter::table(valueName + "Table", "s", unit, std::move(columns),
                          "Replaces the value by straight lines through these rows. The first and "
                          "the last value hold beyond them.")
      .labelled("Table of time");
}

Parameter bodyFixedParameter() {
  return Parameter::flag("bodyFixed", false,
                         "The value is in the marker's axes, so the load turns with the body.")
      .labelled("Turns with body");
}

Parameter loadMarkerParameter(Feature need) {
  return Parameter::reference("marker", {Category::Marker}, {need}, "Where it acts.");
}

LoadSlot::LoadSlot(const ResolvedItem& item, SystemBuilder& builder, const Vec3& stored)
    : index_(builder.appearance().loads.size()), effort_(builder.addEffort(item)) {
  builder.appearance().loads.push_back({.item = item.id()});
  builder.addLoadValue(stored);
}

LoadSlot::LoadSlot(const ResolvedItem& item, SystemBuilder& builder)
    : LoadSlot(item, builder, Vec3::Zero()) {
  builder.appearance().loads[index_].function = LoadLook::Function::Symbolic;
}

void LoadSlot::drawAt(const Anchor& tail, int headCount, const ResolvedItem& item,
                      SystemBuilder& builder) const {
  LoadLook& look = builder.appearance().loads[index_];
  look.tail = tail;
  look.headCount = headCount;
  look.isShown = item.flag("show");
}

LoadSource::LoadSource(const ResolvedItem& item, SystemBuilder& builder,
                       const std::string& valueName)
    : LoadSlot(item, builder, item.vector(valueName)),
      stored_(item.vector(valueName)),
      function_(functionOfTime(item, builder, valueName)),
      componentCount_(builder.model().at(item.id()).values.at(valueName).as<Scalars>().size()),
      name_(item.name()) {
  if (function_) {
    builder.appearance().loads[index()].function =
        function_->isSymbolic() ? LoadLook::Function::Symbolic : LoadLook::Function::External;
  }
}

Vec3 LoadSource::callFunction(const Kinematics& kinematics) const {
  const double time = kinematics.time;
  const Vec3& value = stored(kinematics);
  const std::array arguments = {time, value.x(), value.y(), value.z()};
  Vec3 result = Vec3::Zero();
  function_->evaluate({arguments.data(), 1 + componentCount_}, {result.data(), componentCount_});
  if (!result.allFinite()) {
    throw SolverError(name_, fmt::format("its user function gives no finite number at t = {:g} s. "
                                         "Look for a division by zero, or a root or logarithm of "
                                         "a negative number.",
                                         time));
  }
  return result;
}

Vec3 LoadSource::reportValue(const Kinematics& kinematics, const Mat3& R_WL,
                             Readout& readout) const {
  LoadValue& reported = valueIn(readout);
  reported.applied_W = R_WL * value(kinematics);
  reported.stored_W = R_WL * stored(kinematics);
  reported.unscaled_W = function_ ? reported.applied_W : reported.stored_W;
  return reported.applied_W;
}

void LoadSource::spreadAlong(int strand, SystemBuilder& builder) const {
  builder.appearance().loads[index()].strand = strand;
  builder.strand(strand).distributedLoads.push_back(static_cast<int>(index()));
}

DirectedLoad::DirectedLoad(const ResolvedItem& item, SystemBuilder& builder, int headCount)
    : source(item, builder, "loadVector"), isBodyFixed(item.flag("bodyFixed")) {
  const Item& markerItem = builder.model().at(item.reference("marker"));
  const Site& site = builder.site(markerItem.id);
  if (isBodyFixed && !markerItem.type->has(Feature::Orientation)) {
    const Item& carrier = builder.model().at(site.carrier);
    const char* remedy = carrier.type->has(Feature::Orientation)
                             ? "Use a MarkerBodyRigid or a MarkerNodeRigid"
                             : "Use a rigid body";
    item.fail(
        fmt::format("a body-fixed load needs an orientation, but its marker {} on {} has "
                    "none. {}, or switch bodyFixed off.",
                    quote(markerItem.name), quote(carrier.name), remedy));
  }
  marker = builder.attach(site.anchor);
  source.drawAt(site.anchor, headCount, item, builder);
}

void LoadStiffness::addDeadForce(int node, const Vec3& lever_W, const Vec3& force_W) const {
  Mat6 stiffness = Mat6::Zero();
  stiffness.bottomRightCorner<3, 3>() = -turningHessian(force_W, lever_W);
  add(node, stiffness);
}

// On the rotation vector θ, a torque m acts as m - ½ θ × m.
void LoadStiffness::addDeadTorque(int node, const Vec3& torque_W) const {
  Mat6 stiffness = Mat6::Zero();
  stiffness.bottomRightCorner<3, 3>() = -0.5 * skew(torque_W);
  add(node, stiffness);
}

void LoadStiffness::addFollower(int node, const Vec6& load_W) const {
  Mat6 stiffness = Mat6::Zero();
  stiffness.topRightCorner<3, 3>() = skew(load_W.head<3>());
  stiffness.bottomRightCorner<3, 3>() = 0.5 * skew(load_W.tail<3>());
  add(node, stiffness);
}

void LoadStiffness::add(int node, const Mat6& stiffness) const {
  const Mat6 skewPart = request_.stiffness / 2 * (stiffness - stiffness.transpose());
  matrix_.addToDiagonal(node, request_.stiffness * stiffness - skewPart);
  if (request_.skewPart != nullptr && !skewPart.isZero(0)) {
    request_.skewPart->push_back({node, node, skewPart});
  }
}

// Jᵀ D J, where the point's velocity is J (v, ω) = v - lever × ω.
void LoadDamping::addAtPoint(int node, const Vec3& lever_W, const Mat3& damping_W) const {
  Eigen::Matrix<double, 3, 6> jacobian;
  jacobian << Mat3::Identity(), -skew(lever_W);
  const Mat6 damping = weight_ * jacobian.transpose() * damping_W * jacobian;
  matrix_.addToDiagonal(node, damping);
}

}  // namespace pivotry::items
