#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "engine/core/text.h"
#include "engine/expr/user_function.h"
#include "engine/items/couplers/coupled_freedoms.h"
#include "engine/items/couplers/coupler_equations.h"
#include "engine/items/couplers/coupler_glyph.h"
#include "engine/items/couplers/coupler_parameters.h"
#include "engine/items/couplers/laws.h"
#include "engine/system/ratio_law.h"

namespace pivotry::items {
namespace {

// By form: the parameter that holds its law.
const std::map<std::string, std::string>& keysOfLaws() {
  static const std::map<std::string, std::string> keys = {{"linear", "scales"},
                                                          {"expression", "phi"},
                                                          {"table", "table"},
                                                          {"subroutine", "subroutine"},
                                                          {"ratio", "ratio"}};
  return keys;
}

void warnOfMissingLaw(const ResolvedItem& item, SystemBuilder& builder) {
  const std::string& form = item.choice("form");
  std::string remedy = "Fill that in";
  for (const auto& [otherForm, key] : keysOfLaws()) {
    if (item.isSet(key)) {
      remedy = fmt::format("Fill that in, or set form to {} to use its {}", otherForm, key);
    }
  }
  builder.warn(item, fmt::format("its form is {}, but it has no {}, so it ties nothing. {}.", form,
                                 keysOfLaws().at(form), remedy));
}

LawPointer readLinear(const ResolvedItem& item, const Coupler& coupler) {
  std::vector<double> scales = item.list("scales");
  if (std::ssize(scales) == coupler.size() - 1) {
    scales.insert(scales.begin(), 1);
  }
  if (std::ssize(scales) != coupler.size()) {
    item.fail(
        fmt::format("it has {} joints and {}. Give one scale for each joint, or leave out "
                    "the first, which is then 1.",
                    coupler.size(), countOf(std::ssize(item.list("scales")), "scale")));
  }
  scales.resize(3);
  if (Vec3(scales.data()).isZero(0)) {
    item.fail("its scales are all 0, so it ties nothing. Give at least one another value.");
  }
  return linearLaw(Vec3(scales.data()), item.number("offset"));
}

bool usesVariable(const UserFunction& function, int variable) {
  const auto* symbolic = dynamic_cast<const ExpressionFunction*>(&function);
  if (symbolic == nullptr) {
    return false;
  }
  const Tape& tape = symbolic->expressions().front().tape();
  for (Tape::Slot slot = 0; slot <= tape.last(); ++slot) {
    if (tape[slot].operation == Operation::Variable && tape[slot].variable == variable) {
      return true;
    }
  }
  return false;
}

LawPointer readExpression(const ResolvedItem& item, const Coupler& coupler) {
  const FunctionPointer phi = item.function("phi");
  const bool usesThird = usesVariable(*phi, 2);
  if (usesThird && coupler.size() < 3) {
    item.fail("phi uses q3, but it has only two joints. Choose a third, or leave q3 out.");
  }
  if (phi->isSymbolic() && !usesVariable(*phi, 0) && !usesVariable(*phi, 1) && !usesThird) {
    item.fail("phi uses none of q1, q2 and q3, so it ties nothing. Write it as in q2 - 2*q1.");
  }
  return functionLaw(item.name(), phi);
}

// Not an error, so that a joint can be exchanged before the table is.
void warnOfWrongUnit(const ResolvedItem& item, SystemBuilder& builder, const Coupler& coupler) {
  const auto& cells = builder.model().at(item.id()).values.at("table").as<Scalars>();
  for (std::size_t cell = 0; cell < cells.size(); ++cell) {
    if (!cells[cell].isExpression()) {
      continue;
    }
    const std::size_t column = cell % 2;
    const char* unit = coupler.freedoms[column].isTurn ? "rad" : "m";
    const Expression given = Expression::parse(cells[cell].text(), builder.constants());
    const Expression wanted = Expression::parse(fmt::format("1 {}", unit));
    if (given.dimension() && given.dimension() != wanted.dimension()) {
      builder.warn(item, fmt::format("row {} of its table has {}, which is {}, but q{} is in {}. "
                                     "Correct the unit, or choose another joint.",
                                     cell / 2 + 1, quote(cells[cell].text()),
                                     describe(*given.dimension()), column + 1, unit));
      return;
    }
  }
}

LawPointer readTable(const ResolvedItem& item) {
  const TablePointer table = item.table("table");
  std::vector<double> q2 = table->values(0);
  if (!item.flag("periodic")) {
    return tableLaw(Spline::cubic(table->arguments(), q2));
  }
  if (!item.flag("advances")) {
    const auto [lowest, highest] = std::ranges::minmax(q2);
    if (std::abs(q2.back() - q2.front()) > 1e-6 * (highest - lowest)) {
      item.fail(fmt::format(
          "its table is periodic, but q2 begins at {:g} and ends at {:g}. Add a last row that "
          "repeats the first one period on or, if q2 is to gain that much each time, set advances.",
          q2.front(), q2.back()));
    }
    q2.back() = q2.front();
  }
  return tableLaw(Spline::periodic(table->arguments(), q2));
}

// From 1, among the items of its category that do something.
int placeOf(const Model& model, ItemId id) {
  return static_cast<int>(
      std::ranges::count_if(model.items(model.at(id).type->category), [id](const Item* item) {
        return item->id.index <= id.index && item->type->has(Feature::Reaction);
      }));
}

std::vector<int> readJointIds(const ResolvedItem& item, const Model& model,
                              const Coupler& coupler) {
  const std::vector<double>& given = item.list("jointIds");
  const auto isId = [](double id) { return id == std::round(id) && id >= 0 && id <= 1e9; };
  if (!given.empty() &&
      (std::ssize(given) != coupler.size() || !std::ranges::all_of(given, isId))) {
    item.fail(fmt::format(
        "jointIds must be a whole number from 0 to 1e9 for each of its {} joints, or be empty.",
        coupler.size()));
  }
  std::vector<int> ids(coupler.size());
  for (int i = 0; i < coupler.size(); ++i) {
    ids[i] =
        given.empty() ? placeOf(model, coupler.freedoms[i].joint.item) : static_cast<int>(given[i]);
  }
  return ids;
}

LawPointer readSubroutine(const ResolvedItem& item, SystemBuilder& builder,
                          const Coupler& coupler) {
  SubroutineOptions options{
      .source = builder.model().at(item.id()).values.at("subroutine").as<FunctionPointer>(),
      .coupler = item.id(),
      .setup = {.coupler = item.name(),
                .id = item.isSet("id") ? item.integer("id") : placeOf(builder.model(), item.id()),
                .par = item.list("par"),
                .names = {item.text("cousubName"), item.text("couxxName"), item.text("couxx2Name")},
                .splines = builder.splines()},
      .timeUnit = item.number("timeUnit"),
      .timeOffset = item.number("timeOffset"),
      .usesGivenDerivatives = item.choice("derivatives") == "given"};
  const RoutineSetup& setup = options.setup;
  if (setup.par.size() > mostRoutineParameters) {
    item.fail(fmt::format(
        "par has {} numbers, but {} takes at most {} parameters. Keep the rest in "
        "the routine, or in a Spline.",
        setup.par.size(), setup.names[0].empty() ? usualRoutineNames[0] : setup.names[0],
        mostRoutineParameters));
  }
  const std::vector<int> jointIds = readJointIds(item, builder.model(), coupler);
  for (int i = 0; i < coupler.size(); ++i) {
    const CoupledFreedom& freedom = coupler.freedoms[i];
    options.setup.joints.push_back({jointIds[i], freedom.isTurn ? 'R' : 'T'});
    options.units[i] = freedom.isTurn ? 1 : item.number("lengthUnit");
  }
  return subroutineLaw(std::move(options));
}

void readLaw(const ResolvedItem& item, SystemBuilder& builder, Coupler& coupler) {
  const std::string& form = item.choice("form");
  if (!item.isSet(keysOfLaws().at(form))) {
    warnOfMissingLaw(item, builder);
  } else if (form == "linear") {
    coupler.law = readLinear(item, coupler);
  } else if (form == "expression") {
    coupler.law = readExpression(item, coupler);
  } else if (form == "table") {
    coupler.law = readTable(item);
    warnOfWrongUnit(item, builder, coupler);
  } else if (form == "subroutine") {
    coupler.law = readSubroutine(item, builder, coupler);
  } else {
    coupler.ratio = std::make_shared<RatioLaw>(item.name(), item.function("ratio"));
  }
}

void compileCoupler(const ResolvedItem& item, SystemBuilder& builder) {
  Coupler coupler{.item = item.id(),
                  .freedoms = readFreedoms(item, builder),
                  .isZeroAtStart = item.flag("zeroAtStart") && item.choice("form") != "ratio",
                  .engageTime = item.numberOr("engageTime", -unlimited),
                  .releaseTime = item.numberOr("releaseTime", unlimited),
                  .effort = builder.addEffort(item)};
  if (coupler.releaseTime <= std::max(coupler.engageTime, 0.0)) {
    item.fail(
        fmt::format("releaseTime is {:g} s, so it would never hold. Make that later than "
                    "{:g} s, or clear it.",
                    coupler.releaseTime, std::max(coupler.engageTime, 0.0)));
  }
  readLaw(item, builder, coupler);
  drawCoupler(item, builder, coupler);
  if (!builder.isActive() || (!coupler.law && !coupler.ratio)) {
    builder.addCoupler(
        {.item = coupler.item, .freedoms = coupler.freedoms, .effort = coupler.effort});
    return;
  }
  for (const char* key : {"engageTime", "releaseTime"}) {
    if (item.isSet(key)) {
      builder.addCornerTimes({item.number(key)});
    }
  }
  addCouplerEquations(builder, std::move(coupler));
}

}  // namespace

ItemType coupler() {
  return {.name = "Coupler",
          .label = "Coupler",
          .category = Category::Coupler,
          .help =
              "Ties two or three joints by one equation, as gears, a belt or a cam do. It works "
              "both ways, and loses no energy.",
          .gives = {Feature::Reaction},
          .parameters = couplerParameters(),
          .compile = compileCoupler};
}

}  // namespace pivotry::items
