#include "render/scene/strand_sweeps.h"

#include <algorithm>
#include <cmath>

#include <glm/geometric.hpp>

namespace pivotry {
namespace {

// A chord of this many allowed errors stays within one of any curve whose radius is 200 or more.
constexpr double closestRingsInErrors = 40;

// As a share of the length. It stands in where the scene has no camera.
constexpr double leastError = 1e-5;

constexpr double largestTurnBetweenRings = 0.15;
constexpr double mostPartsOfAnElement = 32;
constexpr double fewestPartsOfAColoredChain = 48;
constexpr double fewestPartsOfAColoredElement = 4;

// Each has its own fineness, and is sorted by itself if it is translucent.
constexpr std::size_t mostRingsInASweep = 32;

// In pixels. Anything thinner would break up, or have its colours blotted out by its edges.
constexpr double leastThickness = 1.3;
constexpr double leastThicknessForEdges = 7;
constexpr double rimWidth = 2.5;

class Sweeper {
 public:
  Sweeper(Scene& scene, const StrandChain& chain, std::span<const Pose> X_WN,
          const StrandPaint& paint)
      : scene_(scene), chain_(chain), X_WN_(X_WN), paint_(paint) {}

  void addAll() {
    addRing({&chain_.front(), 0});
    double reached = 0;  // By the last ring, along the chain.
    for (std::size_t index = 0; index < chain_.strands().size(); ++index) {
      const Strand& strand = *chain_.strands()[index];
      for (std::size_t next = 1; next < strand.knots.size(); ++next) {
        const double from = strand.knots[next - 1].station;
        const double to = strand.knots[next].station;
        const double along = chain_.startOf(index) + to;
        const bool isLast = &strand == chain_.strands().back() && next + 1 == strand.knots.size();
        if (to - from > spacing_) {
          addElement(strand, from, to);
          reached = along;
        } else if (along - reached > spacing_ || isLast) {
          addRing({&strand, to});
          reached = along;
        }
      }
    }
    for (std::size_t first = 0; first + 1 < rings_.size(); first += mostRingsInASweep - 1) {
      addSweep(first, std::min(first + mostRingsInASweep, rings_.size()));
    }
  }

 private:
  void addRing(const StrandPlace& place) {
    const Pose X_WS = place.strand->poseAt(place.station, X_WN_);
    const glm::dvec3 centre = scene_.fromOrigin(X_WS.position);
    rings_.push_back({centre,
                      glm::dmat3(toGlm(X_WS.rotation.col(0)), toGlm(X_WS.rotation.col(1)),
                                 toGlm(X_WS.rotation.col(2))),
                      toGlm(paint_.colorAt(place))});
    error_ = std::max(scene_.detail().errorAt(centre), leastError * chain_.length());
    spacing_ = closestRingsInErrors * error_;
  }

  // A curve that turns by θ over the length l lies l θ / 8 off its chord.
  int partsOf(const Pose& X_WA, const Pose& X_WB, double length) const {
    const Vec3 along_W = (X_WB.position - X_WA.position).normalized();
    const double bend =
        (X_WA.rotation.col(0) - along_W).norm() + (X_WB.rotation.col(0) - along_W).norm();
    const double turn = std::max(bend, (X_WA.rotation - X_WB.rotation).norm());
    double parts =
        std::max(std::sqrt(length * bend / (4 * error_)), turn / largestTurnBetweenRings);
    if (paint_.showsValues) {
      parts = std::max({parts, fewestPartsOfAColoredElement,
                        fewestPartsOfAColoredChain * length / chain_.length()});
    }
    parts = std::ceil(std::min({parts, length / spacing_, mostPartsOfAnElement}));
    return parts > 1 ? static_cast<int>(parts) : 1;
  }

  // Values may jump at a knot, so each side of that then has a ring of its own.
  void addElement(const Strand& strand, double from, double to) {
    const int parts = partsOf(strand.poseAt(from, X_WN_), strand.poseAt(to, X_WN_), to - from);
    const Sweep::Ring before = rings_.back();
    addRing({&strand, from});
    const bool isNew = glm::distance(before.centre, rings_.back().centre) > error_ ||
                       glm::distance(before.color, rings_.back().color) > 0.004F;
    if (!isNew) {
      rings_.pop_back();
    }
    for (int part = 1; part < parts; ++part) {
      addRing({&strand, std::lerp(from, to, static_cast<double>(part) / parts)});
    }
    addRing({&strand, std::nextafter(to, from)});
  }

  void addSweep(std::size_t first, std::size_t end) {
    const std::span<const Sweep::Ring> rings = std::span(rings_).subspan(first, end - first);
    Sweep sweep{.section = chain_.front().section,
                .rings = {rings.begin(), rings.end()},
                .hasStartCap = first == 0,
                .hasEndCap = end == rings_.size()};
    const glm::vec3 middle = sweep.middle().centre;
    const double pixel = scene_.detail().pixelAt(middle);
    CrossSection& section = sweep.section;
    section.sizeY = std::max(section.sizeY, leastThickness * pixel);
    section.sizeZ = std::max(section.sizeZ, leastThickness * pixel);
    const double width = std::max(section.sizeY, section.sizeZ);
    double reach = 0;
    for (const Sweep::Ring& ring : rings) {
      reach = std::max(reach, glm::distance(ring.centre, middle) + width);
    }
    sweep.fineness = scene_.detail().finenessOf(width, middle, reach);
    sweep.hasEdges = !paint_.showsValues ||
                     std::min(section.sizeY, section.sizeZ) > leastThicknessForEdges * pixel;
    scene_.addSweep(sweep);
    if (paint_.rim) {
      section.sizeY += 2 * rimWidth * pixel;
      section.sizeZ += 2 * rimWidth * pixel;
      sweep.isInsideOut = true;
      sweep.hasEdges = false;
      for (Sweep::Ring& ring : sweep.rings) {
        ring.color = toGlm(*paint_.rim);
      }
      scene_.addSweep(std::move(sweep));
    }
  }

  Scene& scene_;
  const StrandChain& chain_;
  std::span<const Pose> X_WN_;
  const StrandPaint& paint_;
  std::vector<Sweep::Ring> rings_;

  // At the last ring.
  double error_ = 0;
  double spacing_ = 0;
};

}  // namespace

void addSweeps(Scene& scene, const StrandChain& chain, std::span<const Pose> X_WN,
               const StrandPaint& paint) {
  Sweeper(scene, chain, X_WN, paint).addAll();
}

}  // namespace pivotry
