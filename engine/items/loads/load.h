#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/system/system_builder.h"

namespace pivotry::items {

/// `loadVector`, with its user function and its table.
ParameterTable loadVectorParameters(const std::string& unit, std::string help);

/// The table of times and values that may replace the value `valueName`.
Parameter loadTableParameter(const std::string& valueName, const std::string& unit,
                             std::vector<std::string> columns);

Parameter bodyFixedParameter();

/// A load's `marker`, which must give `need`.
Parameter loadMarkerParameter(Feature need);

/// What every load has: a place in the reports, and an arrow.
class LoadSlot {
 public:
  /// For a load that stores no value, but computes it from the motion.
  LoadSlot(const ResolvedItem& item, SystemBuilder& builder);

  /// A force has one head, and a torque two.
  void drawAt(const Anchor& tail, int headCount, const ResolvedItem& item,
              SystemBuilder& builder) const;

  LoadValue& valueIn(Readout& readout) const { return readout.loads[index_]; }
  Effort& effortIn(Readout& readout) const { return readout.efforts[effort_]; }

 protected:
  LoadSlot(const ResolvedItem& item, SystemBuilder& builder, const Vec3& stored);

  std::size_t index() const { return index_; }

 private:
  std::size_t index_;
  int effort_;
};

/// The slot of a load whose value is given: a stored one, and perhaps a function of time.
class LoadSource : public LoadSlot {
 public:
  /// Reads the parameter `valueName`, and the function and the table that are named after it.
  LoadSource(const ResolvedItem& item, SystemBuilder& builder, const std::string& valueName);

  /// In the load's own axes. A function or a table replaces the stored value, and is not scaled.
  Vec3 value(const Kinematics& kinematics) const {
    return function_ ? callFunction(kinematics) : kinematics.loadFactor * stored(kinematics);
  }

  bool isConstant() const { return !function_; }

  /// `R_WL` turns the load's own axes into the world's. Returns the applied value in the world's.
  Vec3 reportValue(const Kinematics& kinematics, const Mat3& R_WL, Readout& readout) const;

  /// Tells the strand that this load is in proportion to its mass, and draws it along that.
  void spreadAlong(int strand, SystemBuilder& builder) const;

 private:
  const Vec3& stored(const Kinematics& kinematics) const {
    return kinematics.loadValues.empty() ? stored_ : kinematics.loadValues[index()];
  }

  Vec3 callFunction(const Kinematics& kinematics) const;

  Vec3 stored_;
  FunctionPointer function_;
  std::size_t componentCount_;
  std::string name_;
};

/// A load on a point or a frame, in the world's axes or the marker's.
struct DirectedLoad {
  /// Throws InputError if it is body-fixed and the marker has no orientation.
  DirectedLoad(const ResolvedItem& item, SystemBuilder& builder, int headCount);

  Mat3 axes(const Kinematics& kinematics) const {
    return isBodyFixed ? kinematics.frame(marker).R_WM : Mat3::Identity();
  }

  Vec3 valueInWorld(const Kinematics& kinematics) const {
    const Vec3 value = source.value(kinematics);
    return isBodyFixed ? Vec3(axes(kinematics) * value) : value;
  }

  LoadSource source;
  Attachment marker;
  bool isBodyFixed = false;
};

/// Takes the stiffness of loads, which need not be symmetric.
class LoadStiffness {
 public:
  LoadStiffness(const TangentRequest& request, BlockMatrix& matrix)
      : request_(request), matrix_(matrix) {}

  /// Of a force that keeps its direction.
  void addDeadForce(int node, const Vec3& lever_W, const Vec3& force_W) const;

  /// Of a torque that keeps its direction. It has no potential, unless the motion is planar.
  void addDeadTorque(int node, const Vec3& torque_W) const;

  /// Of a force and a torque about the node's centre that turn with the node.
  void addFollower(int node, const Vec6& load_W) const;

 private:
  void add(int node, const Mat6& stiffness) const;

  const TangentRequest& request_;
  BlockMatrix& matrix_;
};

/// Takes the damping of loads that depend on velocities.
class LoadDamping {
 public:
  LoadDamping(const TangentRequest& request, BlockMatrix& matrix)
      : weight_(request.damping), matrix_(matrix) {}

  /// Of a force at a point, where `damping_W` is -∂f/∂v of that point, and is symmetric.
  void addAtPoint(int node, const Vec3& lever_W, const Mat3& damping_W) const;

 private:
  double weight_;
  BlockMatrix& matrix_;
};

/// Adds a load on a node, and books its power as work.
inline void supply(const Kinematics& kinematics, int node, const Vec6& load_W,
                   Equations& equations) {
  equations.forces_W[node] += load_W;
  equations.power.supplied += load_W.dot(kinematics.nodes[node].velocity());
}

/// A batch of any type of load that has `apply`, `addStiffness` and `report`, and `addDamping` too
/// if it depends on velocities.
template <class Load>
class Loads final : public Batch {
 public:
  static void compile(const ResolvedItem& item, SystemBuilder& builder) {
    Load load(item, builder);
    builder.batch<Loads>().loads_.push_back(std::move(load));
  }

  [[gnu::flatten]] void evaluate(const Kinematics& kinematics,
                                 Equations& equations) const override {
    for (const Load& load : loads_) {
      load.apply(kinematics, equations);
    }
  }

  void addTangent(const Kinematics& kinematics, const TangentRequest& request,
                  BlockMatrix& matrix) const override {
    if constexpr (hasDamping) {
      for (const Load& load : loads_) {
        load.addDamping(kinematics, LoadDamping(request, matrix));
      }
    }
    if (!request.isComplete) {
      return;
    }
    for (const Load& load : loads_) {
      load.addStiffness(kinematics, LoadStiffness(request, matrix));
    }
  }

  bool hasConstantTangent() const override { return !hasDamping; }

  void report(const Kinematics& kinematics, const Equations& /*equations*/,
              Readout& readout) const override {
    for (const Load& load : loads_) {
      load.report(kinematics, readout);
    }
  }

 private:
  static constexpr bool hasDamping = requires { &Load::addDamping; };

  std::vector<Load> loads_;
};

}  // namespace pivotry::items
