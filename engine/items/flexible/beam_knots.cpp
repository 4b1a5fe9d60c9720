#include "engine/items/flexible/beam_knots.h"

#include <algorithm>
#include <map>
#include <numbers>
#include <set>

#include <fmt/core.h>

#include "engine/core/text.h"
#include "engine/items/flexible/beam_elements.h"
#include "engine/items/flexible/section_curve.h"

namespace pivotry::items {
namespace {

using P = Parameter;

constexpr int mostElements = 100000;
constexpr std::size_t mostElementsInAModel = 1'000'000;
constexpr double largestBendOfAnElement = std::numbers::pi / 2;

// A marker within this share of an element from a knot is tied to that, to avoid a sliver.
constexpr double nearShare = 0.02;

// By body index. Made once, since a search for each beam would take quadratic time.
struct MarkersByBody {
  std::optional<std::map<std::uint32_t, std::vector<const Item*>>> lists;

  const std::vector<const Item*>& on(ItemId body, const Model& model) {
    if (!lists) {
      lists.emplace();
      for (const Item* marker : model.items(Category::Marker)) {
        if (marker->values.find("body") && marker->values.find("localPosition")) {
          (*lists)[marker->values.at("body").as<ItemId>().index].push_back(marker);
        }
      }
    }
    return (*lists)[body.index];
  }
};

std::set<double> stationsOfMarkers(ItemId beam, SystemBuilder& builder) {
  std::set<double> stations;
  for (const Item* marker : builder.shared<MarkersByBody>()->on(beam, builder.model())) {
    stations.insert(ResolvedItem(*marker, builder.constants()).vector("localPosition").x());
  }
  return stations;
}

// Of all beams. It is counted before any is built, since a line of text can ask for 200 MB.
struct ElementTotal {
  std::optional<std::size_t> count;
};

std::size_t countElements(const ItemType& beamType, const SystemBuilder& builder) {
  std::size_t count = 0;
  for (const Item* item : builder.model().items(Category::Body)) {
    if (item->type == &beamType) {
      ErrorCollector reportedInItsTurn;
      reportedInItsTurn.attempt([&] {
        const ResolvedItem beam(*item, builder.constants());
        const bool isLine = beam.choice("shape") == "line";
        count += isLine ? beam.integer("elements") : beam.list("points").size() / 3;
      });
    }
  }
  return count;
}

void checkElementTotal(const ResolvedItem& beam, SystemBuilder& builder) {
  std::optional<std::size_t>& count = builder.shared<ElementTotal>()->count;
  if (!count) {
    count = countElements(*builder.model().at(beam.id()).type, builder);
  }
  if (*count > mostElementsInAModel) {
    beam.fail(fmt::format("the model's beams have {} elements, and the limit is {}. Use fewer.",
                          *count, mostElementsInAModel));
  }
}

// In the frame of the beam's node.
std::vector<Pose> restSections(const ResolvedItem& beam) {
  if (beam.choice("shape") == "line") {
    const double bend = beam.number("bend");
    const double fewest = std::ceil(std::abs(bend) / largestBendOfAnElement - 1e-9);
    if (beam.integer("elements") < fewest) {
      beam.fail(fmt::format("elements is {}, but a bend of {:g} rad needs at least {:g}. Add more.",
                            beam.integer("elements"), bend, fewest));
    }
    return sectionsOnArc(beam.number("length"), bend, beam.integer("elements"));
  }
  const std::vector<double>& numbers = beam.list("points");
  std::vector<Vec3> points;
  for (std::size_t first = 0; first < numbers.size(); first += 3) {
    points.emplace_back(&numbers[first]);
  }
  try {
    return sectionsThrough(points);
  } catch (const InputError& error) {
    beam.fail(error.what());
  }
}

// The first, and any others.
std::vector<int> givenNodes(const ResolvedItem& beam, SystemBuilder& builder,
                            std::size_t pointCount) {
  ItemIds items = beam.references("furtherNodes");
  if (!items.empty() && items.size() + 1 != pointCount) {
    beam.fail(
        fmt::format("it has {} points after the first, but {} furtherNodes. Give one for "
                    "each, or none.",
                    pointCount - 1, items.size()));
  }
  items.insert(items.begin(), beam.reference("node"));
  std::vector<int> nodes;
  for (const ItemId item : items) {
    const int node = builder.site(item).anchor.node;
    const std::string name = quote(builder.system().nameOf(item));
    if (builder.node(node).components != rigidInSpace) {
      beam.fail(fmt::format("its node {} cannot move and turn freely. Use a NodeRigidBody.", name));
    }
    if (!nodes.empty() && nodes.back() == node) {
      beam.fail(fmt::format("both ends of one of its elements are on the node {}. Use two.", name));
    }
    nodes.push_back(node);
  }
  return nodes;
}

SectionMotion startOf(const Anchor& section, const SystemBuilder& builder) {
  const NodeStart& node = builder.startOf(section.node);
  return SectionMotion{node.X_WN, stack(node.v_WN, node.w_WN)}.shifted(section.X_NA);
}

class KnotMaker {
 public:
  KnotMaker(const ResolvedItem& beam, SystemBuilder& builder) : beam_(beam), builder_(builder) {}

