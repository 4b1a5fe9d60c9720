#include "engine/properties/random_mechanism.h"

#include <numbers>

#include <fmt/core.h>

#include "support/models.h"

namespace pivotry::test {
namespace {

// A frame on a body, and its marker.
struct Site {
  int body = 0;
  Pose X_BM;
  ItemId marker;

  MovingFrame in(const Observation& now) const { return now.bodies[body].carrying(X_BM); }
};

// The second frame as the first sees it.
MovingFrame relativeMotion(const Site& first, const Site& second, const Observation& now) {
  const MovingFrame a = first.in(now);
  const MovingFrame b = second.in(now);
  const Mat3 R_AW = a.X_WF.rotation.transpose();
  const Vec3 offset_W = b.X_WF.position - a.X_WF.position;
  return {a.X_WF.inverse() * b.X_WF, R_AW * (b.v_WF - a.v_WF - a.w_WF.cross(offset_W)),
          R_AW * (b.w_WF - a.w_WF)};
}

// One of the six motions of a pair of frames: x, y and z, and then the turns about them. A turn is
// right while it is the only one. It is counted on from the last look.
class PairCoordinate {
 public:
  PairCoordinate(Site first, Site second, int axis)
      : first_(std::move(first)), second_(std::move(second)), axis_(axis) {}

  double value(const Observation& now) {
    const Pose X_AB = relativeMotion(first_, second_, now).X_WF;
    if (axis_ < 3) {
      return X_AB.position[axis_];
    }
    const int next = (axis_ + 1) % 3;
    const double angle =
        std::atan2(X_AB.rotation((axis_ + 2) % 3, next), X_AB.rotation(next, next));
    turned_ += std::remainder(angle - turned_, 2 * std::numbers::pi);
    return turned_;
  }

  double rate(const Observation& now) const {
    const MovingFrame motion = relativeMotion(first_, second_, now);
    return axis_ < 3 ? motion.v_WF[axis_] : motion.w_WF[axis_ - 3];
  }

 private:
  Site first_;
  Site second_;
  int axis_;
  double turned_ = 0;
};

constexpr int alongX = 0;
constexpr int alongZ = 2;
constexpr int aboutZ = 5;

// `held` has a 1 for each of the six motions that the joint forbids.
struct JointSort {
  std::string type;
  std::string held;
  std::optional<int> ownAxis;  // Of a joint that can have a motor.
};

const std::vector<JointSort> spatialSorts = {
    {"JointRevolute", "111110", aboutZ},  {"JointRevolute", "111110", aboutZ},
    {"JointPrismatic", "110111", alongZ}, {"JointPrismaticX", "011111", alongX},
    {"JointScrew", "110110", aboutZ},     {"JointCylindrical", "110110"},
    {"JointUniversal", "111001"},         {"JointPlanar", "001110"},
    {"JointSpherical", "111000"},         {"JointFixed", "111111"},
    {"JointDistance", "000000"},          {"JointGeneric", ""},
    {"JointCoincident", "000000"}};

// Spatial joints with parallel axes make loops that move, although they are redundant.
const std::vector<JointSort> planarSorts = {
    {"JointRevolute", "111110", aboutZ},   {"JointRevolute", "111110", aboutZ},
    {"JointRevolute2D", "110000", aboutZ}, {"JointPrismatic2D", "010001", alongX},
    {"JointPrismaticX", "011111", alongX}, {"JointDistance", "000000"}};

double gapAcross(const std::string& held, const Pose& X_AB) {
  double gap = 0;
  std::vector<int> freeTurns;
  for (int axis = 0; axis < 3; ++axis) {
    gap += held[axis] == '1' ? std::abs(X_AB.position[axis]) : 0;
    if (held[3 + axis] == '0') {
      freeTurns.push_back(axis);
    }
  }
  const Mat3 change = X_AB.rotation - Mat3::Identity();
  switch (freeTurns.size()) {
    case 0: return gap + change.norm();
    case 1: return gap + change.col(freeTurns[0]).norm();
    case 2: return gap + std::abs(X_AB.rotation(freeTurns[0], freeTurns[1]));
    default: return gap;
  }
}

class MechanismMaker {
 public:
  explicit MechanismMaker(Dice& dice) : dice_(dice) {}

