#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/system/system_builder.h"

namespace pivotry::items {

/// `loadVector` and `loadVectorUserFunction`. A load's value is the first row of its table.
ParameterTable loadVectorParameters(const std::string& unit, std::string help);

Parameter bodyFixedParameter();

/// A load's `marker`, which must give `need`.
Parameter loadMarkerParameter(Feature need);

/// What every load has: a stored value, perhaps a user function, and a place in the reports.
class LoadSource {
 public:
  /// Reads the parameter `valueName`, and the function that is named after it.
  LoadSource(const ResolvedItem& item, SystemBuilder& builder, const std::string& valueName);

  /// In the load's own axes. A user function replaces the stored value, and is not scaled.
  Vec3 value(const Kinematics& kinematics) const {
    return function_ ? callFunction(kinematics.time) : kinematics.loadFactor * stored_;
  }

  /// `R_WL` turns the load's own axes into the world's. Returns the applied value in the world's.
  Vec3 reportValue(const Kinematics& kinematics, const Mat3& R_WL, Readout& readout) const;
  Effort& effortIn(Readout& readout) const { return readout.efforts[effort_]; }

  void drawAt(const Anchor& tail, int headCount, const ResolvedItem& item,
              SystemBuilder& builder) const;

 private:
  Vec3 callFunction(double time) const;

  Vec3 stored_;
  FunctionPointer function_;
  std::size_t componentCount_;
  std::size_t index_;
  int effort_;
  std::string name_;
};

/// A load on a point or a frame, in the world's axes or the marker's.
struct DirectedLoad {
  /// Throws InputError if it is body-fixed and the marker has no orientation.
  DirectedLoad(const ResolvedItem& item, SystemBuilder& builder, int headCount);

  Mat3 axes(const Kinematics& kinematics) const {
    return isBodyFixed ? kinematics.frame(marker).R_WM : Mat3::Identity();
  }

  LoadSource source;
  Attachment marker;
  bool isBodyFixed = false;
};

/// A batch of any type of load that has `apply` and `report`.
template <class Load>
class Loads final : public Batch {
 public:
  static void compile(const ResolvedItem& item, SystemBuilder& builder) {
    Load load(item, builder);
    builder.batch<Loads>().loads_.push_back(std::move(load));
  }

  void evaluate(const Kinematics& kinematics, Equations& equations) const override {
    for (const Load& load : loads_) {
      load.apply(kinematics, equations.forces_W);
    }
  }

  void report(const Kinematics& kinematics, const Equations& /*equations*/,
              Readout& readout) const override {
    for (const Load& load : loads_) {
      load.report(kinematics, readout);
    }
  }

 private:
  std::vector<Load> loads_;
};

}  // namespace pivotry::items
