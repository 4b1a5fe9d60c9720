#pragma once

#include <memory>

#include "engine/items/connectors/spring_law.h"
#include "engine/items/marker_pair.h"
#include "engine/items/pair_stiffness.h"

// A spring is a gauge, which measures up to three deflections between two markers, and a law.
// Its forces follow by virtual work, so they are right for any size of deflection.

namespace pivotry::items {

struct Deflection {
  Vec3 value = Vec3::Zero();
  Gradients onFirst = Gradients::Zero();
  Gradients onSecond = Gradients::Zero();
};

class Gauge {
 public:
  virtual ~Gauge() = default;

  virtual Deflection measure(const Kinematics& kinematics, const FrameMotion& a,
                             const FrameMotion& b) const = 0;

  /// Adds the Hessian of force · deflection, for a constant force.
  virtual void addCurvature(const Kinematics& kinematics, const FrameMotion& a,
                            const FrameMotion& b, const Vec3& force,
                            PairStiffness& stiffness) const = 0;
};

/// `effort` comes from SystemBuilder::addEffort. The springs of one item share it.
void addSpring(SystemBuilder& builder, const MarkerPair& markers, int effort,
               std::shared_ptr<const Gauge> gauge, const SpringLaw& law);

/// For a law whose slope has the skew part `skewSlope`.
void addSkewPart(int firstNode, int secondNode, const Deflection& deflection, const Mat3& skewSlope,
                 std::vector<SkewBlock>& blocks);

/// A connector type: `own`, then two markers that give `need`, then the glyph's parameters.
ItemType springType(std::string name, std::string label, std::string help, Feature need,
                    decltype(ItemType::compile) compile, const ParameterTable& own);

}  // namespace pivotry::items
