#include "engine/items/couplers/coupler_equations.h"

#include <algorithm>

#include <fmt/core.h>

#include "engine/items/pair_stiffness.h"
#include "engine/sparse/block_matrix.h"
#include "engine/system/coupler_reading.h"

// A law holds positions:   Φ(q, t) - zero = 0,   with the efforts -λ ∂Φ/∂qᵢ.
// A ratio holds speeds:    v2 - r v1 = 0,        with the efforts -λ (-r, 1), which do no work.
//
// Where r depends on the speeds, the Jacobian has its slopes too, and the row is one-way. While it
// shifts, the row holds the threshold of its comparison instead, and r is v2 / v1.
//
// A user's Φ may have any scale, but pivots and gaps are judged by fixed ones. So the row is
// divided by the size of its gradient. That factor is not differentiated: any multiple of a row is
// as good.

namespace pivotry::items {
namespace {

// A gradient has vanished if it would change by its own size within this many radians.
constexpr double leastGradient = 1e-9;

constexpr double plainReduction = 1000;
constexpr double largestBoost = 1000;

bool hasTurn(const Coupler& coupler) {
  return std::ranges::any_of(coupler.freedoms, &CoupledFreedom::isTurn);
}

// One engaged coupler, at one instant.
class CouplerNow : public CouplerReading {
 public:
  CouplerNow(const System& system, const Kinematics& kinematics, int index)
      : CouplerReading(system, system.couplers[index], kinematics),
        coupler(system.couplers[index]),
        system_(system),
        kinematics_(kinematics),
        state_(kinematics.couplers[index]) {
    point.latches = state_.latches;
  }

  // By the freedoms, and scaled.
  struct Row {
    double residual = 0;
    Vec3 jacobian;
    Vec3 direction;
    double timeDerivative = 0;
    double bias = 0;  // But for the freedoms' own.
    Mat3 hessian = Mat3::Zero();
  };

  bool holdsSpeed() const { return coupler.ratio && !state_.isAtRest; }

  // Only its first three members are sure to be set.
  Row slope() const { return coupler.law ? ofSlope(coupler.law->slopeAt(point)) : whole(); }

  Row whole() const {
    if (state_.isShifting()) {
      return ofShift(
          coupler.ratio->operandAt(state_.waitingLatch, ratioArguments(), state_.latches));
    }
    if (holdsSpeed()) {
      return ofRatio(coupler.ratio->at(ratioArguments(), state_.latches));
    }
    return ofCurvature(coupler.law ? coupler.law->curvatureAt(point)
                                   : coupler.ratio->lawAtRest(state_.anchor, point));
  }

  double biasOfFreedoms(const Vec3& weights) const {
    double bias = 0;
    for (int i = 0; i < coupler.size(); ++i) {
      bias += weights[i] * coupler.freedoms[i].bias(kinematics_);
    }
    return bias;
  }

  const Coupler& coupler;

 private:
  double scaleOf(const Vec3& gradient, double least = 0) const {
    const double size = gradient.cwiseProduct(point.units).norm();
    if (!(size > least)) {
      throw SolverError(
          system_.nameOf(coupler.item),
          fmt::format("the gradient of {} vanishes at {}, so it holds nothing there. Write it so "
                      "that it crosses zero with a slope, and not as a square, or start elsewhere.",
                      coupler.law ? coupler.law->gradientSource() : "the condition in its ratio",
                      point.describe()));
    }
    // With the slow wheel of a great reduction held, what is left of the row would look redundant.
    const double boost =
        std::clamp(reductionOf(coupler, point) / plainReduction, 1.0, largestBoost);
    return (hasTurn(coupler) ? 1 : system_.length) * boost / size;
  }

  Row ofSlope(const LawSlope& law) const {
    const double scale = scaleOf(law.gradient);
    return {scale * (law.value - state_.zero), scale * law.gradient, scale * law.gradient};
  }

