#pragma once

#include <tuple>
#include <vector>

#include "engine/items/joints/articulation.h"
#include "engine/items/joints/joint_glyph.h"
#include "engine/items/joints/joint_type.h"
#include "engine/items/joints/parts.h"

namespace pivotry::items {

/// All the joints that are made of these parts. A part that depends on time names a type IsDriven.
template <class... Parts>
class Joints final : public Batch {
 public:
  /// A joint that has coordinates.
  static void add(Articulation& joint, const std::tuple<Parts...>& parts = {}) {
    joint.finish(add(joint.item, joint.builder, joint.markers, parts, joint.rows()));
  }

  /// `lastRows` follow those of the parts in the group, and are for the caller to evaluate.
  static AddedJoint add(const ResolvedItem& item, SystemBuilder& builder, const MarkerPair& markers,
                        const std::tuple<Parts...>& parts = {},
                        const std::vector<RowDeclaration>& lastRows = {}) {
    std::vector<RowDeclaration> rows;
    rows.reserve(6);
    int angleCount = 0;
    const auto declare = [&](const auto& part) {
      for (int row = 0; row < part.rowCount; ++row) {
        constexpr bool isDriven = requires {
          typename std::remove_cvref_t<decltype(part)>::IsDriven;
        };
        rows.push_back({.isAngle = part.isAngle(row), .isDriven = isDriven});
        angleCount += part.isAngle(row) && !isDriven ? 1 : 0;
      }
    };
    (declare(std::get<Parts>(parts)), ...);
    const auto partRowCount = static_cast<int>(rows.size());
    rows.insert(rows.end(), lastRows.begin(), lastRows.end());
    const Member joint{
        builder.attach(markers.first),
        builder.attach(markers.second),
        builder.addRows(item.id(), {markers.first.node, markers.second.node}, rows, true),
        builder.addEffort(item),
        item.id(),
        angleCount == 3,
        parts};
    for (const Attachment* marker : {&joint.first, &joint.second}) {
      builder.noteLength(marker->node == groundNode ? 0 : marker->lever_N.norm());
    }
    builder.batch<Joints>().joints_.push_back(joint);
    return {joint.group, partRowCount, joint.effort};
  }

  [[gnu::flatten]] void evaluate(const Kinematics& kinematics,
                                 Equations& equations) const override {
    for (const Member& joint : joints_) {
      forEachPart(joint, kinematics, [&](const auto& part, const auto& a, const auto& b, int row) {
        part.evaluate(a, b, ConstraintRow(equations.rows, joint.group.index, row));
      });
    }
  }

  void evaluateRates(const Kinematics& kinematics, RowValues& rows) const override {
    for (const Member& joint : joints_) {
      forEachPart(joint, kinematics, [&](const auto& part, const auto& a, const auto& b, int row) {
        part.evaluateBias(a, b, ConstraintRow(rows, joint.group.index, row));
      });
    }
  }

  void addTangent(const Kinematics& kinematics, const TangentRequest& request,
                  BlockMatrix& matrix) const override {
    if (!request.isComplete) {
      return;
    }
    for (const Member& joint : joints_) {
      const Vec6 weighted = request.stiffness * request.multipliers[joint.group.index.group];
      PairStiffness stiffness(matrix,
                              {joint.first.node, joint.second.node, joint.group.firstPairLink},
                              kinematics.point(joint.first), kinematics.point(joint.second));
      forEachPart(joint, kinematics, [&](const auto& part, const auto& a, const auto& b, int row) {
        part.addStiffness(a, b, &weighted[row], stiffness);
      });
    }
  }

  // Where every rotation is held, the frames are either alike or half a turn apart. A hinge whose
  // axes are opposed is still the same hinge.
  std::vector<ItemId> reversedItems(const Kinematics& kinematics) const override {
    std::vector<ItemId> reversed;
    for (const Member& joint : joints_) {
      const Mat3 R_AB =
          kinematics.frame(joint.first).R_WM.transpose() * kinematics.frame(joint.second).R_WM;
      if (joint.holdsEveryRotation && R_AB.trace() < 1) {
        reversed.push_back(joint.item);
      }
    }
    return reversed;
  }

  void report(const Kinematics& kinematics, const Equations& equations,
              Readout& readout) const override {
    for (const Member& joint : joints_) {
      const auto [group, side] = joint.group.index;
      const Vec6 onFirst = -equations.rows.jacobians[side] * readout.multipliers[group];
      const Vec6 onSecond = -equations.rows.jacobians[side + 1] * readout.multipliers[group];
      Effort& effort = readout.efforts[joint.effort];
      effort.addAt(kinematics.point(joint.second), onSecond);
      effort.onFirstNode_W += onFirst;
      effort.power += onFirst.dot(kinematics.nodes[joint.first.node].velocity()) +
                      onSecond.dot(kinematics.nodes[joint.second.node].velocity());
    }
  }

 private:
  struct Member {
    Attachment first;
    Attachment second;
    AddedGroup group;
    int effort = 0;
    ItemId item;
    bool holdsEveryRotation = false;
    std::tuple<Parts...> parts;
  };

  // Calls visit(part, first frame, second frame, the part's first row).
  template <class Visit>
  static void forEachPart(const Member& joint, const Kinematics& kinematics, const Visit& visit) {
    const FrameMotion a = kinematics.frame(joint.first);
    const FrameMotion b = kinematics.frame(joint.second);
    int row = 0;
    const auto visitNext = [&](const auto& part) {
      if constexpr (requires { part.at(kinematics); }) {  // It needs more than the two frames.
        visit(part.at(kinematics), a, b, row);
      } else {
        visit(part, a, b, row);
      }
      row += part.rowCount;
    };
    (visitNext(std::get<Parts>(joint.parts)), ...);
  }

  std::vector<Member> joints_;
};

}  // namespace pivotry::items
