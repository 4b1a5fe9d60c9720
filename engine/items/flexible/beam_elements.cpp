#include "engine/items/flexible/beam_elements.h"

#include <algorithm>

#include "engine/items/flexible/element_tangent.h"
#include "engine/sparse/block_matrix.h"

namespace pivotry::items {
namespace {

// A section, fixed to a node.
struct End {
  End() = default;
  explicit End(const Attachment& section)
      : node(section.node),
        isNodesOwn(section.lever_N.isZero(0) && section.R_NM.isIdentity(0)),
        lever_N(section.lever_N),
        q_NS(Quat(section.R_NM).normalized()) {}

  int node = groundNode;
  bool isNodesOwn = true;  // It has the node's centre and axes.
  Vec3 lever_N = Vec3::Zero();
  Quat q_NS = Quat::Identity();
};

struct EndPose {
  EndPose(const End& end, const Kinematics& kinematics)
      : p_WC(kinematics.nodes[end.node].p_WC), q_WS(kinematics.nodes[end.node].q_WN) {
    if (!end.isNodesOwn) {
      q_WS *= end.q_NS;
      lever_W = kinematics.nodes[end.node].R_WN * end.lever_N;
    }
  }
  explicit EndPose(const Pose& X_WS)
      : p_WC(X_WS.position), q_WS(Quat(X_WS.rotation).normalized()) {}

  Vec3 p_WC;
  Quat q_WS;
  Vec3 lever_W = Vec3::Zero();
};

// `poseOf` gives the EndPose of each section in turn. Lanes beyond the count repeat the last.
template <class PoseOf>
ElementPoses posesOf(int count, const PoseOf& poseOf) {
  ElementPoses poses;
  Vec3Pack apart_W;
  for (int lane = 0; lane < Pack::width; ++lane) {
    const int element = std::min(lane, count - 1);
    const EndPose A = poseOf(element);
    const EndPose B = poseOf(element + 1);
    setLane(poses.q_WA.coeffs(), lane, A.q_WS.coeffs());
    setLane(poses.q_WB.coeffs(), lane, (A.q_WS.dot(B.q_WS) < 0 ? -1.0 : 1.0) * B.q_WS.coeffs());
    setLane(apart_W, lane, B.p_WC - A.p_WC);
    setLane(poses.armA_W, lane, A.lever_W);
    setLane(poses.armB_W, lane, B.lever_W);
  }
  poses.chord_W = apart_W + (poses.armB_W - poses.armA_W);
  poses.armA_W += 0.5 * poses.chord_W;
  poses.armB_W -= 0.5 * poses.chord_W;
  return poses;
}

ElementPoses posesBetween(std::span<const Pose> sections) {
  return posesOf(static_cast<int>(sections.size()) - 1,
                 [&](int index) { return EndPose(sections[index]); });
}

Pack lengthsOf(const ElementPoses& poses) {
  return ElementDeformation(poses, Vec3Pack::Ones()).strain.linear.x();
}

}  // namespace

// Up to Pack::width elements in a row.
class BeamElements::Group {
 public:
  Group(std::span<const Pose> sections, const SectionStiffness& stiffness)
      : count_(static_cast<int>(sections.size()) - 1), dampingTime_(stiffness.dampingTime) {
    const ElementPoses rest = posesBetween(sections);
    const Pack length = lengthsOf(rest);
    stiffness_ = {stiffness.force.cast<Pack>() / length, stiffness.moment.cast<Pack>() / length};
    lengthWeights_.x() = 1;
    for (const int axis : {1, 2}) {
      const Pack ofBending = length * length / (12 * stiffness.moment[3 - axis]);
      const Pack flexibility = 1 / stiffness.force[axis] + ofBending;
      const Pack share = ofBending / flexibility;
      stiffness_.linear[axis] = 1 / (flexibility * length);
      lengthWeights_[axis] = share * (2 - 0.8 * share);
    }
    restStrain_ = ElementDeformation(rest, lengthWeights_).strain;
  }

  void join(std::span<const Attachment> sections, std::span<const int> links) {
    for (int index = 0; index <= count_; ++index) {
      ends_.at(index) = End(sections[index]);
    }
    std::copy_n(links.begin(), count_, links_.begin());
  }

