#pragma once

#include <type_traits>

#include "engine/items/pair_stiffness.h"
#include "engine/system/constraint_row.h"

// The parts that joints are made of. Each ties a first frame a to a second frame b, and gives its
// rows, their bias, and the Hessian of λ · Φ. Below, d = p_b - p_a.

namespace pivotry::items {

enum Axis { AxisX, AxisY, AxisZ };

/// A part takes an Axis, or this in its place if the axis is known beforehand.
template <Axis Value>
using KnownAxis = std::integral_constant<Axis, Value>;

/// Φ = d, along the first so many of the world's axes.
template <int AxisCount>
struct CoincidentAlong {
  static constexpr int rowCount = AxisCount;
  static bool isAngle(int /*row*/) { return false; }

  static void evaluate(const FrameMotion& a, const FrameMotion& b, const ConstraintRow& row) {
    const Mat3 turnOfA = -skew(a.lever_W);
    const Mat3 turnOfB = skew(b.lever_W);
    for (int i = 0; i < rowCount; ++i) {
      (row + i).setResidual(b.p_WM[i] - a.p_WM[i]);
      (row + i).setJacobian(0, stack(-Vec3::Unit(i), turnOfA.col(i)));
      (row + i).setJacobian(1, stack(Vec3::Unit(i), turnOfB.col(i)));
    }
  }

  static void evaluateBias(const FrameMotion& a, const FrameMotion& b, const ConstraintRow& row) {
    const Vec3 bias = b.centripetal() - a.centripetal();
    for (int i = 0; i < rowCount; ++i) {
      (row + i).setBias(bias[i]);
    }
  }

  static void addStiffness(const FrameMotion& /*a*/, const FrameMotion& /*b*/,
                           const double* multipliers, PairStiffness& stiffness) {
    stiffness.addPull({multipliers[0], multipliers[1], AxisCount == 3 ? multipliers[2] : 0});
  }
};

using CoincidentPoints = CoincidentAlong<3>;

/// Φ = u · v, for an axis u of a and an axis v of b. B = [0, -n, 0, n] with n = v × u.
template <class AxisOfA, class AxisOfB>
struct Perpendicular {
  static constexpr int rowCount = 1;
  static bool isAngle(int /*row*/) { return true; }

  AxisOfA ofA;
  AxisOfB ofB;

  void evaluate(const FrameMotion& a, const FrameMotion& b, const ConstraintRow& row) const {
    const Vec3 normal = b.R_WM.col(ofB).cross(a.R_WM.col(ofA));
    row.setResidual(a.R_WM.col(ofA).dot(b.R_WM.col(ofB)));
    row.setJacobian(0, fromTorque(-normal));
    row.setJacobian(1, fromTorque(normal));
  }

  void evaluateBias(const FrameMotion& a, const FrameMotion& b, const ConstraintRow& row) const {
    row.setBias(AxisProduct{a.R_WM.col(ofA), b.R_WM.col(ofB)}.bias(a.w_WM, b.w_WM));
  }

  void addStiffness(const FrameMotion& a, const FrameMotion& b, const double* multiplier,
                    PairStiffness& stiffness) const {
    stiffness.addDotProduct(*multiplier * a.R_WM.col(ofA), b.R_WM.col(ofB));
  }
};

template <Axis OfA, Axis OfB>
using PerpendicularAxes = Perpendicular<KnownAxis<OfA>, KnownAxis<OfB>>;

/// Φ = u · d, for an axis u of a: a force along u, which acts on both nodes at p_b.
template <class AxisOfA>
struct OnPlane {
  static constexpr int rowCount = 1;
  static bool isAngle(int /*row*/) { return false; }

  AxisOfA normal;

  void evaluate(const FrameMotion& a, const FrameMotion& b, const ConstraintRow& row) const {
    const Vec3 u = a.R_WM.col(normal);
    const Vec3 d = b.p_WM - a.p_WM;
    row.setResidual(u.dot(d));
    row.setJacobian(0, -stack(u, (a.lever_W + d).cross(u)));
    row.setJacobian(1, b.fromForce(u));
  }

  void evaluateBias(const FrameMotion& a, const FrameMotion& b, const ConstraintRow& row) const {
    row.setBias(Freedom{false, normal}.bias(a, b));
  }

  void addStiffness(const FrameMotion& a, const FrameMotion& b, const double* multiplier,
                    PairStiffness& stiffness) const {
    stiffness.addProjection(*multiplier * a.R_WM.col(normal), b.p_WM - a.p_WM);
  }
};

template <Axis Normal>
using PointOnPlane = OnPlane<KnownAxis<Normal>>;

// The turns that a hinge holds, and the one that it leaves.
using ZNormalToX = PerpendicularAxes<AxisZ, AxisX>;
using ZNormalToY = PerpendicularAxes<AxisZ, AxisY>;
using XNormalToY = PerpendicularAxes<AxisX, AxisY>;

}  // namespace pivotry::items
