#include "engine/items/connectors/frame_spring.h"

#include "engine/core/rotation_rates.h"
#include "engine/items/general_tangent.h"

namespace pivotry::items {
namespace {

// Six numbers, or one vector, by the translations and the rotations of the two nodes.
using Slope6 = Eigen::Matrix<double, 6, 12>;
using Slope3 = Eigen::Matrix<double, 3, 12>;

class AxisLaw final : public FrameLaw {
 public:
  AxisLaw(int axis, double offset, SpringLaw law)
      : axis_(axis), offset_(offset), law_(std::move(law)) {}

  Response respond(double time, const Vec6& x, const Vec6& rate) const override {
    const SpringLaw::Response scalar = law_.respond(time, deflection(x), {rate[axis_], 0, 0});
    return {scalar.force.x() * Vec6::Unit(axis_),
            law_.storedForce(deflection(x)).x() * Vec6::Unit(axis_), scalar.power.dissipated};
  }

  Slopes slopes(double time, const Vec6& x, const Vec6& rate) const override {
    const SpringLaw::Slopes scalar = law_.slopes(time, deflection(x), {rate[axis_], 0, 0});
    Slopes slopes;
    slopes.stiffness(axis_, axis_) = scalar.stiffness(0, 0);
    slopes.damping(axis_, axis_) = scalar.damping(0, 0);
    return slopes;
  }

  double potential(const Vec6& x) const override { return law_.potential(deflection(x)); }

 private:
  Vec3 deflection(const Vec6& x) const { return {x[axis_] - offset_, 0, 0}; }

  int axis_;
  double offset_;
  SpringLaw law_;
};

struct FrameSpring {
  Attachment first;
  Attachment second;
  FrameMeasure measure;
  std::shared_ptr<const FrameLaw> law;
  int link = 0;
  int effort = 0;
};

// How the second frame B lies in the first, A. The law acts along the axes of a frame X.
struct Separation {
  Separation(const FrameMeasure& measure, const Kinematics& kinematics, const FrameMotion& a,
             const FrameMotion& b)
      : R_WX(a.R_WM) {
    const Vec3 p_AB = a.R_WM.transpose() * (b.p_WM - a.p_WM);
    const Mat3 R_AB = a.R_WM.transpose() * b.R_WM;
    if (measure.isIntrinsic) {
      const Vec3 turn = vectorFromRotation(Quat(R_AB));
      const Mat3 rates = ratesOfRotationVector(turn);
      value = stack(rates * p_AB, turn);
      slope << rates, slopeOfRotationVectorRates(turn, p_AB) * rates, Mat3::Zero(), rates;
      R_WX *= rotationFromVector(turn / 2).toRotationMatrix();
    } else {
      value = stack(p_AB, anglesFromRotation(R_AB));
      value[5] = measure.twist != noAngle ? kinematics.angles[measure.twist] : value[5];
      slope.bottomRightCorner<3, 3>() = ratesOfAngles(R_AB);
    }
  }

  Vec6 value;
  Mat6 slope = Mat6::Identity();  // In the translation and the rotation of B, as A sees them.
  Mat3 R_WX;
};

Vec6 inAxesOf(const Mat3& R_WX, const Vec3& translation_W, const Vec3& rotation_W) {
  return stack(R_WX.transpose() * translation_W, R_WX.transpose() * rotation_W);
}

// The first marker feels the force and the torque, and the second their opposites. Both also feel
// the couple, which is the moment of a force that acts between them.
struct FrameStrain {
  FrameStrain(const FrameSpring& spring, const Kinematics& kinematics)
      : a(kinematics.frame(spring.first)),
        b(kinematics.frame(spring.second)),
        separation(spring.measure, kinematics, a, b),
        rate(inAxesOf(separation.R_WX, b.v_WM - a.v_WM, b.w_WM - a.w_WM)),
        response(spring.law->respond(kinematics.time, separation.value, rate)),
        force_W(separation.R_WX * response.force.head<3>()),
        torque_W(separation.R_WX * response.force.tail<3>()),
        reach(spring.measure.isIntrinsic ? 0.5 : 0),
        couple_W(reach * (separation.R_WX * separation.value.head<3>()).cross(force_W)) {}

  Vec6 onFirst() const { return a.fromForce(force_W) + fromTorque(couple_W + torque_W); }
  Vec6 onSecond() const { return b.fromForce(-force_W) + fromTorque(couple_W - torque_W); }

  double power() const { return couple_W.dot(a.w_WM + b.w_WM) - response.force.dot(rate); }

  double rateOfPotential() const {
    const Vec3 v_W = b.v_WM - a.v_WM - a.w_WM.cross(b.p_WM - a.p_WM);
    return response.stored.dot(separation.slope * inAxesOf(a.R_WM, v_W, b.w_WM - a.w_WM));
  }