  ElementLoad loadOf(int lane, const Kinematics& kinematics) const {
    const Present now(*this, kinematics);
    const PackPair load_W = now.shape.responseTo(now.stress).load_W;
    return {laneOf(load_W.linear, lane), laneOf(load_W.angular, lane)};
  }

  [[gnu::flatten]] void apply(const Kinematics& kinematics, Equations& equations) const {
    const Present now(*this, kinematics);
    applyLoads(now.poses, now.shape.responseTo(now.stress).load_W, equations.forces_W);
    equations.power.dissipated += sumOf(now.dissipation);
  }

  // How the strains' rates depend on the pose is left out, since that vanishes at rest.
  [[gnu::flatten]] void addTangent(const Kinematics& kinematics, const TangentRequest& request,
                                   BlockMatrix& matrix) const {
    const Present now(*this, kinematics);
    const auto scaled = [](Pack factor, const PackPair& pair) {
      return PackPair{factor * pair.linear, factor * pair.angular};
    };
    const ElementTangent tangent(
        now.poses, now.shape, now.shape.responseTo(scaled(request.stiffness, now.stress)),
        scaled(request.stiffness + request.damping * dampingTime_, stiffness_), lengthWeights_);
    for (int lane = 0; lane < count_; ++lane) {
      const int A = ends_[lane].node;
      const int B = ends_[lane + 1].node;
      const Mat3 xx = laneOf(tangent.xx, lane);
      const Mat3 xA = laneOf(tangent.xA, lane);
      const Mat3 xB = laneOf(tangent.xB, lane);
      matrix.addToDiagonal(A, topLeft, xx);
      matrix.addToDiagonal(A, topRight, -xA);
      matrix.addToDiagonal(A, bottomLeft, -xA.transpose());
      matrix.addToDiagonal(A, bottomRight, laneOf(tangent.AA, lane));
      matrix.addToLink(links_[lane], topLeft, -xx);
      matrix.addToLink(links_[lane], topRight, -xB);
      matrix.addToLink(links_[lane], bottomLeft, xA.transpose());
      matrix.addToLink(links_[lane], bottomRight, laneOf(tangent.AB, lane));
      matrix.addToDiagonal(B, topLeft, xx);
      matrix.addToDiagonal(B, topRight, xB);
      matrix.addToDiagonal(B, bottomLeft, xB.transpose());
      matrix.addToDiagonal(B, bottomRight, laneOf(tangent.BB, lane));
    }
  }

  void report(const Kinematics& kinematics, Effort& effort) const {
    const Present now(*this, kinematics);
    const PackPair strain = now.shape.strain - restStrain_;
    effort.potential += sumOf(strain.dot(stiffness_.times(strain))) / 2;
    effort.power -= sumOf(now.stress.dot(now.shape.rateOfStrain(slipIn(now.poses, kinematics))));
  }

  void addForcesOfUnforeseenStrain(const Kinematics& from, const Kinematics& to,
                                   std::span<const Vec6> step, std::span<Vec6> forces_W) const {
    const ElementPoses poses = posesIn(from);
    const ElementDeformation shape(poses, lengthWeights_);
    const PackPair foreseen =
        shape.rateOfStrain(slipOf(poses, [&](int node) { return step[node]; }));
    const PackPair unforeseen =
        ElementDeformation(posesIn(to), lengthWeights_).strain - shape.strain - foreseen;
    applyLoads(poses, shape.responseTo(stiffness_.times(unforeseen)).load_W, forces_W);
  }

 private:
  struct Present {
    Present(const Group& group, const Kinematics& kinematics)
        : poses(group.posesIn(kinematics)),
          shape(poses, group.lengthWeights_),
          stress(group.stiffness_.times(shape.strain - group.restStrain_)) {
      if (group.dampingTime_ > 0) {
        const PackPair rate = shape.rateOfStrain(group.slipIn(poses, kinematics));
        const PackPair viscous = group.stiffness_.times(rate);
        stress.linear += group.dampingTime_ * viscous.linear;
        stress.angular += group.dampingTime_ * viscous.angular;
        dissipation = group.dampingTime_ * viscous.dot(rate);
      }
    }

