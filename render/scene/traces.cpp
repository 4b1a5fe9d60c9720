#include "render/scene/traces.h"

#include <algorithm>
#include <limits>

#include "engine/record/recording.h"

namespace pivotry {
namespace {

constexpr std::array<Color, 4> traceColors = {{{0.8F, 0.16F, 0.5F, 1},
                                               {0, 0.55F, 0.62F, 1},
                                               {0.55F, 0.42F, 0.05F, 1},
                                               {0.36F, 0.3F, 0.8F, 1}}};
constexpr Color ghostColor{0.62F, 0.65F, 0.7F, 1};

// Finds a point of the present system in instants of any revision.
class PointFinder {
 public:
  PointFinder(const System& system, const Anchor& anchor)
      : nodeItem_(system.nodes[anchor.node].item),
        place_(system.nodes[anchor.node].place),
        p_NP_(anchor.X_NA.position) {}

  std::optional<Vec3> in(const Snapshot& instant) {
    const std::vector<Node>& nodes = instant.system->nodes;
    const auto isIt = [&](const Node& node) {
      return node.item == nodeItem_ && node.place == place_;
    };
    if (node_ >= nodes.size() || !isIt(nodes[node_])) {
      node_ = std::ranges::find_if(nodes, isIt) - nodes.begin();
    }
    return node_ < nodes.size() ? std::optional(instant.X_WN[node_] * p_NP_) : std::nullopt;
  }

 private:
  ItemId nodeItem_;
  int place_;
  Vec3 p_NP_;
  std::size_t node_ = 0;
};

// It breaks where an edit has moved the point at one instant. Returns its last point.
std::optional<Vec3> addPath(Scene& scene, const Recording& run, PointFinder point, double now,
                            const TimeRange& range, const Color& color) {
  const std::size_t present = run.countUpTo(now);
  const std::size_t begin = std::max(
      present - std::min(present, mostInstantsInATrace),
      run.instants.countLeading([&](const auto& each) { return each->time < range.from; }));
  const std::size_t end = std::min(present + mostInstantsInATrace, run.countUpTo(range.to));
  std::optional<Vec3> last_W;
  for (std::size_t index = begin; index < end; ++index) {
    const Snapshot& instant = *run.instants[index];
    const std::optional<Vec3> next_W = point.in(instant);
    if (last_W && next_W && instant.time > run.instants[index - 1]->time) {
      scene.addLine(scene.arrows, *last_W, *next_W, color);
    }
    last_W = next_W;
  }
  return last_W;
}

}  // namespace

void addTraces(Scene& scene, const Snapshot& snapshot, const ViewSettings& view) {
  const Recording* run = snapshot.recording.get();
  if (run == nullptr || run->isEmpty() || snapshot.shownMode) {
    return;
  }
  const TraceDrawing& traces = view.traces;
  const double reach =
      traces.timeSpan > 0 ? traces.timeSpan : std::numeric_limits<double>::infinity();
  const double now = snapshot.time;
  const TimeRange range{now - reach, traces.showsFuture ? now + reach : now};
  std::size_t count = 0;
  for (const TracedPoint& traced : snapshot.system->appearance.tracedPoints) {
    if (!traced.isWanted && !traces.showsAll) {
      continue;
    }
    const PointFinder point(*snapshot.system, traced.anchor);
    if (run->ghost && view.showGhost) {
      addPath(scene, *run->ghost, point, now, {std::max(range.from, run->partingTime), range.to},
              ghostColor);
    }
    const Color& color = traceColors.at(count++ % traceColors.size());
    const std::optional<Vec3> last_W = addPath(scene, *run, point, now, range, color);
    if (last_W && now > run->span().from && (!traces.showsFuture || now > run->span().to)) {
      scene.addLine(scene.arrows, *last_W, snapshot.poseOf(traced.anchor).position, color);
    }
  }
}

}  // namespace pivotry