  Row ofCurvature(const LawCurvature& law) const {
    const Mat3 hessian = law.second.topLeftCorner<3, 3>();
    const double bend = (point.units.asDiagonal() * hessian * point.units.asDiagonal()).norm();
    const double scale = scaleOf(law.gradient, coupler.law ? leastGradient * bend : 0);
    const Eigen::Vector4d along = rates.homogeneous();
    Row row = ofSlope(law);
    row.timeDerivative = scale * law.byTime;
    row.bias = scale * along.dot(law.second * along);
    row.hessian = scale * hessian;
    return row;
  }

  Row ofRatio(const RatioLaw::Sample& ratio) const {
    const auto [byQ1, byQ2, byV1, byV2, byTime] = ratio.slopes;
    const Vec3 direction(-ratio.value, 1, 0);
    const double scale = scaleOf(direction);
    Row row{.residual = scale * direction.dot(rates),
            .jacobian = scale * (direction - rates[0] * Vec3(byV1, byV2, 0)),
            .direction = scale * direction,
            .bias = -scale * rates[0] * (byQ1 * rates[0] + byQ2 * rates[1] + byTime)};
    row.timeDerivative = row.residual - row.jacobian.dot(rates);
    return row;
  }

  Row ofShift(const RatioLaw::Sample& operand) const {
    const auto [byQ1, byQ2, byV1, byV2, byTime] = operand.slopes;
    const Vec3 gradient(byV1, byV2, 0);
    const Vec3 direction(-rates[1] / rates[0], 1, 0);
    const double scale = scaleOf(gradient);
    Row row{.residual = scale * (operand.value - state_.threshold),
            .jacobian = scale * gradient,
            .direction = scaleOf(direction) * direction,
            .bias = scale * (byQ1 * rates[0] + byQ2 * rates[1] + byTime)};
    row.timeDerivative = row.residual - row.jacobian.dot(rates);
    return row;
  }

  const System& system_;
  const Kinematics& kinematics_;
  const CouplerState& state_;
};

int linkBetween(const Coupler& coupler, int side, int laterSide) {
  const int sideCount = 2 * coupler.size();
  return coupler.group.firstPairLink + side * (2 * sideCount - side - 1) / 2 + laterSide - side - 1;
}

const Vec6& gradientOn(const CouplerReading& now, int side) {
  const CoordinateMotion& motion = now.motions.at(side / 2);
  return side % 2 == 0 ? motion.onFirst : motion.onSecond;
}

class Couplers final : public Batch {
 public:
  void attach(const System& system) { system_ = &system; }

  void evaluate(const Kinematics& kinematics, Equations& equations) const override {
    for (int index = 0; index < std::ssize(system_->couplers); ++index) {
      const CouplerNow now(*system_, kinematics, index);
      const CouplerNow::Row values = kinematics.couplers[index].isEngaged
                                         ? now.slope()
                                         : CouplerNow::Row{0, Vec3::Zero(), Vec3::Zero()};
      const GroupIndex group = now.coupler.group.index;
      const ConstraintRow row(equations.rows, group);
      row.setResidual(values.residual);
      for (int side = 0; side < 2 * now.coupler.size(); ++side) {
        row.setJacobian(side, values.jacobian[side / 2] * gradientOn(now, side));
        if (system_->groups[group.group].hasOneWayRows) {
          row.setForceDirection(side, values.direction[side / 2] * gradientOn(now, side));
        }
      }
    }
  }

  void evaluateRates(const Kinematics& kinematics, RowValues& rows) const override {
    for (const Coupler& coupler : system_->couplers) {
      const ConstraintRow row(rows, coupler.group.index);
      row.setTimeDerivative(0);
      row.setBias(0);
    }
    forEachEngaged(kinematics, [&](const CouplerNow& now) {
      const CouplerNow::Row values = now.whole();
      const ConstraintRow row(rows, now.coupler.group.index);
      row.setTimeDerivative(values.timeDerivative);
      row.setBias(values.bias + now.biasOfFreedoms(values.jacobian));
    });
  }

