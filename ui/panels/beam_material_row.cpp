#include "ui/panels/beam_material_row.h"

#include <QBoxLayout>
#include <set>

#include "engine/editing/beam_edits.h"
#include "engine/model/resolved_item.h"
#include "ui/document.h"
#include "ui/forms/list_field.h"
#include "ui/forms/row_label.h"
#include "ui/forms/text_field.h"

namespace pivotry {
namespace {

// The density does not count, since a link that is made flexible gets one that keeps its mass.
int materialOf(const ResolvedItem& beam) {
  const auto found = std::ranges::find_if(materials(), [&](const Material& material) {
    return std::abs(material.youngsModulus / beam.number("youngsModulus") - 1) < 1e-9 &&
           material.poissonsRatio == beam.number("poissonsRatio");
  });
  return found != materials().end() ? static_cast<int>(found - materials().begin()) : -1;
}

}  // namespace

BeamMaterialRow::BeamMaterialRow(QWidget* parent, Document& document, std::vector<ItemId> beams)
    : QWidget(parent),
      document_(document),
      beams_(std::move(beams)),
      list_(new ListField),
      refresher_(*this, [this] { refresh(); }) {
  setObjectName("material");
  setToolTip(tr("It sets Young's modulus, Poisson's ratio and the density"));
  auto* label = new RowLabel;
  label->display(tr("Material"));
  QBoxLayout* row = tightLayout(this);
  row->addWidget(label);
  row->addWidget(list_, 1);
  for (int index = 0; index < std::ssize(materials()); ++index) {
    if (materials()[index].youngsModulus > 0) {
      list_->addItem(materials()[index].name, index);
    }
  }
  connect(list_, &QComboBox::activated, this,
          [this](int row) { choose(list_->itemData(row).toInt()); });
  // A refresher would wait for as long as the row is hidden.
  connect(&document, &Document::modelChanged, this,
          [this] { isHidden() ? refresh() : refresher_.request(); });
  refresh();
}

void BeamMaterialRow::choose(int index) {
  document_.edit(tr("change the material"), [&](ModelEdit& edit) {
    for (const ItemId beam : beams_) {
      setBeamMaterial(edit, beam, materials()[index]);
    }
  });
  refresh();
}

void BeamMaterialRow::refresh() {
  const Model& model = document_.model();
  const bool applies = std::ranges::all_of(beams_, [&](ItemId id) {
    const Item* beam = model.find(id);
    return beam != nullptr && beam->values.find("youngsModulus") &&
           beam->values.applies(beam->values.rowOf("youngsModulus"));
  });
  setHidden(!applies);
  if (!applies) {
    return;
  }
  const Constants constants = resolveParameters(model.parameters());
  std::set<int> found;
  for (const ItemId beam : beams_) {
    found.insert(materialOf(ResolvedItem(model.at(beam), constants)));
  }
  list_->setPlaceholderText(found.size() > 1 ? tr("mixed") : tr("other"));
  list_->setCurrentIndex(found.size() > 1 ? -1 : list_->findData(*found.begin()));
}

}  // namespace pivotry
