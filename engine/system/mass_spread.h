#pragma once

#include <vector>

#include "engine/system/system.h"

namespace pivotry {

/// Where the mass of a body or a mass marker lies. It keeps no reference to the system.
class MassSpread {
 public:
  MassSpread(const System& system, const Site& site) {
    for (const MassShare& share : site.masses) {
      shares_.push_back({system.attach(share.place), share.mass});
      total_ += share.mass;
    }
  }

  double total() const { return total_; }

  /// Of a vector that `read` gives for an Attachment. Without mass, it is that of the first place.
  template <class Read>
  Vec3 meanOf(const Read& read) const {
    if (!(total_ > 0)) {
      return read(shares_.front().place);
    }
    Vec3 sum = Vec3::Zero();
    for (const Share& share : shares_) {
      sum += share.mass * read(share.place);
    }
    return sum / total_;
  }

  Vec3 centre(const Kinematics& kinematics) const {
    return meanOf([&](const Attachment& place) { return kinematics.point(place).p_WM; });
  }

 private:
  struct Share {
    Attachment place;
    double mass = 0;
  };

  std::vector<Share> shares_;
  double total_ = 0;
};

}  // namespace pivotry
