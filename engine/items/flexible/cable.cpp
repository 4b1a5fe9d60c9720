#include <map>

#include <fmt/core.h>

#include "engine/items/bodies/body.h"
#include "engine/items/flexible/cable_group.h"
#include "engine/items/flexible/cable_strand.h"

namespace pivotry::items {
namespace {

class Cables final : public Batch {
 public:
  void add(std::shared_ptr<const CableStrand> strand, int quadrature) {
    const auto open = openGroups_.find(quadrature);
    if (open != openGroups_.end() && !groups_[open->second].isFull()) {
      groups_[open->second].add(strand->element());
    } else {
      openGroups_[quadrature] = groups_.size();
      groups_.emplace_back(strand->element());
    }
    strands_.push_back(std::move(strand));
  }

  void evaluate(const Kinematics& kinematics, Equations& equations) const override {
    for (const CableGroup& group : groups_) {
      group.apply(kinematics, equations);
    }
  }

  void addTangent(const Kinematics& kinematics, const TangentRequest& request,
                  BlockMatrix& matrix) const override {
    for (const CableGroup& group : groups_) {
      group.addTangent(kinematics, request, matrix);
    }
  }

  void report(const Kinematics& kinematics, const Equations& /*equations*/,
              Readout& readout) const override {
    for (const auto& strand : strands_) {
      strand->report(kinematics, readout);
    }
  }

 private:
  std::vector<std::shared_ptr<const CableStrand>> strands_;
  std::vector<CableGroup> groups_;
  std::map<int, std::size_t> openGroups_;  // The last one of each quadrature.
};

// Elements in a row are one part, whose size does not depend on how finely it is divided.
class Chains {
 public:
  /// Returns the length of the chain that the element now belongs to.
  std::shared_ptr<const double> add(const CableElement& element) {
    std::shared_ptr<double>& first = lengths_[element.nodes()[0]];
    std::shared_ptr<double>& second = lengths_[element.nodes()[2]];
    if (!first) {
      first = second ? second : std::make_shared<double>(0);
    }
    second = first;
    *first += element.length();
    return first;
  }

 private:
  std::map<int, std::shared_ptr<double>> lengths_;  // By node.
};

CableNodes readNodes(const ResolvedItem& item, const SystemBuilder& builder) {
  const auto positionOf = [&](const char* parameter) {
    const ItemId node = item.reference(parameter);
    const int position = builder.site(node).anchor.node;
    if (!hasSlope(builder.system(), position)) {
      item.fail(fmt::format("its node {} has no slope. Use a NodePoint2DSlope1.",
                            quote(builder.system().nameOf(node))));
    }
    return position;
  };
  const int first = positionOf("node0");
  const int second = positionOf("node1");
  if (first == second) {
    item.fail(fmt::format("both its ends are on the node {}. Use two.",
                          quote(builder.system().nameOf(item.reference("node0")))));
  }
  return {first, first + 1, second, second + 1};
}

// A load b on each kg gives  ∫ ρA wᵢ ds · b  to each node, also to those of the slopes.
std::vector<MassShare> sharesOf(const CableElement& element) {
  const Eigen::Vector4d masses = element.massMatrix() * Eigen::Vector4d(1, 0, 1, 0);
  std::vector<MassShare> shares;
  for (int row = 0; const int node : element.nodes()) {
    shares.push_back({{node}, masses[row++]});
  }
  return shares;
}

// The diameter of the rod that has its stiffnesses.
double rodOf(const ResolvedItem& item) {
  const double axial = item.number("axialStiffness");
  return axial > 0 ? 4 * std::sqrt(item.number("bendingStiffness") / axial) : 0;
}

void compileCable(const ResolvedItem& item, SystemBuilder& builder) {
  const CableNodes nodes = readNodes(item, builder);
  CableElement made(item, nodes, builder);
  builder.addMarker(item, {.masses = sharesOf(made)});
  const auto strand = std::make_shared<CableStrand>(std::move(made), builder.addEffort(item));
  const CableElement& element = strand->element();

  BodyDescription body = bodyAt({nodes[0]}, item);
  const Eigen::Vector4d masses = element.massMatrix().diagonal();
  for (int row = 0; const int node : nodes) {
    body.lumps.push_back({{node}, {.mass = masses[row++]}});
  }
  strand->item = item.id();
  strand->color = body.color;
  strand->isShown = body.isShown;
  body.strand = builder.addStrand(strand);
  builder.addBody(item, body);
  builder.batch<Cables>().add(strand, item.integer("useReducedOrderIntegration"));

  const std::shared_ptr<const double> chainLength = builder.shared<Chains>()->add(element);
  builder.noteLength(*chainLength);
  const double given = item.number("drawSize");
  const double rod = rodOf(item);
  builder.onceMassesAreKnown([=](const System& /*system*/) {
    const double size =
        given != automatic ? given : std::clamp(rod, *chainLength / 200, *chainLength / 10);
    strand->section = {CrossSection::Shape::Circle, size, size};
  });
}

}  // namespace

ItemType ancfCable2D() {
  const auto end = [](const char* name, const char* help) {
    return Parameter::reference(name, {Category::Node}, {}, help);
  };
  const ParameterTable nodesAndSize = {
      end("node0", "The planar slope node at its start.").labelled("First node"),
      end("node1", "The planar slope node at its end.").labelled("Second node"),
      Parameter::number("drawSize", "m", automatic, "How thick it is drawn. Auto follows EI / EA.")
          .positive()
          .orAutomatic()
          .affects(EditScope::Looks)};
  return {.name = "ANCFCable2D",
          .label = "Planar cable element",
          .category = Category::Body,
          .help =
              "One cubic element of a cable in the world's x-y plane. It stretches and bends, but "
              "does not shear.",
          .gives = {Feature::Position, Feature::Orientation, Feature::Mass, Feature::Sections},
          .parameters = CableElement::parameters() + nodesAndSize + bodyLookParameters(),
          .compile = compileCable};
}

}  // namespace pivotry::items
