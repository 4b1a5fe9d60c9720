#pragma once

#include "engine/items/flexible/element_deformation.h"

namespace pivotry::items {

/// The Hessian of the element of beam_elements.h in the translations x and the rotations θ of its
/// nodes, in world axes. The force depends on x_B - x_A alone, so these blocks are all of it.
class ElementTangent {
 public:
  /// `stiffness` is that of each strain, and `response` has the loads whose geometric stiffness is
  /// wanted.
  ElementTangent(const ElementPoses& poses, const ElementDeformation& shape,
                 const ElementResponse& response, const PackPair& stiffness,
                 const Vec3Pack& lengthWeights) {
    const Core core = coreOf(poses.chord_W, shape, response, stiffness, lengthWeights);

    // With the arms a and b,  u = x_B - x_A + a × θ_A - b × θ_B  and  δ = θ_B - θ_A. The other
    // terms are those of the load f, t as it turns with the element.
    const Vec3Pack& a = poses.armA_W;
    const Vec3Pack& b = poses.armB_W;
    const Vec3Pack& f = response.load_W.linear;
    const Vec3Pack quarter = 0.25 * poses.chord_W;
    const Mat3Pack uA = -core.ud - skewOf(0.5 * f);
    const Mat3Pack uB = core.ud - skewOf(0.5 * f);
    xx = core.uu;
    xA = crossed(core.uu, a) + uA;
    xB = uB - crossed(core.uu, b);
    AA = core.dd - turning(f, a - quarter) - crossed(a, xA) - crossed(a, uA).transpose();
    BB = core.dd + turning(f, b + quarter) + crossed(b, xB) + crossed(b, uB).transpose();
    AB = skewOf(0.5 * response.load_W.angular) - core.dd - turning(f, quarter) - crossed(a, xB) +
         crossed(b, uA).transpose();
  }

  Mat3Pack xx;  ///< Of x_B with x_B,
  Mat3Pack xA;  ///< with θ_A,
  Mat3Pack xB;  ///< and with θ_B.
  Mat3Pack AA;
  Mat3Pack AB;
  Mat3Pack BB;

 private:
  // In u, the movement of B against A at the middle of the chord, and δ, its rotation against A.
  struct Core {
    Mat3Pack uu;
    Mat3Pack ud;
    Mat3Pack dd;
  };

  // With the chord d: as M sees them, φ changes by P δ, d by u + A δ, and Γ by P u + J δ. The rest
  // is the second variation of those, with the loads that work on them.
  static Core coreOf(const Vec3Pack& d, const ElementDeformation& shape,
                     const ElementResponse& response, const PackPair& stiffness,
                     const Vec3Pack& lengthWeights) {
    const HalfWay& middle = shape.middle;
    const Mat3Pack& R_WM = middle.R_WM;
    const Vec3Pack turn = R_WM * middle.turn_M;
    const auto P = [&](const Mat3Pack& right) { return middle.timesP(turn, right); };
    const auto timesP = [&](const Mat3Pack& left) -> Mat3Pack {
      return P(left.transpose()).transpose();
    };
    const auto inWorld = [&](const Vec3Pack& diagonal_M) -> Mat3Pack {
      return (R_WM * diagonal_M.asDiagonal()).eval() * R_WM.transpose();
    };

    const Vec3Pack gradient = R_WM * shape.lengthGradient_M;
    Vec3Pack across = response.tensionPerLength * lengthWeights;
    across.tail<2>() += stiffness.linear.tail<2>();
    const Vec3Pack along = (stiffness.linear.x() - response.tensionPerLength) * gradient;
    const Mat3Pack C = along * gradient.transpose() + inWorld(across);
    const Mat3Pack A = crossedTwice(-middle.tau * d, turn);
    const Mat3Pack J = P(A) + timesP(middle.matrixD(turn, d));
    const Mat3Pack CJ = C * J;

    const Vec3Pack n = R_WM * response.onHelix_M;
    const Vec3Pack k = R_WM * response.onTurn_M;
    const Vec3Pack tauF = middle.tau * response.load_W.linear;
    const Vec3Pack c = response.load_W.linear.cross(d);
    const Mat3Pack DnP = timesP(middle.matrixD(turn, n));
    const Mat3Pack ofTurn = P(inWorld(stiffness.angular) + middle.hessian(turn, n, d)) +
                            middle.matrixD(turn, k) - skewOf(middle.tau * c);
    const Mat3Pack ofAxes = crossedTwice(middle.tau * response.load_W.angular, turn) +
                            crossed(turn, crossed(tauF, A)) +
                            (2 * middle.tau1 * turn.cross(c)).eval() * turn.transpose();
    const Mat3Pack ofChord = A.transpose() * DnP;
    const Mat3Pack dd = J.transpose() * CJ + timesP(ofTurn) + 2 * ofChord + ofAxes;
    return {P(timesP(C)), P(CJ) + DnP + crossedTwice(tauF, turn), 0.5 * (dd + dd.transpose())};
  }

  static Mat3Pack skewOf(const Vec3Pack& a) {
    return Mat3Pack{{0, -a.z(), a.y()}, {a.z(), 0, -a.x()}, {-a.y(), a.x(), 0}};
  }

  // skew(a) · matrix
  static Mat3Pack crossed(const Vec3Pack& a, const Mat3Pack& matrix) {
    Mat3Pack product;
    for (int column = 0; column < 3; ++column) {
      product.col(column) = a.cross(matrix.col(column));
    }
    return product;
  }

  // matrix · skew(a)
  static Mat3Pack crossed(const Mat3Pack& matrix, const Vec3Pack& a) {
    return crossed(Vec3Pack(-a), Mat3Pack(matrix.transpose())).transpose();
  }

  // skew(a) · skew(b)
  static Mat3Pack crossedTwice(const Vec3Pack& a, const Vec3Pack& b) {
    Mat3Pack product = b * a.transpose();
    product.diagonal().array() -= a.dot(b);
    return product;
  }

  // As turningHessian.
  static Mat3Pack turning(const Vec3Pack& f, const Vec3Pack& s) {
    const Mat3Pack half = crossedTwice(f, 0.5 * s);
    return half + half.transpose();
  }
};

}  // namespace pivotry::items
