#include "engine/items/flexible/rider.h"

#include "engine/sparse/block_matrix.h"
#include "engine/system/slope.h"

namespace pivotry::items {
namespace {

constexpr int angleRow = 2;

// Φ = p_WR - r in x and y, and the angle from r' to the rider's x axis.
struct Rider {
  int node = groundNode;
  std::vector<CurveShare> shares;
  AddedGroup group;

  Vec2 sum(const Kinematics& kinematics, double CurveShare::*weight, Vec3 NodeMotion::*part) const {
    Vec2 total = Vec2::Zero();
    for (const CurveShare& share : shares) {
      total += share.*weight * (kinematics.nodes[share.node].*part).head<2>();
    }
    return total;
  }

  Vec2 slope(const Kinematics& kinematics) const {
    return sum(kinematics, &CurveShare::ofSlope, &NodeMotion::p_WC);
  }
};

class Riders final : public Batch {
 public:
  void add(Rider rider) { riders_.push_back(std::move(rider)); }

  void evaluate(const Kinematics& kinematics, Equations& equations) const override {
    for (const Rider& rider : riders_) {
      const NodeMotion& own = kinematics.nodes[rider.node];
      const ConstraintRow first(equations.rows, rider.group.index);
      const Vec2 position = rider.sum(kinematics, &CurveShare::ofPosition, &NodeMotion::p_WC);
      for (int axis = 0; axis < 2; ++axis) {
        (first + axis).setResidual(own.p_WC[axis] - position[axis]);
        (first + axis).setJacobian(0, Vec6::Unit(axis));
        for (int side = 0; const CurveShare& share : rider.shares) {
          (first + axis).setJacobian(++side, -share.ofPosition * Vec6::Unit(axis));
        }
      }
      const SlopeGradients gradients(rider.slope(kinematics));
      const Vec2 x_W = own.R_WN.col(0).head<2>();
      const ConstraintRow angle = first + angleRow;
      angle.setResidual(std::atan2(gradients.turn.dot(x_W), gradients.growth.dot(x_W)));
      angle.setJacobian(0, fromTorque(Vec3::UnitZ()));
      for (int side = 0; const CurveShare& share : rider.shares) {
        angle.setJacobian(++side, stack(-share.ofSlope * inSpace(gradients.turn), Vec3::Zero()));
      }
    }
  }

  void evaluateRates(const Kinematics& kinematics, RowValues& rows) const override {
    for (const Rider& rider : riders_) {
      const Vec2 rate = rider.sum(kinematics, &CurveShare::ofSlope, &NodeMotion::v_WC);
      ConstraintRow(rows, rider.group.index, angleRow)
          .setBias(-SlopeGradients(rider.slope(kinematics)).biasOfAngle(rate));
    }
  }

  void addTangent(const Kinematics& kinematics, const TangentRequest& request,
                  BlockMatrix& matrix) const override {
    if (!request.isComplete) {
      return;
    }
    for (const Rider& rider : riders_) {
      const double torque = request.multipliers[rider.group.index.group][angleRow];
      const Mat3 onSlope = -request.stiffness * torque *
                           inSpace(SlopeGradients(rider.slope(kinematics)).hessianOfAngle());
      const auto count = static_cast<int>(rider.shares.size());
      int link = rider.group.firstPairLink + count;  // Those to the rider itself come first.
      for (int row = 0; row < count; ++row) {
        const CurveShare& share = rider.shares[row];
        matrix.addToDiagonal(share.node, topLeft, share.ofSlope * share.ofSlope * onSlope);
        for (int column = row + 1; column < count; ++column) {
          matrix.addToLink(link++, topLeft, share.ofSlope * rider.shares[column].ofSlope * onSlope);
        }
      }
    }
  }

  // Its rows act within the cable, and do no work.
  void report(const Kinematics& /*kinematics*/, const Equations& /*equations*/,
              Readout& /*readout*/) const override {}

 private:
  std::vector<Rider> riders_;
};

}  // namespace

Anchor addRider(const ResolvedItem& marker, std::vector<CurveShare> shares,
                SystemBuilder& builder) {
  PlanarMotion position = {Vec2::Zero(), Vec2::Zero(), Vec2::Zero()};
  PlanarMotion slope = position;
  std::vector<int> nodes = {groundNode};
  for (const CurveShare& share : shares) {
    const NodeStart& start = builder.startOf(share.node);
    position[0] += share.ofPosition * start.X_WN.position.head<2>();
    position[1] += share.ofPosition * start.v_WN.head<2>();
    slope[0] += share.ofSlope * start.X_WN.position.head<2>();
    slope[1] += share.ofSlope * start.v_WN.head<2>();
    nodes.push_back(share.node);
  }
  if (slope[0].isZero(0)) {
    marker.fail(
        "its cable starts with a cusp there. Move the cable's nodes, or turn their slopes.");
  }
  const SectionMotion start = motionAlong(position, slope);
  nodes.front() =
      builder.addInnerNode(marker.id(), 1, rigidInPlane,
                           {start.X_WS, start.velocity_W.head<3>(), start.velocity_W.tail<3>()});
  builder.batch<Riders>().add(
      {nodes.front(), std::move(shares),
       builder.addRows(marker.id(), nodes, {{}, {}, {.isAngle = true}}, false)});
  return {nodes.front()};
}

Anchor addRiderOn(int node, const ResolvedItem& marker, SystemBuilder& builder) {
  return addRider(marker, {{node, 1, 0}, {node + 1, 0, 1}}, builder);
}

Site withTurningFrame(Site ofNode, const ResolvedItem& marker, SystemBuilder& builder) {
  if (hasSlope(builder.system(), ofNode.anchor.node)) {
    ofNode.anchor = addRiderOn(ofNode.anchor.node, marker, builder) * ofNode.anchor.X_NA;
  }
  return ofNode;
}

}  // namespace pivotry::items
