#include "engine/items/flexible/beam_element.h"

#include "engine/items/flexible/half_way.h"
#include "engine/sparse/block_matrix.h"

namespace pivotry::items {
namespace {

Quat axesOf(const ElementEnd& end, const Kinematics& kinematics) {
  const Quat& q_WN = kinematics.nodes[end.node].q_WN;
  return end.isNodesOwn ? q_WN : q_WN * end.q_NS;
}

Vec3 leverOf(const ElementEnd& end, const Kinematics& kinematics) {
  return end.isNodesOwn ? Vec3::Zero() : Vec3(kinematics.nodes[end.node].R_WN * end.lever_N);
}

Mat3 inWorld(const Mat3& R_WM, const Vec3& diagonal_M) {
  return R_WM * diagonal_M.asDiagonal() * R_WM.transpose();
}

// skew(a) · matrix
Mat3 crossed(const Vec3& a, const Mat3& matrix) {
  Mat3 product;
  for (int column = 0; column < 3; ++column) {
    product.col(column) = a.cross(matrix.col(column));
  }
  return product;
}

// matrix · skew(a)
Mat3 crossed(const Mat3& matrix, const Vec3& a) {
  return -crossed(a, Mat3(matrix.transpose())).transpose();
}

Mat3 symmetric(const Mat3& matrix) {
  return (matrix + matrix.transpose()) / 2;
}

}  // namespace

ElementEnd::ElementEnd(const Attachment& section)
    : node(section.node),
      isNodesOwn(section.lever_N.isZero(0) && section.R_NM.isIdentity(0)),
      lever_N(section.lever_N),
      q_NS(Quat(section.R_NM).normalized()) {}

struct BeamElement::Response {
  double tensionPerLength = 0;
  Vec3 onHelix_M;  ///< The forces that work on Γ,
  Vec3 onTurn_M;   ///< and on φ at a fixed chord.
  ElementLoad load;
  double dissipation = 0;
};

struct BeamElement::Deformation {
  Deformation(const BeamElement& element, const Kinematics& kinematics)
      : middle(axesOf(element.A_, kinematics), axesOf(element.B_, kinematics)) {
    const Vec3 leverA_W = leverOf(element.A_, kinematics);
    const Vec3 leverB_W = leverOf(element.B_, kinematics);
    const Vec3 chord_W = kinematics.nodes[element.B_.node].p_WC -
                         kinematics.nodes[element.A_.node].p_WC + (leverB_W - leverA_W);
    armA_W = leverA_W + chord_W / 2;
    armB_W = leverB_W - chord_W / 2;
    chord_M = middle.R_WM.transpose() * chord_W;
    const Vec3 helix = middle.timesP(middle.turn_M, chord_M);
    const Vec3 weighted = element.lengthWeights_.cwiseProduct(helix);
    const double length = std::sqrt(helix.dot(weighted));
    lengthGradient_M = weighted / length;
    strain = stack({length, helix.y(), helix.z()}, middle.turn_M);
  }

  /// The motion of B against A at the middle of the chord, from those of their nodes.
  Vec6 slipOf(const Vec6& ofA_W, const Vec6& ofB_W) const {
    return ofB_W - ofA_W +
           stack(ofB_W.tail<3>().cross(armB_W) - ofA_W.tail<3>().cross(armA_W), Vec3::Zero());
  }

  Vec6 rateOfStrain(const Vec6& slip_W) const {
    const Vec3& turn = middle.turn_M;
    const Vec3 spin = middle.R_WM.transpose() * slip_W.tail<3>();
    const Vec3 turnRate = middle.timesP(turn, spin);
    const Vec3 chordRate =
        middle.R_WM.transpose() * slip_W.head<3>() - middle.tau * chord_M.cross(turn.cross(spin));
    Vec3 rate = middle.timesP(turn, chordRate) + middle.timesD(turn, chord_M, turnRate);
    rate.x() = lengthGradient_M.dot(rate);
    return stack(rate, turnRate);
  }

  /// The transpose of that: from what works on each strain, to what works on the slip.
  Response responseTo(const Vec6& stress) const {
    const Vec3& turn = middle.turn_M;
    Response response;
    response.tensionPerLength = stress[0] / strain[0];
    response.onHelix_M = stress[0] * lengthGradient_M + Vec3(0, stress[1], stress[2]);
    response.onTurn_M =
        stress.tail<3>() + middle.timesDTransposed(turn, chord_M, response.onHelix_M);
    const Vec3 force_M = middle.timesP(turn, response.onHelix_M);
    response.load.force_W = middle.R_WM * force_M;
    response.load.moment_W = middle.R_WM * (middle.timesP(turn, response.onTurn_M) +
                                            middle.tau * turn.cross(force_M.cross(chord_M)));
    return response;
  }