    ElementPoses poses;
    ElementDeformation shape;
    PackPair stress;
    Pack dissipation = 0;
  };

  ElementPoses posesIn(const Kinematics& kinematics) const {
    return posesOf(count_, [&](int index) { return EndPose(ends_[index], kinematics); });
  }

  // `motionOf` gives a node's velocity or its movement.
  template <class MotionOf>
  PackPair slipOf(const ElementPoses& poses, const MotionOf& motionOf) const {
    Vec6Pack A = Vec6Pack::Zero();
    Vec6Pack B = Vec6Pack::Zero();
    for (int lane = 0; lane < count_; ++lane) {
      setLane(A, lane, motionOf(ends_[lane].node));
      setLane(B, lane, motionOf(ends_[lane + 1].node));
    }
    const Vec3Pack ofTurning = B.tail<3>().cross(poses.armB_W) - A.tail<3>().cross(poses.armA_W);
    return {B.head<3>() - A.head<3>() + ofTurning, B.tail<3>() - A.tail<3>()};
  }

  PackPair slipIn(const ElementPoses& poses, const Kinematics& kinematics) const {
    return slipOf(poses, [&](int node) { return kinematics.nodes[node].velocity(); });
  }

  void applyLoads(const ElementPoses& poses, const PackPair& load_W,
                  std::span<Vec6> forces_W) const {
    const Vec3Pack aboutA_W = load_W.angular + poses.armA_W.cross(load_W.linear);
    const Vec3Pack aboutB_W = load_W.angular + poses.armB_W.cross(load_W.linear);
    for (int lane = 0; lane < count_; ++lane) {
      const Vec3 force_W = laneOf(load_W.linear, lane);
      forces_W[ends_[lane].node] += stack(force_W, laneOf(aboutA_W, lane));
      forces_W[ends_[lane + 1].node] -= stack(force_W, laneOf(aboutB_W, lane));
    }
  }

  double sumOf(const Pack& each) const {
    double sum = 0;
    for (int lane = 0; lane < count_; ++lane) {
      sum += each[lane];
    }
    return sum;
  }

  Vec3Pack lengthWeights_;
  PackPair restStrain_;
  PackPair stiffness_;
  std::array<End, Pack::width + 1> ends_;
  std::array<int, Pack::width> links_{};
  int count_;
  double dampingTime_;
};

double lengthOfElement(const Pose& X_AB) {
  return lengthsOf(posesBetween(std::array{Pose(), X_AB}))[0];
}

BeamElements::BeamElements(std::span<const Pose> X_BS, const SectionStiffness& stiffness) {
  for (std::size_t first = 0; first + 1 < X_BS.size(); first += Pack::width) {
    const std::size_t count = std::min<std::size_t>(Pack::width + 1, X_BS.size() - first);
    groups_.emplace_back(X_BS.subspan(first, count), stiffness);
  }
}

BeamElements::~BeamElements() = default;

void BeamElements::join(std::span<const Attachment> sections, std::span<const int> links) {
  for (std::size_t index = 0; index < groups_.size(); ++index) {
    groups_[index].join(sections.subspan(index * Pack::width), links.subspan(index * Pack::width));
  }
}

ElementLoad BeamElements::loadOf(int element, const Kinematics& kinematics) const {
  return groups_[element / Pack::width].loadOf(element % Pack::width, kinematics);
}

void BeamElements::apply(const Kinematics& kinematics, Equations& equations) const {
  for (const Group& group : groups_) {
    group.apply(kinematics, equations);
  }
}

void BeamElements::addTangent(const Kinematics& kinematics, const TangentRequest& request,
                              BlockMatrix& matrix) const {
  for (const Group& group : groups_) {
    group.addTangent(kinematics, request, matrix);
  }
}

void BeamElements::report(const Kinematics& kinematics, Effort& effort) const {
  for (const Group& group : groups_) {
    group.report(kinematics, effort);
  }
}

void BeamElements::addForcesOfUnforeseenStrain(const Kinematics& from, const Kinematics& to,
                                               std::span<const Vec6> step,
                                               std::span<Vec6> forces_W) const {
  for (const Group& group : groups_) {
    group.addForcesOfUnforeseenStrain(from, to, step, forces_W);
  }
}

}  // namespace pivotry::items
