#include "ui/panels/mass_section.h"

#include <QBoxLayout>
#include <QLabel>
#include <set>

#include "engine/editing/body_mass.h"
#include "engine/editing/materials.h"
#include "engine/model/resolve.h"
#include "ui/display_units.h"
#include "ui/document.h"
#include "ui/forms/list_field.h"
#include "ui/forms/row_label.h"
#include "ui/forms/text_field.h"
#include "ui/panels/item_form.h"

namespace pivotry {
namespace {

// -1 if no material has it.
int materialWith(const Scalar& density, const Constants& constants) {
  const double value = density.isExpression()
                           ? Expression::parse(density.text(), constants).evaluate()
                           : density.number();
  const auto found = std::ranges::find_if(materials(), [&](const Material& material) {
    return std::abs(material.density - value) < 1e-9 * value;
  });
  return found != materials().end() ? static_cast<int>(found - materials().begin()) : -1;
}

QString describeMass(const Document& document, const std::vector<ItemId>& bodies) {
  if (bodies.size() > 1) {
    double total = 0;
    for (const ItemId body : bodies) {
      total += document.system().sites[body.index].masses.front().mass;
    }
    return QObject::tr("Together %1").arg(describeResult(total, "kg"));
  }
  const MassProperties mass = massOfShapes(document.model(), bodies.front());
  QStringList moments;
  for (int axis = 0; axis < 3; ++axis) {
    moments.append(describeResult(mass.inertia(axis, axis) / displayUnit("kg*m^2").inSi, ""));
  }
  return QObject::tr("Mass %1\nInertia %2 %3")
      .arg(describeResult(mass.mass, "kg"), moments.join(", "), prettyUnit("kg*m^2"));
}

}  // namespace

MassSection::MassSection(QWidget* parent, Document& document, std::vector<ItemId> bodies)
    : QWidget(parent),
      document_(document),
      bodies_(std::move(bodies)),
      materialRow_(new QWidget),
      materials_(new ListField),
      result_(plainLabel("", "faint")),
      refresher_(*this, [this] { refresh(); }) {
  materialRow_->setObjectName("material");
  materialRow_->setToolTip(tr("It sets the density"));
  auto* label = new RowLabel;
  label->display(tr("Material"));
  QBoxLayout* row = tightLayout(materialRow_);
  row->addWidget(label);
  row->addWidget(materials_, 1);
  for (const Material& material : materials()) {
    materials_->addItem(material.name);
  }
  connect(materials_, &QComboBox::activated, this, [this](int index) { chooseMaterial(index); });
  result_->setObjectName("massOfShapes");
  result_->setToolTip(tr("The moments xx, yy and zz, about the centre of mass in the body's axes"));

  const auto isChoice = [](const Parameter& parameter) { return parameter.name == "massFrom"; };
  auto* column = new QVBoxLayout(this);
  column->setContentsMargins(0, 0, 0, 0);
  column->setSpacing(4);
  column->addWidget(makeItemForm(this, document, bodies_, tr("Mass"), isChoice));
  column->addWidget(materialRow_);
  column->addWidget(makeItemForm(this, document, bodies_, "", [&](const Parameter& parameter) {
    return has(parameter) && !isChoice(parameter);
  }));
  column->addWidget(result_);
  connect(&document, &Document::modelChanged, &refresher_, &Refresher::request);
  refresh();
}

bool MassSection::has(const Parameter& parameter) {
  return parameter.name == "massFrom" ||
         std::ranges::count(parameter.conditions, "massFrom", &Condition::name) > 0;
}

void MassSection::chooseMaterial(int index) {
  document_.edit(tr("change the material"), [&](ModelEdit& edit) {
    for (const ItemId body : bodies_) {
      edit.set(body, "density", materials()[index].density);
    }
  });
  refresh();
}

void MassSection::refresh() {
  const Model& model = document_.model();
  const bool isFromShapes = std::ranges::all_of(bodies_, [&](ItemId id) {
    const Item* body = model.find(id);
    return body != nullptr && body->values.find("massFrom") &&
           body->values.at("massFrom") == Value("shapes");
  });
  materialRow_->setVisible(isFromShapes);
  result_->setVisible(isFromShapes);
  if (!isFromShapes) {
    return;
  }
  const Constants constants = resolveParameters(model.parameters());
  std::set<int> found;
  for (const ItemId body : bodies_) {
    found.insert(materialWith(model.at(body).values.at("density").as<Scalars>()[0], constants));
  }
  materials_->setPlaceholderText(found.size() > 1 ? tr("mixed") : tr("other"));
  materials_->setCurrentIndex(found.size() > 1 ? -1 : *found.begin());
  try {
    result_->setText(describeMass(document_, bodies_));
  } catch (const InputError&) {  // A body on a ground node is spared the need for shapes.
    result_->setText(tr("It has no shapes, and so no mass."));
  }
}

}  // namespace pivotry