  RandomMechanism make() {
    result_.bodies = {bench_.ground};
    const int count = 1 + dice_.below(6);
    const int loops = dice_.oneIn(2) ? 0 : 1 + dice_.below(2);
    // In a loop, a motion could lead into a dead point, and so be impossible.
    mayPrescribeMotion_ = loops == 0;
    for (int body = 1; body <= count; ++body) {
      addBody();
      addJoint(dice_.oneIn(3) ? dice_.below(body) : body - 1, body);
    }
    for (int loop = 0; loop < loops; ++loop) {
      addJoint(dice_.oneIn(2) ? 0 : dice_.below(count), count);
    }
    addCouplerIfPossible();
    for (int left = dice_.below(4); left > 0; --left) {
      const int second = 1 + dice_.below(count);
      addSpring(dice_.below(second), second);
    }
    for (int left = dice_.below(3); left > 0; --left) {
      addLoad(1 + dice_.below(count));
    }
    result_.model = bench_.result();
    return result_;
  }

 private:
  struct FreeAxis {
    ItemId joint;
    PairCoordinate coordinate;
  };

  Vec3 anyPlace(double reach) {
    const Vec3 place = dice_.vector(-reach, reach);
    return {place.x(), place.y(), isPlanar_ ? 0 : place.z()};
  }

  Vec3 anyTurn(double reach) {
    const Vec3 turn = dice_.vector(-reach, reach);
    return isPlanar_ ? Vec3(0, 0, turn.z()) : turn;
  }

  Pose anyPose() { return {anyPlace(0.6), rotationFromAngles(anyTurn(3))}; }

  Site siteAt(int body, const Pose& X_WM) {
    const Pose X_BM = starts_[body].inverse() * X_WM;
    return {body, X_BM,
            bench_.add("MarkerBodyRigid", bench_.freeName("marker"),
                       {{"body", result_.bodies[body]},
                        {"localPosition", X_BM.position},
                        {"localRotation", anglesFromRotation(X_BM.rotation)}})};
  }

  ItemId connect(const std::string& type, const Site& first, const Site& second,
                 const Assignments& values = {}) {
    const ItemId item = bench_.add(type, bench_.freeName(type), values);
    bench_.set(item, "marker0", first.marker);
    bench_.set(item, "marker1", second.marker);
    return item;
  }

  void addLaw(std::vector<MechanismLaw>& laws, ItemId item,
              std::function<double(const Observation&)> law) {
    laws.push_back({bench_.item(item).name, std::move(law)});
  }

  void addBody() {
    const Pose X_WB = anyPose();
    const Vec3 angles = anglesFromRotation(X_WB.rotation);
    const Vec3 v_WB = anyPlace(1);
    const Vec3 w_WB = anyTurn(3);
    const double mass = std::exp(dice_.between(std::log(0.2), std::log(5)));
    const Vec3 p_BC = anyPlace(0.2);
    const Vec3 squares = dice_.vector(0.05, 0.3).cwiseAbs2();
    const Mat3 R_BP = rotationFromAngles(anyTurn(3));
    const Vec3 moments = mass * (Vec3::Constant(squares.sum()) - squares);
    const Mat3 I_B = R_BP * moments.asDiagonal() * R_BP.transpose();
    const std::string name = bench_.freeName("body");
    const ItemId body =
        isPlanar_ ? createPlanarBody(bench_, name,
                                     {{{"referencePosition", X_WB.position.head<2>().eval()},
                                       {"referenceRotation", angles.z()},
                                       {"initialVelocity", v_WB.head<2>().eval()},
                                       {"initialAngularVelocity", w_WB.z()}},
                                      {{"mass", mass},
                                       {"centerOfMass", p_BC.head<2>().eval()},
                                       {"inertia", I_B(2, 2)}},
                                      gravity_W_})
                  : createRigidBody(bench_, name,
                                    {{{"referencePosition", X_WB.position},
                                      {"referenceRotation", angles},
                                      {"initialVelocity", v_WB},
                                      {"initialAngularVelocity", w_WB}},
                                     {{"mass", mass},
                                      {"centerOfMass", p_BC},
                                      {"inertia", Vec3(I_B.diagonal())},
                                      {"inertiaProducts", {I_B(0, 1), I_B(0, 2), I_B(1, 2)}}},
                                     gravity_W_});
    const Site centre{static_cast<int>(starts_.size()), {p_BC}};
    starts_.push_back(X_WB);
    result_.bodies.push_back(body);
    addLaw(result_.energies, body, [=](const Observation& now) {
      const MovingFrame frame = centre.in(now);
      const Vec3 w_B = frame.X_WF.rotation.transpose() * frame.w_WF;
      return (mass * frame.v_WF.squaredNorm() + w_B.dot(I_B * w_B)) / 2;
    });
    addLaw(result_.energies, body, [=, gravity_W = gravity_W_](const Observation& now) {
      return -mass * gravity_W.dot(centre.in(now).X_WF.position);
    });
  }

