#include "engine/items/flexible/beam_section.h"

#include <algorithm>

#include <fmt/core.h>

namespace pivotry::items {
namespace {

using P = Parameter;
using SectionShape = CrossSection::Shape;

CrossSection readShape(const ResolvedItem& beam) {
  const std::string& name = beam.choice("section");
  if (name == "rectangle") {
    return {SectionShape::Rectangle, beam.number("height"), beam.number("width")};
  }
  const double diameter = beam.number("diameter");
  if (name == "circle") {
    return {SectionShape::Circle, diameter, diameter};
  }
  if (beam.number("wall") > diameter / 2) {
    beam.fail(
        fmt::format("wall is {:g} m, but must be at most half the diameter of {:g} m. Make "
                    "it thinner, or choose the section 'circle'.",
                    beam.number("wall"), diameter));
  }
  return {SectionShape::Tube, diameter, diameter, beam.number("wall")};
}

// The solid one that has these stiffnesses, if that can be seen and does not hide the beam.
CrossSection lookAlike(const ResolvedItem& beam, const SectionStiffness& stiffness, double length) {
  const bool isRound = stiffness.moment.y() == stiffness.moment.z();
  const Vec3 sizes = ((isRound ? 16 : 12) * stiffness.moment / stiffness.force.x()).cwiseSqrt();
  const double largest = std::max(sizes.y(), sizes.z());
  const double wanted = beam.number("drawSize") != automatic
                            ? beam.number("drawSize")
                            : std::clamp(largest, length / 100, length / 10);
  const Vec3 drawn = wanted * (sizes / largest).cwiseMax(0.1);
  return {isRound ? SectionShape::Circle : SectionShape::Rectangle, drawn.z(), drawn.y()};
}

ParameterTable onlyFor(const char* source, ParameterTable table) {
  for (Parameter& parameter : table) {
    parameter.conditions.insert(parameter.conditions.begin(), {"stiffnessFrom", {source}});
  }
  return table;
}

ParameterTable sectionAndMaterial() {
  return {P::choice("section", {"rectangle", "circle", "tube"}, "The shape of its section."),
          P::number("height", "m", 0.02, "Along the section's y axis.")
              .positive()
              .onlyIf("section", "rectangle"),
          P::number("width", "m", 0.02, "Along the section's z axis.")
              .positive()
              .onlyIf("section", "rectangle"),
          P::number("diameter", "m", 0.02, "The outer one.")
              .positive()
              .onlyIf({"section", {"circle", "tube"}}),
          P::number("wall", "m", 0.002, "The thickness of the wall.")
              .positive()
              .onlyIf("section", "tube"),
          P::number("youngsModulus", "Pa", 210e9, "The material's modulus of elasticity, E.")
              .positive()
              .labelled("Young's modulus"),
          P::number("poissonsRatio", "", 0.3, "It gives the shear modulus, G = E / (2 + 2 ν).")
              .between(-0.99, 0.5)
              .labelled("Poisson's ratio"),
          P::number("density", "kg/m^3", 7850, "The material's density.").positive(),
          P::number("bendingFactor", "", 1,
                    "Scales its stiffness in bending and torsion. A rope of n loose wires has 1/n.")
              .positive()};
}

ParameterTable stiffnesses() {
  return {
      P::number("EA", "N", 1e7, "Its stiffness in stretching.").positive().labelled("EA"),
      P::vector("GA", "N", {3e6, 3e6},
                "Its stiffness in shear along each axis, with the shear factor.", {"y", "z"})
          .positive()
          .labelled("GA"),
      P::number("GJ", "N*m^2", 100, "Its stiffness in torsion.").positive().labelled("GJ"),
      P::vector("EI", "N*m^2", {100, 100}, "Its stiffness in bending about each axis.", {"y", "z"})
          .positive()
          .labelled("EI"),
      P::number("massPerLength", "kg/m", 1, "Its mass for each metre.").atLeast(0),
      P::vector("inertiaPerLength", "kg*m", {0, 0, 0},
                "The inertia of its sections about their axes, for each metre.")
          .atLeast(0)
          .optional("as of one material"),
      P::number("drawSize", "m", automatic, "How thick it is drawn. Auto follows EI / EA.")
          .positive()
          .orAutomatic()
          .affects(EditScope::Looks)};
}

}  // namespace

BeamSection::BeamSection(const ResolvedItem& beam, double length)
    : isShapeReal(beam.choice("stiffnessFrom") == "section") {
  stiffness.dampingTime = beam.number("damping");
  if (isShapeReal) {
    shape = readShape(beam);
    const double E = beam.number("youngsModulus");
    const double ratio = beam.number("poissonsRatio");
    const double G = E / (2 + 2 * ratio);
    const double shear = G * shape.shearFactor(ratio);
    const double aboutY = shape.momentAboutY();
    const double aboutZ = shape.momentAboutZ();
    stiffness.force = shape.area() * Vec3(E, shear, shear);
    stiffness.moment =
        beam.number("bendingFactor") * Vec3(G * shape.torsionConstant(), E * aboutY, E * aboutZ);
    massPerLength = beam.number("density") * shape.area();
    inertiaPerLength = beam.number("density") * Vec3(aboutY + aboutZ, aboutY, aboutZ);
    return;
  }
  const Vec3 GA = beam.vector("GA");
  const Vec3 EI = beam.vector("EI");
  stiffness.force = {beam.number("EA"), GA[0], GA[1]};
  stiffness.moment = {beam.number("GJ"), EI[0], EI[1]};
  massPerLength = beam.number("massPerLength");
  inertiaPerLength = beam.isSet("inertiaPerLength")
                         ? beam.vector("inertiaPerLength")
                         : massPerLength / beam.number("EA") * Vec3(EI[0] + EI[1], EI[0], EI[1]);
  shape = lookAlike(beam, stiffness, length);
}

ParameterTable beamSectionParameters() {
  const Parameter source =
      P::choice("stiffnessFrom", {"section", "values"},
                "Whether stiffness and mass follow from a section and a material, or are typed.");
  const Parameter damping =
      P::number("damping", "s", 0,
                "The material's viscosity over its modulus. A vibration of frequency f has the "
                "damping ratio π f times this. Rigid motion is not damped.")
          .atLeast(0);
  return ParameterTable{source} + onlyFor("section", sectionAndMaterial()) +
         onlyFor("values", stiffnesses()) + ParameterTable{damping};
}

}  // namespace pivotry::items
