#include "engine/system/system.h"

#include <numbers>

#include "engine/system/coupler_reading.h"

namespace pivotry {

Attachment System::attach(const Anchor& anchor) const {
  return {anchor.node, anchor.X_NA.position - nodes[anchor.node].mass_N.centre,
          anchor.X_NA.rotation};
}

Coordinate System::coordinateOf(ItemId item) const {
  const Site& site = sites[item.index];
  const Node& node = nodes[site.anchor.node];
  Coordinate coordinate{.origin = attach(site.anchor),
                        .direction_W = Vec3::Unit(site.coordinate),
                        .zero = site.coordinateZero,
                        .rotation = site.rotation};
  if (node.rail) {
    coordinate.direction_W = node.rail->rotation.col(0);
    coordinate.zero += coordinate.direction_W.dot(node.rail->position);
  } else if (node.angle != noAngle && site.coordinate == node.coordinateCount - 1) {
    coordinate.direction_W = countedAngles[node.angle].first.R_NM.col(2);
    coordinate.angle = node.angle;
  }
  return coordinate;
}

Pose System::poseOf(int node, const State& state) const {
  const Mat3 R_WN = state.nodes[node].q_WN.toRotationMatrix();
  return {state.nodes[node].p_WC - R_WN * nodes[node].mass_N.centre, R_WN};
}

std::vector<Pose> System::posesIn(const State& state) const {
  std::vector<Pose> X_WN;
  X_WN.reserve(nodes.size());
  for (int node = 0; node < std::ssize(nodes); ++node) {
    X_WN.push_back(poseOf(node, state));
  }
  return X_WN;
}

void System::placeFollowers(State& state) const {
  for (const Follower& follower : followers) {
    const NodeState& leader = state.nodes[follower.place.node];
    const Attachment place = attach(follower.place);
    const Vec3 w_L = leader.velocity.tail<3>();
    const Vec3 v_WN = leader.velocity.head<3>() + leader.q_WN * w_L.cross(place.lever_N);
    NodeState& node = state.nodes[follower.node];
    Quat q_WN = (leader.q_WN * Quat(place.R_NM)).normalized();
    q_WN.coeffs() *= q_WN.dot(node.q_WN) < 0 ? -1 : 1;
    node = {.velocity = stack(v_WN, place.R_NM.transpose() * w_L),
            .q_WN = q_WN,
            .p_WC = leader.p_WC + leader.q_WN * place.lever_N};
  }
}

Pose System::poseOf(const Attachment& marker, const State& state) {
  const NodeState& node = state.nodes[marker.node];
  return Pose{node.p_WC, node.q_WN.toRotationMatrix()} * Pose{marker.lever_N, marker.R_NM};
}

Vec3 System::coordinatesOf(const Joint& joint, const State& state) const {
  const Pose X_AB = poseOf(joint.first, state).inverse() * poseOf(joint.second, state);
  return joint.coordinatesFrom(X_AB, joint.angle == noAngle ? 0 : -angleIn(state, joint.angle));
}

Vec3 System::coordinatesOf(const Coupler& coupler, const State& state) const {
  Vec3 q = Vec3::Zero();
  for (int i = 0; i < coupler.size(); ++i) {
    const CoupledFreedom& freedom = coupler.freedoms[i];
    q[i] = freedom.factor * coordinatesOf(freedom.joint, state)[freedom.index];
  }
  return q;
}

void System::setEngaged(State& state, int coupler, bool isEngaged) const {
  CouplerState& own = state.couplers[coupler];
  own.isEngaged = isEngaged;
  const bool holdsSpeed = couplers[coupler].ratio && !own.isAtRest;
  const RowMode mode = holdsSpeed ? RowMode::HoldsVelocity : RowMode::HoldsPosition;
  state.rowModes[couplers[coupler].group.index.group][0] = isEngaged ? mode : RowMode::Off;
}

void System::setRows(State& state, int drive, std::bitset<6> coordinates, RowMode mode) const {
  for (int index = 0; index < jointOf(drive).size(); ++index) {
    if (coordinates[index]) {
      state.rowModes[drives[drive].group.index.group].at(drives[drive].firstRow + index) = mode;
    }
  }
}

void System::setHold(State& state, int drive, Hold hold) const {
  const Drive& driven = drives[drive];
  state.drives[drive].hold = hold;
  RowMode mode = hold == Hold::Speed ? RowMode::HoldsVelocity : RowMode::HoldsPosition;
  if (hold == Hold::None || hold == Hold::Master) {
    mode = RowMode::Off;
  }
  setRows(state, drive, 0b111, mode);
  if (const std::optional<Dependency>& dependency = driven.dependency) {
    state.rowModes[dependency->index.group][0] =
        hold == Hold::Master ? RowMode::HoldsPosition : RowMode::Off;
  }
}

double System::angleIn(const State& state, int angle) const {
  const Attachment& first = countedAngles[angle].first;
  const Attachment& second = countedAngles[angle].second;
  const Vec3 firstX_W = state.nodes[first.node].q_WN * first.R_NM.col(0);
  const Vec3 firstX_B =
      second.R_NM.transpose() * (state.nodes[second.node].q_WN.conjugate() * firstX_W);
  const double wrapped = std::atan2(-firstX_B.y(), firstX_B.x());
  constexpr double turn = 2 * std::numbers::pi;
  return wrapped + turn * std::round((state.angles[angle] - wrapped) / turn);
}

void System::countTurns(State& state) const {
  for (int angle = 0; angle < std::ssize(countedAngles); ++angle) {
    state.angles[angle] = angleIn(state, angle);
  }
  // An anchor slides along its own curve, so that the way from it stays short.
  for (std::size_t index = 0; index < couplers.size(); ++index) {
    if (CouplerState& own = state.couplers[index]; own.isEngaged && own.isAtRest) {
      const CouplerPoint point = pointOf(*this, couplers[index], state);
      own.anchor = {point.q[0], couplers[index].ratio->followAtRest(own.anchor, point)};
    }
  }
}

}  // namespace pivotry