  HalfWay middle;
  Vec3 chord_M;
  Vec3 armA_W;  ///< From each node's centre to the middle of the chord.
  Vec3 armB_W;
  Vec6 strain;            ///< λ, Γy, Γz and φ.
  Vec3 lengthGradient_M;  ///< ∂λ/∂Γ
};

// In u, the movement of B against A at the middle of the chord, and δ, its rotation against A.
struct BeamElement::CoreTangent {
  Mat3 uu;
  Mat3 ud;
  Mat3 dd;
};

BeamElement::BeamElement(const Pose& X_AB, const SectionStiffness& stiffness)
    : dampingTime_(stiffness.dampingTime) {
  const HalfWay middle(Quat::Identity(), Quat(X_AB.rotation).normalized());
  const Vec3 helix = middle.timesP(middle.turn_M, middle.R_WM.transpose() * X_AB.position);
  const double length = helix.norm();
  stiffness_ = stack(stiffness.force, stiffness.moment) / length;
  lengthWeights_.x() = 1;
  for (const int axis : {1, 2}) {
    const double ofBending = length * length / (12 * stiffness.moment[3 - axis]);
    const double flexibility = 1 / stiffness.force[axis] + ofBending;
    const double share = ofBending / flexibility;
    stiffness_[axis] = 1 / (flexibility * length);
    lengthWeights_[axis] = share * (2 - 0.8 * share);
  }
  restStrain_ = stack(helix, middle.turn_M);
  restStrain_[0] = std::sqrt(helix.dot(lengthWeights_.cwiseProduct(helix)));
}

double BeamElement::lengthOf(const Pose& X_AB) {
  const HalfWay middle(Quat::Identity(), Quat(X_AB.rotation).normalized());
  return middle.timesP(middle.turn_M, middle.R_WM.transpose() * X_AB.position).norm();
}

void BeamElement::join(const Attachment& A, const Attachment& B, int link) {
  A_ = ElementEnd(A);
  B_ = ElementEnd(B);
  link_ = link;
}

Vec6 BeamElement::slipOf(const Deformation& shape, const Kinematics& kinematics) const {
  return shape.slipOf(kinematics.nodes[A_.node].velocity(), kinematics.nodes[B_.node].velocity());
}

BeamElement::Response BeamElement::respond(const Deformation& shape,
                                           const Kinematics& kinematics) const {
  const Vec6 strain = shape.strain - restStrain_;
  Vec6 stress = stiffness_.cwiseProduct(strain);
  const double energy = stress.dot(strain) / 2;
  double dissipation = 0;
  if (dampingTime_ > 0) {
    const Vec6 rate = shape.rateOfStrain(slipOf(shape, kinematics));
    const Vec6 viscous = dampingTime_ * stiffness_.cwiseProduct(rate);
    dissipation = viscous.dot(rate);
    stress += viscous;
  }
  Response response = shape.responseTo(stress);
  response.load.energy = energy;
  response.dissipation = dissipation;
  return response;
}

void BeamElement::applyLoad(const Deformation& shape, const ElementLoad& load,
                            std::span<Vec6> forces_W) const {
  forces_W[A_.node] += stack(load.force_W, load.moment_W + shape.armA_W.cross(load.force_W));
  forces_W[B_.node] -= stack(load.force_W, load.moment_W + shape.armB_W.cross(load.force_W));
}

ElementLoad BeamElement::load(const Kinematics& kinematics) const {
  const Deformation shape(*this, kinematics);
  ElementLoad load = respond(shape, kinematics).load;
  load.power = -stack(load.force_W, load.moment_W).dot(slipOf(shape, kinematics));
  return load;
}

[[gnu::flatten]] void BeamElement::apply(const Kinematics& kinematics, Equations& equations) const {
  const Deformation shape(*this, kinematics);
  const Response response = respond(shape, kinematics);
  applyLoad(shape, response.load, equations.forces_W);
  equations.power.dissipated += response.dissipation;
}

void BeamElement::addForcesOfUnforeseenStrain(const Kinematics& from, const Kinematics& to,
                                              std::span<const Vec6> step,
                                              std::span<Vec6> forces_W) const {
  const Deformation shape(*this, from);
  const Vec6 foreseen = shape.rateOfStrain(shape.slipOf(step[A_.node], step[B_.node]));
  const Vec6 unforeseen = Deformation(*this, to).strain - shape.strain - foreseen;
  applyLoad(shape, shape.responseTo(stiffness_.cwiseProduct(unforeseen)).load, forces_W);
}

// All in world axes, with the chord d. As M sees them, φ changes by P δ, d by u + A δ, and Γ by
// P u + J δ. The rest is the second variation of those, with the loads that work on them.
BeamElement::CoreTangent BeamElement::coreTangent(const Deformation& shape,
                                                  const Response& response,
                                                  const TangentRequest& request) const {
  const HalfWay& middle = shape.middle;
  const Mat3& R_WM = middle.R_WM;
  const double elastic = request.stiffness + request.damping * dampingTime_;
  const double tension = request.stiffness * response.tensionPerLength;
  const Vec3 gradient = R_WM * shape.lengthGradient_M;
  const Vec3 shear(0, stiffness_[1], stiffness_[2]);
  const Mat3 C = (elastic * stiffness_[0] - tension) * gradient * gradient.transpose() +
                 inWorld(R_WM, elastic * shear + tension * lengthWeights_);

  const Vec3 turn = R_WM * middle.turn_M;
  const Vec3 d = R_WM * shape.chord_M;
  const Mat3 P = middle.P(turn);
  const Mat3 A = -middle.tau * crossed(d, skew(turn));
  const Mat3 J = P * A + middle.D(turn, d) * P;
  const Mat3 CJ = C * J;

  const Vec3 n = request.stiffness * (R_WM * response.onHelix_M);
  const Vec3 k = request.stiffness * (R_WM * response.onTurn_M);
  const Vec3 f = request.stiffness * response.load.force_W;
  const Vec3 t = request.stiffness * response.load.moment_W;
  const Vec3 c = f.cross(d);
  const Mat3 DnP = middle.D(turn, n) * P;
  const Mat3 ofTurn =
      P * (inWorld(R_WM, elastic * stiffness_.tail<3>()) + middle.hessian(turn, n, d)) +
      middle.D(turn, k) - middle.tau * skew(c);
  const Mat3 ofAxes = middle.tau * (crossed(t, skew(turn)) + crossed(turn, crossed(f, A))) +
                      2 * middle.tau1 * turn.cross(c) * turn.transpose();
  return {.uu = P * C * P,
          .ud = P * CJ + DnP + middle.tau * crossed(f, skew(turn)),
          .dd = symmetric(J.transpose() * CJ + ofTurn * P + 2 * A.transpose() * DnP + ofAxes)};
}

// With the arms a and b,  u = x_B - x_A + a × θ_A - b × θ_B  and  δ = θ_B - θ_A.
[[gnu::flatten]] void BeamElement::addTangent(const Kinematics& kinematics,
                                              const TangentRequest& request,
                                              BlockMatrix& matrix) const {
  const Deformation shape(*this, kinematics);
  const Response response = respond(shape, kinematics);
  const CoreTangent core = coreTangent(shape, response, request);

  // The load turns with the element.
  const Vec3 f = request.stiffness * response.load.force_W;
  const Vec3 t = request.stiffness * response.load.moment_W;
  const Vec3 d = shape.middle.R_WM * shape.chord_M;
  const Vec3& a = shape.armA_W;
  const Vec3& b = shape.armB_W;
  const Mat3 uA = -core.ud - skew(f / 2);
  const Mat3 uB = core.ud - skew(f / 2);
  const Mat3 AA = core.dd - turningHessian(f, a - d / 4);
  const Mat3 BB = core.dd + turningHessian(f, b + d / 4);
  const Mat3 AB = skew(t / 2) - core.dd - turningHessian(f, d / 4);

  // How the force changes as each node turns.
  const Mat3 byA = crossed(core.uu, a) + uA;
  const Mat3 byB = uB - crossed(core.uu, b);
  const Mat3 Au = uA.transpose();
  Mat6 block;
  block << core.uu, -byA, -byA.transpose(), AA - crossed(a, byA) + crossed(Au, a);
  matrix.addToDiagonal(A_.node, block);
  block << -core.uu, -byB, byA.transpose(), AB - crossed(a, byB) - crossed(Au, b);
  matrix.addToLink(link_, block);
  block << core.uu, byB, byB.transpose(), BB + crossed(b, byB) - crossed(Mat3(uB.transpose()), b);
  matrix.addToDiagonal(B_.node, block);
}

}  // namespace pivotry::items