  std::vector<Strand::Knot> atPoints() {
    const std::vector<Pose> rest = restSections(beam_);
    const std::vector<int> nodes = givenNodes(beam_, builder_, rest.size());
    const bool isLine = beam_.choice("shape") == "line";
    const double step = beam_.number("length") / beam_.integer("elements");
    std::vector<Strand::Knot> knots = {{0, {nodes.front(), rest.front()}, rest.front()}};
    for (std::size_t index = 1; index < rest.size(); ++index) {
      const double station =
          isLine ? static_cast<double>(index) * step
                 : knots.back().station + lengthOfElement(rest[index - 1].inverse() * rest[index]);
      const int node = index < nodes.size()
                           ? nodes[index]
                           : addNode(startOf({nodes.front(), rest[index]}, builder_));
      knots.push_back({station, {node}, rest[index]});
    }
    return knots;
  }

  std::vector<Strand::Knot> withMarkers(const std::vector<Strand::Knot>& points) {
    const std::set<double> stations = stationsOfMarkers(beam_.id(), builder_);
    std::vector<Strand::Knot> knots = {points.front()};
    for (std::size_t next = 1; next < points.size(); ++next) {
      const Strand::Knot& A = points[next - 1];
      const Strand::Knot& B = points[next];
      const double near = nearShare * (B.station - A.station);
      for (auto station = stations.upper_bound(A.station + near);
           station != stations.end() && *station < B.station - near;
           station = stations.upper_bound(*station + near)) {
        const double share = (*station - A.station) / (B.station - A.station);
        const int node = addNode(
            motionBetween(startOf(A.section, builder_), startOf(B.section, builder_), share));
        knots.push_back({*station, {node}, poseBetween(A.X_BS, B.X_BS, share)});
      }
      knots.push_back(B);
    }
    return knots;
  }

 private:
  int addNode(const SectionMotion& start) {
    return builder_.addInnerNode(
        beam_.id(), ++nodeCount_, rigidInSpace,
        {start.X_WS, start.velocity_W.head<3>(), start.velocity_W.tail<3>()});
  }

  const ResolvedItem& beam_;
  SystemBuilder& builder_;
  int nodeCount_ = 0;
};

}  // namespace

ParameterTable beamShapeParameters() {
  return {P::choice("shape", {"line", "points"},
                    "Whether it rests as a straight line or an arc, or as a curve through points."),
          P::number("length", "m", 1, "Its length, from its node along that node's x axis.")
              .positive()
              .onlyIf("shape", "line"),
          P::number("bend", "rad", 0, "The angle about z through which it curves at rest.")
              .onlyIf("shape", "line"),
          P::integer("elements", 16, "Into how many equal elements it is divided.")
              .between(1, mostElements)
              .affects(EditScope::Topology)
              .onlyIf("shape", "line"),
          P::list("points", "m", {0, 0, 0, 1, 0, 0}, {"x", "y", "z"},
                  "The ends of its elements at rest, in the frame of its node.")
              .affects(EditScope::Topology)
              .onlyIf("shape", "points")};
}

ParameterTable beamNodeParameters() {
  return {P::reference("node", {Category::Node}, {Feature::Orientation},
                       "The node of its first point. The beam starts as if fixed to that."),
          P::references("furtherNodes", {Category::Node}, {Feature::Orientation}, "its own",
                        "A rigid node for each other point, with its x axis along the beam. These "
                        "start as they say.")};
}

std::vector<Strand::Knot> makeKnots(const ResolvedItem& beam, SystemBuilder& builder) {
  checkElementTotal(beam, builder);
  KnotMaker maker(beam, builder);
  return maker.withMarkers(maker.atPoints());
}

}  // namespace pivotry::items
