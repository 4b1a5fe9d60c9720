#include "engine/items/joints/dependency.h"

#include <algorithm>

#include <fmt/core.h>

#include "engine/core/text.h"
#include "engine/items/pair_stiffness.h"

// Φ = q - offset - coefficient · q_master. The row's four sides are the follower's two nodes and
// the master's. It is one-way: it pushes along the gradient of q alone.

namespace pivotry::items {
namespace {

class Dependencies final : public Batch {
 public:
  void add(const System& system, int drive) {
    system_ = &system;
    drives_.push_back(drive);
  }

  void evaluate(const Kinematics& kinematics, Equations& equations) const override {
    forEach([&](const Joint& follower, const Dependency& law, const Joint& master, int /*drive*/) {
      const CoordinateMotion own = follower.measure(kinematics);
      const CoordinateMotion leading = master.measure(kinematics);
      const ConstraintRow row(equations.rows, law.index);
      row.setResidual(own.value - law.offset - law.coefficient * leading.value);
      row.setJacobian(0, own.onFirst);
      row.setJacobian(1, own.onSecond);
      row.setJacobian(2, -law.coefficient * leading.onFirst);
      row.setJacobian(3, -law.coefficient * leading.onSecond);
      row.setForceDirection(0, own.onFirst);
      row.setForceDirection(1, own.onSecond);
    });
  }

  void evaluateRates(const Kinematics& kinematics, RowValues& rows) const override {
    forEach([&](const Joint& follower, const Dependency& law, const Joint& master, int /*drive*/) {
      ConstraintRow(rows, law.index)
          .setBias(follower.bias(kinematics) - law.coefficient * master.bias(kinematics));
    });
  }

  void addTangent(const Kinematics& kinematics, const TangentRequest& request,
                  BlockMatrix& matrix) const override {
    if (!request.isComplete) {
      return;
    }
    forEach([&](const Joint& follower, const Dependency& law, const Joint& /*master*/, int drive) {
      const FrameMotion a = kinematics.frame(follower.first);
      const FrameMotion b = kinematics.frame(follower.second);
      PairStiffness stiffness(
          matrix,
          {follower.first.node, follower.second.node, system_->drives[drive].group.firstPairLink},
          a, b);
      stiffness.addFreedom(request.stiffness * request.multipliers[law.index.group][0],
                           follower.freedoms[0], a, b);
    });
  }

  void report(const Kinematics& kinematics, const Equations& /*equations*/,
              Readout& readout) const override {
    forEach([&](const Joint& follower, const Dependency& law, const Joint& /*master*/, int) {
      const double hold = -readout.multipliers[law.index.group][0];
      const CoordinateMotion own = follower.measure(kinematics);
      Effort& effort = readout.efforts[follower.effort];
      effort.addAt(kinematics.point(follower.second), hold * own.onSecond);
      effort.onFirstNode_W += hold * own.onFirst;
      effort.power += hold * own.rate;
      effort.drive[0] += hold;
    });
  }

 private:
  template <class Visit>
  void forEach(const Visit& visit) const {
    for (const int drive : drives_) {
      const Dependency& law = *system_->drives[drive].dependency;
      visit(system_->jointOf(drive), law, system_->joints[law.master], drive);
    }
  }

  const System* system_ = nullptr;  // It owns this batch.
  std::vector<int> drives_;
};

const Item* masterOf(const Model& model, const Item& joint) {
  return joint.values.at("mode") == Value("dependent")
             ? model.find(joint.values.at("master").as<ItemId>())
             : nullptr;
}

// Only the first joint of a cycle reports it.
void refuseCycle(const Model& model, const Item& first) {
  std::vector<const Item*> chain = {&first};
  const Item* next = masterOf(model, first);
  while (next != nullptr && next->type->has(Feature::Axis) && next->id.index > first.id.index &&
         std::ranges::count(chain, next) == 0) {
    chain.push_back(next);
    next = masterOf(model, *next);
  }
  if (next != &first) {
    return;
  }
  std::vector<std::string> names;
  names.reserve(chain.size());
  for (const Item* joint : chain) {
    names.push_back(joint->name);
  }
  throw InputError(first.name,
                   chain.size() == 1
                       ? "it is its own master, which is a cycle. Choose another joint."
                       : fmt::format("{} follow each other in a cycle. Give one of them another "
                                     "mode or another master.",
                                     listNames(names, "and")));
}

void tie(SystemBuilder& builder, ItemId item, ItemId masterItem, Dependency law) {
  const System& system = builder.system();
  refuseCycle(system.model, system.model.at(item));
  law.master = builder.site(masterItem).joint;
  if (builder.site(masterItem).idleJoint != noJoint) {
    throw InputError(
        system.nameOf(item),
        fmt::format(
            "its master {} is not active. Make that active, or give this joint another mode.",
            quote(system.nameOf(masterItem))));
  }
  if (law.master == noJoint) {
    throw InputError(system.nameOf(item),
                     fmt::format("its master {} joins a body without an orientation, and so has no "
                                 "angle. Choose another.",
                                 quote(system.nameOf(masterItem))));
  }
  const Joint& follower = system.joints[builder.site(item).joint];
  const Joint& master = system.joints[law.master];
  if (master.angle != noAngle) {
    builder.useAngleInEquations(master.angle);
  }
  const RowDeclaration row{
      .isAngle = follower.freedoms[0].isTurn, .isOneWay = true, .startMode = RowMode::Off};
  law.index = builder
                  .addRows(item,
                           {follower.first.node, follower.second.node, master.first.node,
                            master.second.node},
                           {row}, false)
                  .index;
  builder.drive(follower.drive).dependency = law;
  builder.batch<Dependencies>().add(system, follower.drive);
}

}  // namespace

void addDependency(const ResolvedItem& item, SystemBuilder& builder) {
  const Dependency law{.offset = item.number("offset"), .coefficient = item.number("coefficient")};
  builder.defer({item.id(), [&builder, id = item.id(), master = item.reference("master"), law] {
                   tie(builder, id, master, law);
                 }});
}

}  // namespace pivotry::items
