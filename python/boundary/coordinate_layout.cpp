#include "python/boundary/coordinate_layout.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

#include "engine/solve/constrained_solver.h"
#include "engine/solve/rider_placement.h"

namespace pivotry::python {
namespace {

constexpr double turn = 2 * std::numbers::pi;

Vec3 rotationPart(const NodeNumbers& numbers) {
  return Vec3(&numbers[3]);
}

Quat quaternionPart(const NodeNumbers& numbers) {
  return {numbers[3], numbers[4], numbers[5], numbers[6]};
}

Quat pure(const Vec3& vector) {
  return {0, vector.x(), vector.y(), vector.z()};
}

Quat scaled(double factor, const Quat& q) {
  return Quat(factor * q.coeffs());
}

NodeNumbers joined(const Vec3& translation, const Vec3& rotation) {
  return {translation.x(), translation.y(), translation.z(),
          rotation.x(),    rotation.y(),    rotation.z()};
}

NodeNumbers joined(const Vec3& translation, const Quat& q) {
  return {translation.x(), translation.y(), translation.z(), q.w(), q.x(), q.y(), q.z()};
}

// Each rotation has two sets of angles, and each of those may gain whole turns.
Vec3 anglesNear(const Quat& q, const Vec3& near) {
  const auto shifted = [&](const Vec3& angles) -> Vec3 {
    return angles + turn * ((near - angles) / turn).array().round().matrix();
  };
  const Vec3 plain = anglesFromRotation(q.toRotationMatrix());
  const Vec3 first = shifted(plain);
  const Vec3 second = shifted(Vec3(plain.x(), -plain.y(), plain.z()) + Vec3::Constant(turn / 2));
  return (first - near).squaredNorm() <= (second - near).squaredNorm() ? first : second;
}

Vec3 rotationVectorNear(const Quat& q, const Vec3& near) {
  const Vec3 shortest = vectorFromRotation(q);
  const Vec3 axis = (shortest.norm() > 1e-12 ? shortest : near).normalized();
  return shortest + turn * std::round(axis.dot(near - shortest) / turn) * axis;
}

// ω = G θ̇ for R = Rx Ry Rz: the columns are the three axes of turning.
Mat3 axesOfAngles(const Vec3& angles) {
  Mat3 axes;
  axes << Vec3::UnitX(), rotationFromAngles({angles.x(), 0, 0}).col(1),
      rotationFromAngles({angles.x(), angles.y(), 0}).col(2);
  return axes;
}

// Ġ θ̇
Vec3 biasOfAngles(const Mat3& axes, const Vec3& rates) {
  const Mat3 parts = axes * rates.asDiagonal();
  return parts.col(0).cross(parts.col(1)) + (parts.col(0) + parts.col(1)).cross(parts.col(2));
}

NodeNumbers readAngles(const OriginMotion& motion, int order, const Vec3& translation,
                       const Vec3& near) {
  const Vec3 angles = anglesNear(motion.q_WN, near);
  if (order == 0) {
    return joined(translation, angles);
  }
  const Mat3 axes = axesOfAngles(angles);
  const Vec3 rates = axes.inverse() * motion.velocity_W.tail<3>();
  const Vec3 rest = motion.acceleration_W.tail<3>() - biasOfAngles(axes, rates);
  return joined(translation, order == 1 ? rates : Vec3(axes.inverse() * rest));
}

// q̇ = ½ ω q
NodeNumbers readQuaternion(const OriginMotion& motion, int order, const Vec3& translation) {
  const Quat halfSpin = pure(motion.velocity_W.tail<3>() / 2);
  const Quat rate = halfSpin * motion.q_WN;
  if (order < 2) {
    return joined(translation, order == 0 ? motion.q_WN : rate);
  }
  const Quat fromAcceleration = pure(motion.acceleration_W.tail<3>() / 2) * motion.q_WN;
  return joined(translation, Quat(fromAcceleration.coeffs() + (halfSpin * rate).coeffs()));
}

// Of a node in space, with its reference included.
NodeNumbers readMotion(const LaidOutNode& node, const OriginMotion& motion, int order) {
  const Vec6& rates = order == 1 ? motion.velocity_W : motion.acceleration_W;
  const Vec3 translation = order == 0 ? motion.p_WN : Vec3(rates.head<3>());
  switch (node.form) {
    case NodeForm::Angles: return readAngles(motion, order, translation, rotationPart(node.last));
    case NodeForm::Quaternion: return readQuaternion(motion, order, translation);
    case NodeForm::RotationVector:
      return joined(translation, order == 0
                                     ? rotationVectorNear(motion.q_WN, rotationPart(node.last))
                                     : Vec3(motion.q_WN.conjugate() * rates.tail<3>()));
    case NodeForm::Rigid2D: return {translation.x(), translation.y(), rates[5]};
    default: return joined(translation, Vec3::Zero());
  }
}

OriginMotion toMotion(NodeForm form, const std::array<NodeNumbers, 3>& q) {
  const bool isPlanar = form == NodeForm::Point2D || form == NodeForm::Rigid2D;
  const auto translation = [&](int order) {
    return Vec3(q.at(order)[0], q.at(order)[1], isPlanar ? 0 : q.at(order)[2]);
  };
  Quat q_WN = Quat::Identity();
  Vec3 w_W = Vec3::Zero();
  Vec3 alpha_W = Vec3::Zero();
  if (form == NodeForm::Rigid2D) {
    q_WN = rotationFromVector(q[0][2] * Vec3::UnitZ());
    w_W.z() = q[1][2];
    alpha_W.z() = q[2][2];
  } else if (form == NodeForm::Angles) {
    const Mat3 axes = axesOfAngles(rotationPart(q[0]));
    q_WN = rotationFromAngles(rotationPart(q[0]));
    w_W = axes * rotationPart(q[1]);
    alpha_W = axes * rotationPart(q[2]) + biasOfAngles(axes, rotationPart(q[1]));
  } else if (form == NodeForm::RotationVector) {
    q_WN = rotationFromVector(rotationPart(q[0]));
    w_W = q_WN * rotationPart(q[1]);
    alpha_W = q_WN * rotationPart(q[2]);
  } else if (form == NodeForm::Quaternion) {
    q_WN = quaternionPart(q[0]).normalized();
    w_W = 2 * (quaternionPart(q[1]) * q_WN.conjugate()).vec();
    alpha_W = 2 * (quaternionPart(q[2]) * q_WN.conjugate()).vec();
  }
  return {translation(0), q_WN, stack(translation(1), w_W), stack(translation(2), alpha_W)};
}

NodeState toNodeState(const OriginMotion& motion, const Vec3& centre_N) {
  const Vec3 lever_W = motion.q_WN * centre_N;
  const Vec3 w_W = motion.velocity_W.tail<3>();
  const Vec3 alpha_W = motion.acceleration_W.tail<3>();
  const Vec3 a_WC =
      motion.acceleration_W.head<3>() + alpha_W.cross(lever_W) + w_W.cross(w_W.cross(lever_W));
  const Quat q_NW = motion.q_WN.conjugate();
  return {.velocity = stack(motion.velocity_W.head<3>() + w_W.cross(lever_W), q_NW * w_W),
          .acceleration = stack(a_WC, q_NW * alpha_W),
          .q_WN = motion.q_WN,
          .p_WC = motion.p_WN + lever_W};
}

// A slider or a rotor has a direction of its own, along which it is moved from its start.
void writeOneCoordinate(const Coordinate& coordinate, const Kinematics& start,
                        const std::array<NodeNumbers, 3>& q, State& state) {
  NodeState& node = state.nodes[coordinate.origin.node];
  const Vec6 direction_W = coordinate.gradient(start);
  const Vec6 direction = toStateAxes(start.nodes[coordinate.origin.node], direction_W);
  displace(node, (q[0][0] - coordinate.value(start)) * direction_W);
  node.velocity = q[1][0] * direction;
  node.acceleration = q[2][0] * direction;
}

// Its position and its slope are two points of the system.
void writeSlopeNode(int index, const std::array<NodeNumbers, 3>& q, State& state) {
  for (const int first : {0, 2}) {
    const auto part = [&](int order) {
      return Vec3(q.at(order).at(first), q.at(order).at(first + 1), 0);
    };
    state.nodes[index + first / 2] = {.velocity = stack(part(1), Vec3::Zero()),
                                      .acceleration = stack(part(2), Vec3::Zero()),
                                      .p_WC = part(0)};
  }
}

// The engine's quaternion is continuous in time, but it may start with the other sign.
double signOf(const Quat& engineStart, const NodeNumbers& start) {
  return engineStart.dot(quaternionPart(start)) < 0 ? -1 : 1;
}

}  // namespace

int LaidOutNode::size() const {
  constexpr std::array sizes = {1, 2, 3, 3, 6, 6, 7, 4};
  return sizes.at(static_cast<std::size_t>(form));
}

int LaidOutNode::indexIn(const System& system) const {
  if (system.model.find(item) == nullptr) {
    throw InputError("A node that the script asks about has been deleted from the model.");
  }
  if (place == 0) {
    return system.sites[item.index].anchor.node;
  }
  const auto isThis = [this](const Node& node) { return node.item == item && node.place == place; };
  if (lastIndex >= std::ssize(system.nodes) || !isThis(system.nodes[lastIndex])) {
    const auto first = std::ranges::find(system.nodes, item, &Node::item);  // They lie in order.
    const auto found = first + std::min<std::ptrdiff_t>(place - 1, system.nodes.end() - first);
    if (found == system.nodes.end() || !isThis(*found)) {
      throw InputError(system.nameOf(item),
                       "it has fewer nodes than when the system was assembled. Call Assemble().");
    }
    lastIndex = static_cast<int>(found - system.nodes.begin());
  }
  return lastIndex;
}

CoordinateLayout::CoordinateLayout(std::vector<LaidOutNode> nodes) : nodes_(std::move(nodes)) {
  for (int index = 0; index < std::ssize(nodes_); ++index) {
    starts_.push_back(nodes_[index].last);
    size_ += nodes_[index].size();
    if (nodes_[index].mustBeFollowed()) {
      followed_.push_back(index);
    }
  }
}

void CoordinateLayout::rewind() {
  for (const int index : followed_) {
    nodes_[index].last = starts_[index];
  }
}

State CoordinateLayout::startOf(const System& system) const {
  State state = system.start;
  for (std::size_t each = 0; each < nodes_.size(); ++each) {
    if (const LaidOutNode& node = nodes_[each]; node.startRates) {
      const int index = node.indexIn(system);
      state.nodes[index] = toNodeState(toMotion(node.form, {starts_[each], *node.startRates}),
                                       system.nodes[index].mass_N.centre);
    }
  }
  return state;
}

void CoordinateLayout::follow(const System& system, const State& state) {
  for (const int index : followed_) {
    LaidOutNode& node = nodes_[index];
    node.last = readMotion(node, {Vec3::Zero(), state.nodes[node.indexIn(system)].q_WN}, 0);
  }
}

void CoordinateLayout::read(int node, int order, const System& system, const Kinematics& kinematics,
                            const std::function<Vec6(int)>& accelerationOf,
                            std::vector<double>& numbers) const {
  const LaidOutNode& laidOut = nodes_.at(node);
  const int index = laidOut.indexIn(system);
  const Vec6 acceleration_W = order == 2 ? accelerationOf(index) : Vec6::Zero();
  NodeNumbers values{};
  if (laidOut.form == NodeForm::Slope2D) {
    for (const int first : {0, 2}) {
      const NodeMotion& part = kinematics.nodes[index + first / 2];
      const Vec3 known = order == 0 ? part.p_WC : part.v_WC;
      const Vec3 value = order == 2 ? Vec3(accelerationOf(index + first / 2).head<3>()) : known;
      std::copy_n(value.data(), 2, &values.at(first));
    }
  } else if (laidOut.form == NodeForm::OneCoordinate) {
    const Coordinate q = system.coordinateOf(laidOut.item);
    values[0] = std::array{q.value(kinematics), q.rate(kinematics),
                           q.gradient(kinematics).dot(acceleration_W)}
                    .at(order);
  } else {
    const PointMotion origin = kinematics.point(system.attach({index}));
    const Vec3 alpha_W = acceleration_W.tail<3>();
    const Vec3 a_WN =
        acceleration_W.head<3>() + alpha_W.cross(origin.lever_W) + origin.centripetal();
    const double sign = signOf(system.start.nodes[index].q_WN, starts_[node]);
    values = readMotion(laidOut,
                        {origin.p_WM, scaled(sign, kinematics.nodes[index].q_WN),
                         stack(origin.v_WM, origin.w_WM), stack(a_WN, alpha_W)},
                        order);
  }
  if (laidOut.form == NodeForm::Rigid2D && order == 0) {
    values[2] = kinematics.angles[system.nodes[index].angle];
  }
  for (int i = 0; i < laidOut.size(); ++i) {
    numbers.push_back(values.at(i) - (order == 0 ? laidOut.reference.at(i) : 0));
  }
}

State CoordinateLayout::write(const System& system,
                              const std::array<std::span<const double>, 3>& orders) {
  State state = system.start;
  Kinematics start{.nodes = std::vector<NodeMotion>(state.nodes.size()), .angles = state.angles};
  computeKinematics(system, state, start);
  std::size_t first = 0;
  for (std::size_t each = 0; each < nodes_.size(); ++each) {
    LaidOutNode& node = nodes_[each];
    const int index = node.indexIn(system);
    std::array<NodeNumbers, 3> q{node.reference};
    for (int order = 0; order < 3; ++order) {
      for (int i = 0; i < node.size(); ++i) {
        q.at(order).at(i) += orders.at(order)[first + i];
      }
    }
    first += node.size();
    node.last = q[0];

    if (node.form == NodeForm::OneCoordinate) {
      writeOneCoordinate(system.coordinateOf(node.item), start, q, state);
    } else if (node.form == NodeForm::Slope2D) {
      writeSlopeNode(index, q, state);
    } else {
      const double sign = signOf(state.nodes[index].q_WN, starts_[each]);
      state.nodes[index] = toNodeState(toMotion(node.form, q), system.nodes[index].mass_N.centre);
      state.nodes[index].q_WN.coeffs() *= sign;
    }
    if (const int angle = system.nodes[index].angle; angle != noAngle) {
      state.angles[angle] = q[0].at(node.size() - 1);
    }
  }
  placeRiders(system, state);
  system.countTurns(state);
  return state;
}

}  // namespace pivotry::python