  // Each digit is drawn, but at least one is 1.
  std::pair<std::string, Scalars> anySwitches(std::size_t count) {
    const int pattern = 1 + dice_.below((1U << count) - 1);
    std::string digits;
    Scalars switches;
    for (std::size_t place = 0; place < count; ++place) {
      digits += std::to_string((pattern >> place) % 2);
      switches.emplace_back((pattern >> place) % 2);
    }
    return {digits, switches};
  }

  void addJoint(int parent, int child) {
    JointSort sort = dice_.oneOf(isPlanar_ ? planarSorts : spatialSorts);
    const Pose X_WJ = anyPose();
    const Pose X_WK = sort.type == "JointDistance" ? anyPose() : X_WJ;
    const Site first = siteAt(parent, X_WJ);
    const Site second = siteAt(child, X_WK);
    const ItemId joint = connect(sort.type, first, second);
    if (sort.type == "JointGeneric") {
      const auto [digits, switches] = anySwitches(6);
      sort.held = digits;
      bench_.set(joint, "constrainedAxes", switches);
    }
    addLaw(result_.gaps, joint, [=](const Observation& now) {
      return gapAcross(sort.held, relativeMotion(first, second, now).X_WF);
    });
    if (sort.type == "JointDistance") {
      const double length = (X_WK.position - X_WJ.position).norm();
      addLaw(result_.gaps, joint, [=](const Observation& now) {
        return relativeMotion(first, second, now).X_WF.position.norm() - length;
      });
    } else if (sort.type == "JointCoincident") {
      const auto [digits, switches] = anySwitches(3);
      bench_.set(joint, "constrainedAxes", switches);
      addLaw(result_.gaps, joint, [=, held = digits + "000"](const Observation& now) {
        return gapAcross(held, {second.in(now).X_WF.position - first.in(now).X_WF.position});
      });
    } else if (sort.type == "JointScrew") {
      const double pitch = dice_.between(-0.2, 0.2);
      bench_.set(joint, "pitch", pitch);
      addLaw(result_.gaps, joint,
             [=, travel = PairCoordinate(first, second, alongZ),
              turn = PairCoordinate(first, second, aboutZ)](const Observation& now) mutable {
               return travel.value(now) - pitch * turn.value(now);
             });
    }
    if (sort.ownAxis) {
      addResistance(joint, {first, second, *sort.ownAxis});
      addMotor(joint, {first, second, *sort.ownAxis});
    }
  }

  void addResistance(ItemId joint, const PairCoordinate& q) {
    const double damping = dice_.oneIn(2) ? dice_.between(0, 1) : 0;
    const double friction = dice_.oneIn(5) ? dice_.between(0, 2) : 0;
    bench_.set(joint, "damping", damping);
    bench_.set(joint, "friction", friction);
    addLaw(result_.powers, joint, [=](const Observation& now) {
      return -damping * std::pow(q.rate(now), 2) - friction * std::abs(q.rate(now));
    });
  }

  void addMotor(ItemId joint, PairCoordinate q) {
    const auto control = dice_.oneOf<std::string>(
        {"free", "free", "free", "force", "spring", "velocity", "position", "motion"});
    const double amplitude = dice_.between(-1, 1);
    const double frequency = dice_.between(1, 10);
    const double strength = dice_.between(1, 20);
    const auto target = [=](double time) { return amplitude * std::sin(frequency * time); };
    if (control == "free" || (control == "motion" && !mayPrescribeMotion_)) {
      freeAxes_.push_back({joint, q});
      return;
    }
    bench_.set(joint, "control", control);
    bench_.set(joint, "target", fmt::format("{}*sin({}*t)", amplitude, frequency));
    bench_.set(joint, control == "spring" ? "stiffness" : "maxEffort", strength);
    addLaw(result_.powers, joint, [=](const Observation& now) mutable {
      const double effort = control == "force"    ? target(now.time)
                            : control == "spring" ? strength * (target(now.time) - q.value(now))
                                                  : now.effortOf(joint);
      return effort * q.rate(now);
    });
    if (control == "motion") {
      addLaw(result_.gaps, joint,
             [=](const Observation& now) mutable { return q.value(now) - target(now.time); });
    }
  }

