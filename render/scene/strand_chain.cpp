#include "render/scene/strand_chain.h"

#include <algorithm>
#include <cmath>

namespace pivotry {
namespace {

constexpr double arrowSpacingInLoadSizes = 0.6;
constexpr double arrowSpacingInRadii = 10;  // Two widths of a head.
constexpr double fewestArrows = 3;
constexpr double mostArrows = 15;

bool goesOnFrom(const Strand& before, const Strand& next) {
  const Anchor& end = before.knots.back().section;
  const Anchor& start = next.knots.front().section;
  const CrossSection& was = before.section;
  const CrossSection& is = next.section;
  return end.node == start.node && end.X_NA.position == start.X_NA.position &&
         end.X_NA.rotation.isApprox(start.X_NA.rotation) && before.isShown == next.isShown &&
         was.shape == is.shape && was.sizeY == is.sizeY && was.sizeZ == is.sizeZ &&
         was.wall == is.wall;
}

}  // namespace

void StrandChain::append(const Strand& strand) {
  strands_.push_back(&strand);
  starts_.push_back(length() + strand.length());
}

StrandPlace StrandChain::placeAt(double share) const {
  const double along = share * length();
  const auto start = std::upper_bound(starts_.begin() + 1, starts_.end() - 1, along) - 1;
  const Strand* strand = strands_[start - starts_.begin()];
  return {strand, std::clamp(along - *start, 0.0, strand->length())};
}

std::vector<StrandChain> chainsOf(const System& system, const StrandComparison& areAlike) {
  std::vector<StrandChain> chains;
  const Strand* before = nullptr;
  for (const auto& strand : system.strands) {
    if (before == nullptr || !goesOnFrom(*before, *strand) ||
        (areAlike && !areAlike(*before, *strand))) {
      chains.emplace_back();
    }
    chains.back().append(*strand);
    before = strand.get();
  }
  return chains;
}

// It is odd, so that one stands in the middle and can carry the label.
int gravityArrowCount(const StrandChain& chain, const LoadDrawing& loads) {
  const double fitting = chain.length() / std::max(arrowSpacingInLoadSizes * loads.size,
                                                   arrowSpacingInRadii * loads.radius);
  return 2 * static_cast<int>(std::clamp(fitting, fewestArrows, mostArrows) / 2) + 1;
}

}  // namespace pivotry
