#include "engine/items/bodies/body.h"
#include "engine/items/flexible/beam_knots.h"
#include "engine/items/flexible/beam_strand.h"

namespace pivotry::items {
namespace {

class Beams final : public Batch {
 public:
  void add(std::shared_ptr<const BeamStrand> strand, int effort) {
    beams_.push_back({std::move(strand), effort});
  }

  void evaluate(const Kinematics& kinematics, Equations& equations) const override {
    for (const Beam& beam : beams_) {
      beam.strand->elements().apply(kinematics, equations);
    }
  }

  void addTangent(const Kinematics& kinematics, const TangentRequest& request,
                  BlockMatrix& matrix) const override {
    for (const Beam& beam : beams_) {
      beam.strand->elements().addTangent(kinematics, request, matrix);
    }
  }

  void report(const Kinematics& kinematics, const Equations& /*equations*/,
              Readout& readout) const override {
    for (const Beam& beam : beams_) {
      beam.strand->elements().report(kinematics, readout.efforts[beam.effort]);
    }
  }

 private:
  struct Beam {
    std::shared_ptr<const BeamStrand> strand;
    int effort = 0;
  };

  std::vector<Beam> beams_;
};

void compileBeam(const ResolvedItem& item, SystemBuilder& builder) {
  std::vector<Strand::Knot> knots = makeKnots(item, builder);
  const BeamSection section(item, knots.back().station);
  const auto strand = std::make_shared<BeamStrand>(std::move(knots), section);
  BodyDescription body = bodyAt(strand->knots.front().section, item);
  strand->item = item.id();
  strand->color = body.color;
  strand->isShown = body.isShown;
  body.lumps = strand->lumps();
  body.strand = builder.addStrand(strand);
  builder.addBody(item, body);
  builder.noteLength(strand->length());

  builder.setActive(!builder.isFrozen());
  std::vector<int> links;
  for (std::size_t next = 1; next < strand->knots.size(); ++next) {
    links.push_back(
        builder.linkNodes(strand->knots[next - 1].section.node, strand->knots[next].section.node));
  }
  builder.batch<Beams>().add(strand, builder.addEffort(item));
  builder.onceMassesAreKnown(
      [strand, links = std::move(links)](const System& system) { strand->join(system, links); });
}

}  // namespace

ItemType beam() {
  return {.name = "Beam",
          .label = "Beam",
          .category = Category::Body,
          .help =
              "A slender flexible body, or a cable. It stretches, shears, bends and twists, and "
              "may turn by any angle.",
          .gives = {Feature::Position, Feature::Orientation, Feature::Mass, Feature::Sections},
          .parameters = beamShapeParameters() + beamSectionParameters() + beamNodeParameters() +
                        bodyLookParameters(),
          .compile = compileBeam};
}

}  // namespace pivotry::items