  void addCouplerIfPossible() {
    std::erase_if(freeAxes_, [&](const FreeAxis& axis) {
      return !bench_.item(axis.joint).type->has(Feature::AxialMotion);
    });
    if (freeAxes_.size() < 2 || dice_.oneIn(2)) {
      return;
    }
    const double scale = dice_.between(0.5, 3);
    FreeAxis first = freeAxes_.front();
    FreeAxis second = freeAxes_.back();
    const ItemId coupler =
        bench_.add("Coupler", "coupler",
                   {{"joint1", first.joint}, {"joint2", second.joint}, {"scales", {1, -scale}}});
    addLaw(result_.gaps, coupler, [=](const Observation& now) mutable {
      return first.coordinate.value(now) - scale * second.coordinate.value(now);
    });
  }

  void addSpring(int firstBody, int secondBody) {
    const Site first = siteAt(firstBody, anyPose());
    const Site second = siteAt(secondBody, anyPose());
    const Vec3 stiffness = dice_.vector(1, 100);
    const Vec3 damping = dice_.oneIn(2) ? dice_.vector(0, 3) : Vec3::Zero();
    const auto offsetAt = [=](const Observation& now) -> Vec3 {
      return second.in(now).X_WF.position - first.in(now).X_WF.position;
    };
    const auto rateAt = [=](const Observation& now) -> Vec3 {
      return second.in(now).v_WF - first.in(now).v_WF;
    };
    if (dice_.oneIn(3)) {
      const ItemId spring = connect("CartesianSpringDamper", first, second,
                                    {{"stiffness", stiffness}, {"damping", damping}});
      addLaw(result_.energies, spring,
             [=](const Observation& now) { return stiffness.dot(offsetAt(now).cwiseAbs2()) / 2; });
      addLaw(result_.powers, spring,
             [=](const Observation& now) { return -damping.dot(rateAt(now).cwiseAbs2()); });
      return;
    }
    const double length = dice_.between(0.3, 1);
    const ItemId spring = connect(
        "SpringDamper", first, second,
        {{"stiffness", stiffness.x()}, {"damping", damping.x()}, {"referenceLength", length}});
    addLaw(result_.energies, spring, [=](const Observation& now) {
      return stiffness.x() * std::pow(offsetAt(now).norm() - length, 2) / 2;
    });
    addLaw(result_.powers, spring, [=](const Observation& now) {
      return -damping.x() * std::pow(offsetAt(now).normalized().dot(rateAt(now)), 2);
    });
  }

  void addLoad(int body) {
    const Site site = siteAt(body, anyPose());
    const bool isTorque = dice_.oneIn(2);
    const bool isBodyFixed = dice_.oneIn(2);
    const Vec3 value = isTorque ? anyTurn(1) : anyPlace(10);
    const double frequency = dice_.oneIn(2) ? dice_.between(1, 20) : 0;
    const std::string type = isTorque ? "Torque" : "Force";
    const ItemId load =
        bench_.add(type, bench_.freeName(type),
                   {{"marker", site.marker}, {"loadVector", value}, {"bodyFixed", isBodyFixed}});
    if (frequency > 0) {
      bench_.set(load, "loadVectorUserFunction",
                 fmt::format("loadX*cos({0}*t), loadY*cos({0}*t), loadZ*cos({0}*t)", frequency));
    }
    addLaw(result_.powers, load, [=](const Observation& now) {
      const MovingFrame frame = site.in(now);
      const Vec3 load_W = isBodyFixed ? frame.X_WF.rotation * value : value;
      return std::cos(frequency * now.time) * load_W.dot(isTorque ? frame.w_WF : frame.v_WF);
    });
  }

  Dice& dice_;
  bool isPlanar_ = dice_.oneIn(3);
  Vec3 gravity_W_ = anyPlace(g);
  bool mayPrescribeMotion_ = false;
  Workbench bench_;
  std::vector<Pose> starts_ = {Pose()};
  std::vector<FreeAxis> freeAxes_;
  RandomMechanism result_;
};

}  // namespace

RandomMechanism randomMechanism(Dice& dice) {
  return MechanismMaker(dice).make();
}

}  // namespace pivotry::test
