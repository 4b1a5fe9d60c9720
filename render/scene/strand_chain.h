#pragma once

#include <functional>
#include <vector>

#include "engine/system/strand.h"
#include "engine/system/system.h"

namespace pivotry {

/// A section of a strand.
struct StrandPlace {
  const Strand* strand = nullptr;
  double station = 0;
};

/// Strands that go on from each other with one section, as the elements of a script's cable do.
/// They are drawn as one. The system must outlive it.
class StrandChain {
 public:
  void append(const Strand& strand);

  const std::vector<const Strand*>& strands() const { return strands_; }
  const Strand& front() const { return *strands_.front(); }
  double length() const { return starts_.back(); }

  /// How far along the chain the strand of this index begins.
  double startOf(std::size_t strand) const { return starts_[strand]; }

  /// At this share of its length.
  StrandPlace placeAt(double share) const;

 private:
  std::vector<const Strand*> strands_;
  std::vector<double> starts_ = {0};  // And the end of the last.
};

using StrandComparison = std::function<bool(const Strand&, const Strand&)>;

/// Each strand is in one, and all of one are shown or hidden. `areAlike` may part them further.
std::vector<StrandChain> chainsOf(const System& system, const StrandComparison& areAlike = {});

/// Into how many equal pieces a chain is divided, with an arrow of gravity in the middle of each.
int gravityArrowCount(const StrandChain& chain, const LoadDrawing& loads);

}  // namespace pivotry