  // λ (Σ Φᵢ ∇∇qᵢ + ΣΣ Φᵢⱼ ∇qᵢ ∇qⱼᵀ)
  void addTangent(const Kinematics& kinematics, const TangentRequest& request,
                  BlockMatrix& matrix) const override {
    if (!request.isComplete) {
      return;
    }
    forEachEngaged(kinematics, [&](const CouplerNow& now) {
      const Coupler& coupler = now.coupler;
      const double weight = request.stiffness * request.multipliers[coupler.group.index.group][0];
      const CouplerNow::Row values = now.whole();
      for (int i = 0; i < coupler.size(); ++i) {
        const CoupledFreedom& freedom = coupler.freedoms[i];
        const Joint& joint = freedom.joint;
        const FrameMotion a = kinematics.frame(joint.first);
        const FrameMotion b = kinematics.frame(joint.second);
        PairStiffness stiffness(
            matrix, {joint.first.node, joint.second.node, linkBetween(coupler, 2 * i, 2 * i + 1)},
            a, b);
        stiffness.addFreedom(weight * values.direction[i] * freedom.factor,
                             joint.freedoms[freedom.index], a, b);
      }
      addCurvature(now, weight * values.hessian, matrix);
    });
  }

  void report(const Kinematics& kinematics, const Equations& /*equations*/,
              Readout& readout) const override {
    forEachEngaged(kinematics, [&](const CouplerNow& now) {
      Effort& effort = readout.efforts[now.coupler.effort];
      const double multiplier = readout.multipliers[now.coupler.group.index.group][0];
      if (multiplier != 0) {
        effort.drive -= multiplier * now.slope().direction;
        effort.power = effort.drive.dot(now.rates);
      }
    });
  }

 private:
  template <class Visit>
  void forEachEngaged(const Kinematics& kinematics, const Visit& visit) const {
    for (int index = 0; index < std::ssize(system_->couplers); ++index) {
      if (kinematics.couplers[index].isEngaged) {
        visit(CouplerNow(*system_, kinematics, index));
      }
    }
  }

  void addCurvature(const CouplerNow& now, const Mat3& hessian, BlockMatrix& matrix) const {
    const int sideCount = 2 * now.coupler.size();
    const auto blockOf = [&](int side, int other) -> Mat6 {
      return hessian(side / 2, other / 2) * gradientOn(now, side) *
             gradientOn(now, other).transpose();
    };
    for (int side = 0; side < sideCount; ++side) {
      matrix.addToDiagonal(system_->sides[now.coupler.group.index.firstSide + side].node,
                           blockOf(side, side));
      for (int other = side + 1; other < sideCount; ++other) {
        matrix.addToLink(linkBetween(now.coupler, side, other), blockOf(side, other));
      }
    }
  }

  const System* system_ = nullptr;  // It owns this batch.
};

}  // namespace

void addCouplerEquations(SystemBuilder& builder, Coupler coupler) {
  std::vector<int> nodes;
  for (const CoupledFreedom& freedom : coupler.freedoms) {
    nodes.insert(nodes.end(), {freedom.joint.first.node, freedom.joint.second.node});
    if (freedom.joint.countsTurns(freedom.index)) {
      builder.useAngleInEquations(freedom.joint.angle);
    }
  }
  const RatioLaw* ratio = coupler.ratio.get();
  // Any other law may have corners, which error control must see as it sees those of a drive.
  const RowDeclaration row{.isAngle = hasTurn(coupler),
                           .isOneWay = ratio != nullptr && (ratio->mayDependOn(RatioLaw::V1) ||
                                                            ratio->mayDependOn(RatioLaw::V2)),
                           .isDriven = ratio != nullptr || !coupler.law->isLinear(),
                           .startMode = RowMode::Off};
  coupler.group = builder.addRows(coupler.item, nodes, {row}, false);
  builder.batch<Couplers>().attach(builder.system());
  builder.addCoupler(std::move(coupler));
}

}  // namespace pivotry::items