  FrameMotion a;
  FrameMotion b;
  Separation separation;
  Vec6 rate;
  FrameLaw::Response response;
  Vec3 force_W;
  Vec3 torque_W;
  double reach;  // The couple's lever, as a share of the deflection.
  Vec3 couple_W;
};

// The motion of the second marker less that of a point of the first node, in the axes R_WX.
Slope6 relativeMotion(const Mat3& R_WX, const Vec3& firstLever_W, const Vec3& secondLever_W) {
  const Mat3 R_XW = R_WX.transpose();
  Slope6 slope;
  slope << -R_XW, R_XW * skew(firstLever_W), R_XW, -R_XW * skew(secondLever_W),  //
      Mat3::Zero(), -R_XW, Mat3::Zero(), R_XW;
  return slope;
}

// Where H H is the rotation between the frames, a turn h of H turns that by h + H h.
Slope3 turnOfAxes(const FrameStrain& strain, bool isIntrinsic) {
  Mat3 share = Mat3::Zero();
  if (isIntrinsic) {
    share = (Mat3::Identity() + strain.separation.R_WX * strain.a.R_WM.transpose()).inverse();
  }
  Slope3 turn;
  turn << Mat3::Zero(), Mat3::Identity() - share, Mat3::Zero(), share;
  return turn;
}

Mat12 tangentOf(const FrameSpring& spring, const Kinematics& kinematics,
                const TangentRequest& request) {
  const FrameStrain strain(spring, kinematics);
  const FrameMotion& a = strain.a;
  const FrameMotion& b = strain.b;
  const Separation& separation = strain.separation;
  const Mat3& R_WX = separation.R_WX;
  const FrameLaw::Slopes slopes =
      spring.law->slopes(kinematics.time, separation.value, strain.rate);

  const Slope6 ofDeflection =
      request.stiffness *
      separation.slope.lazyProduct(relativeMotion(a.R_WM, a.lever_W + b.p_WM - a.p_WM, b.lever_W));
  const Slope6 ofRate = request.damping * relativeMotion(R_WX, a.lever_W, b.lever_W);
  const Slope6 ofLaw =
      slopes.stiffness.lazyProduct(ofDeflection) + slopes.damping.lazyProduct(ofRate);
  const Slope3 ofAxes = request.stiffness * turnOfAxes(strain, spring.measure.isIntrinsic);

  const Slope3 ofForce = R_WX * ofLaw.topRows<3>() - skew(strain.force_W) * ofAxes;
  const Slope3 ofTorque = R_WX * ofLaw.bottomRows<3>() - skew(strain.torque_W) * ofAxes;
  const Slope3 ofMoment = skew(separation.value.head<3>()) * ofLaw.topRows<3>() -
                          skew(strain.response.force.head<3>()) * ofDeflection.topRows<3>();
  const Slope3 ofCouple = strain.reach * R_WX * ofMoment - skew(strain.couple_W) * ofAxes;

  Mat12 tangent;
  tangent << -ofForce, -skew(a.lever_W) * ofForce - ofTorque - ofCouple, ofForce,
      skew(b.lever_W) * ofForce + ofTorque - ofCouple;
  tangent.block<3, 3>(3, 3) +=
      request.stiffness *
      stiffnessOfTorque(strain.onFirst().tail<3>(), skew(strain.force_W) * skew(a.lever_W));
  tangent.block<3, 3>(9, 9) +=
      request.stiffness *
      stiffnessOfTorque(strain.onSecond().tail<3>(), -skew(strain.force_W) * skew(b.lever_W));
  return tangent;
}

class FrameSprings final : public Batch {
 public:
  void add(FrameSpring spring) { springs_.push_back(std::move(spring)); }

  void evaluate(const Kinematics& kinematics, Equations& equations) const override {
    for (const FrameSpring& spring : springs_) {
      const FrameStrain strain(spring, kinematics);
      equations.forces_W[spring.first.node] += strain.onFirst();
      equations.forces_W[spring.second.node] += strain.onSecond();
      const double dissipated = strain.response.dissipated;
      equations.power += {strain.power() + strain.rateOfPotential() + dissipated, dissipated};
    }
  }

  void addTangent(const Kinematics& kinematics, const TangentRequest& request,
                  BlockMatrix& matrix) const override {
    for (const FrameSpring& spring : springs_) {
      GeneralTangent(request, matrix)
          .add(spring.first.node, spring.second.node, spring.link,
               tangentOf(spring, kinematics, request));
    }
  }

  void report(const Kinematics& kinematics, const Equations& /*equations*/,
              Readout& readout) const override {
    for (const FrameSpring& spring : springs_) {
      const FrameStrain strain(spring, kinematics);
      readout.efforts[spring.effort] = {.force_W = -strain.force_W,
                                        .torque_W = strain.couple_W - strain.torque_W,
                                        .power = strain.power(),
                                        .potential = spring.law->potential(strain.separation.value),
                                        .onFirstNode_W = strain.onFirst()};
    }
  }

 private:
  std::vector<FrameSpring> springs_;
};

}  // namespace

std::shared_ptr<const FrameLaw> lawOnAxis(int axis, double offset, const SpringLaw& law) {
  return std::make_shared<AxisLaw>(axis, offset, law);
}

void addFrameSpring(const ResolvedItem& item, SystemBuilder& builder, const MarkerPair& markers,
                    const FrameMeasure& measure, std::shared_ptr<const FrameLaw> law) {
  builder.batch<FrameSprings>().add(
      {builder.attach(markers.first), builder.attach(markers.second), measure, std::move(law),
       builder.linkNodes(markers.first.node, markers.second.node), builder.addEffort(item)});
}

}  // namespace pivotry::items
