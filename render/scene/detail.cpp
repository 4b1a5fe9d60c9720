#include "render/scene/detail.h"

#include <array>

#include <glm/geometric.hpp>

#include "render/view.h"

namespace pivotry {
namespace {

// In pixels, by Quality.
constexpr std::array allowedErrors = {0.1, 0.35, 0.7};

// A polygon of n sides is off its circle by (1 - cos(π / n)) / 2 of its width. So these widths, in
// allowed errors, suit 4, 8 and 12 sides.
constexpr double widestTiny = 6.8;
constexpr double widestCoarse = 26;
constexpr double widestMedium = 58;

constexpr double largestSpeck = 4;  // In allowed errors.

}  // namespace

Detail::Detail(const View& view)
    : isMoving_(view.quality != Quality::Best),
      allowedError_(allowedErrors.at(static_cast<std::size_t>(view.quality)) * view.pixelSize()),
      pixelSize_(view.pixelSize()),
      convergence_(view.camera.isOrthographic() ? 0 : 1 / view.camera.distance()),
      axes_(view.camera.axes()),
      halfPicture_(view.pixelSize() / 2 * glm::dvec2(view.width, view.height)) {}

Fineness Detail::finenessOf(double width, const glm::dvec3& place, double reach) const {
  const double error = allowedError_ * spreadAt(place, reach);
  if (width < widestTiny * error || (isMoving_ && isOutOfSight(place, reach))) {
    return Fineness::Tiny;
  }
  if (width < widestCoarse * error) {
    return Fineness::Coarse;
  }
  return width < widestMedium * error ? Fineness::Medium : Fineness::Fine;
}

bool Detail::omits(double size, const glm::dvec3& place) const {
  return mayRoughen(size, place, largestSpeck) || (isMoving_ && isOutOfSight(place, size));
}

bool Detail::mayRoughen(double size, const glm::dvec3& place, double errors) const {
  return isMoving_ && size < errors * allowedError_ * spreadAt(place, size);
}

double Detail::errorAt(const glm::dvec3& place) const {
  return allowedError_ * std::abs(spreadAt(place, 0));
}

double Detail::pixelAt(const glm::dvec3& place) const {
  return pixelSize_ * std::abs(spreadAt(place, 0));
}

double Detail::spreadAt(const glm::dvec3& place, double reach) const {
  return 1 - convergence_ * (glm::dot(place, toEye()) + reach);
}

bool Detail::isOutOfSight(const glm::dvec3& place, double reach) const {
  const glm::dvec2 half = halfPicture_ * spreadAt(place, -reach);
  return std::abs(glm::dot(place, axes_[0])) - reach > half.x ||
         std::abs(glm::dot(place, axes_[1])) - reach > half.y;
}

}  // namespace pivotry
