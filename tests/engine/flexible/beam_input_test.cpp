#include <numbers>

#include "engine/core/cross_section.h"
#include "engine/editing/deletion.h"
#include "engine/editing/excerpt.h"
#include "engine/io/model_file.h"
#include "engine/system/strand.h"
#include "support/beams.h"
#include "support/checks.h"

namespace pivotry::test {
namespace {

using std::numbers::pi;

testing::AssertionResult refusesBeam(const Assignments& values, std::vector<std::string> parts) {
  parts.emplace_back("beam");
  return refuses(
      [&] {
        Workbench bench;
        addBeam(bench, values);
        bench.compiled();
      },
      parts);
}

TEST(BeamInput, ElementsMustHaveALengthAndFollowASmoothCurve) {
  EXPECT_TRUE(refusesBeam({{"length", 0}}, {"length", "positive"}));
  EXPECT_TRUE(refusesBeam({{"elements", 0}}, {"elements"}));
  EXPECT_TRUE(refusesBeam({{"bend", 7}, {"elements", 4}}, {"at least 5"}));
  EXPECT_TRUE(refusesBeam({{"shape", "points"}, {"points", {0, 0, 0}}}, {"1 point", "two"}));
  EXPECT_TRUE(refusesBeam({{"shape", "points"}, {"points", {0, 0, 0, 1, 0, 0, 1, 0, 0}}},
                          {"points 1 and 2", "must have a length", "Remove"}));
  EXPECT_TRUE(refusesBeam({{"shape", "points"}, {"points", {0, 0, 0, 1, 0, 0, 0.5, 0, 0}}},
                          {"turns back", "point 1"}));
}

TEST(BeamInput, StiffnessesMustBePositive) {
  for (const double wrong : {0.0, -1.0}) {
    for (const auto& [name, value] :
         Assignments{{"EA", wrong}, {"GJ", wrong}, {"GA", {1, wrong}}, {"EI", {wrong, 1}}}) {
      EXPECT_TRUE(refusesBeam({{"stiffnessFrom", "values"}, {name, value}}, {name, "positive"}));
    }
    EXPECT_TRUE(refusesBeam({{"youngsModulus", wrong}}, {"youngsModulus", "positive"}));
  }
  EXPECT_TRUE(refusesBeam({{"section", "tube"}, {"wall", 0.02}}, {"wall", "half the diameter"}));
}

TEST(BeamInput, ItTakesNoShape) {
  Workbench bench;
  bench.add("ShapeBox", "box", {{"body", addBeam(bench, {})}});
  EXPECT_TRUE(refuses([&] { bench.compiled(); }, {"beam", "flexible", "weld"}));
}

TEST(BeamInput, PointsOnACircleGiveItsTangentsAndItsLength) {
  Scalars points;
  for (const double angle : {0.0, 0.3, 0.5, 1.1, 1.5}) {
    points.insert(points.end(), {2 * std::cos(angle), 2 * std::sin(angle), 0});
  }
  Workbench bench;
  const ItemId beam = addBeam(bench, {{"shape", "points"}, {"points", points}});
  const SystemPointer system = bench.compiled();
  const Strand& strand = *system->strandOf(beam);
  EXPECT_NEAR(strand.length(), 3, 1e-12);
  for (const Strand::Knot& knot : strand.knots) {
    const Mat3 expected = rotationFromAngles({0, 0, knot.station / 2 + pi / 2});
    EXPECT_LT((knot.X_BS.rotation - expected).norm(), 1e-12);
  }
  const Vec3 outside = 2.1 * Vec3(std::cos(0.8), std::sin(0.8), 0);
  EXPECT_NEAR(strand.stationNear(outside, system->posesIn(system->start)), 1.6, 1e-6);
}

struct BeamOnNodes : Workbench {
  BeamOnNodes() : beam(addBeam(*this, steelBar(2))) {
    set(beam, "furtherNodes",
        ItemIds{add("NodeRigidBody", "1.0", {{"referencePosition", {0.5, 0, 0}}}),
                add("NodeRigidBody", "tip", {{"referencePosition", {1.001, 0, 0}}})});
  }

  ItemId beam;
};

TEST(BeamOnGivenNodes, StartsAsTheySay) {
  BeamOnNodes bench;
  Simulation simulation(bench.compiled());
  EXPECT_EQ(simulation.system().nodes.size(), 4U);
  EXPECT_NEAR(outputAt(simulation, "PotentialEnergy", 0).x(), SteelBar::EA * 1e-6, 1e-6);
  bench.set(bench.beam, "elements", 3);
  EXPECT_TRUE(refuses([&] { bench.compiled(); }, {"beam", "3 points", "2 furtherNodes"}));
}

TEST(BeamOnGivenNodes, IsSavedCopiedAndDeletedWithThem) {
  BeamOnNodes bench;
  const Model model = bench.result();
  EXPECT_EQ(scopeOfChange(model, readModel(writeModel(model))), EditScope::None);
  EXPECT_EQ(compile(excerptOf(model, {bench.beam}))->nodes.size(), 4U);
  EXPECT_EQ(planDeletion(model, {bench.beam}).removed.size(), 4U);
  EXPECT_EQ(planDeletion(model, {model.at("tip").id}).removed.size(), 4U);
  EXPECT_TRUE(refuses([&] { bench.remove(model.at("tip").id); }, {"tip", "used by", "beam"}));
}

// The coefficients of J = β b t³ and τ = T / (α b t²) are those of Timoshenko and Goodier.
TEST(CrossSections, ARectangleInTorsionHasItsTabulatedCoefficients) {
  for (const auto& [b, beta, alpha] :
       {std::array{1.0, 0.1406, 0.208}, {2, 0.229, 0.246}, {10, 0.312, 0.312}}) {
    const CrossSection section{CrossSection::Shape::Rectangle, 1, b};
    EXPECT_NEAR(section.torsionConstant() / b, beta, 5e-4);
    EXPECT_NEAR(std::sqrt(3) / section.stressUnder({.moment_S = {1, 0, 0}}) / b, alpha, 5e-4);
  }
}

TEST(CrossSections, RoundOnesHaveCowpersShearFactors) {
  EXPECT_NEAR((CrossSection{CrossSection::Shape::Circle, 1, 1}.shearFactor(0.3)), 7.8 / 8.8, 1e-12);
  EXPECT_NEAR((CrossSection{CrossSection::Shape::Tube, 1, 1, 1e-6}.shearFactor(0.3)), 2.6 / 4.9,
              1e-5);
}

}  // namespace
}  // namespace pivotry::test
