#include "ui/panels/parameters_panel.h"

#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>

#include "engine/editing/parameter_units.h"
#include "engine/model/resolve.h"
#include "ui/document.h"
#include "ui/forms/parameter_form.h"
#include "ui/panels/parameter_row.h"

namespace pivotry {
namespace {

// Widgets for thousands of parameters would hold the window up, so they come in batches.
constexpr std::size_t parametersInABatch = 50;

}  // namespace

ParametersPanel::ParametersPanel(Document& document)
    : document_(document),
      mostListed_(parametersInABatch),
      column_(new QVBoxLayout),
      more_(new QPushButton),
      newRow_(new ParameterRow(document)),
      refresher_(*this, [this] { refresh(); }) {
  setObjectName("parameters");
  setWidgetResizable(true);
  setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  auto* page = new QWidget;
  page->setLayout(column_);
  column_->setContentsMargins(8, 6, 4, 8);
  column_->setSpacing(3);
  column_->addWidget(ParameterRow::makeHeadings());
  column_->addWidget(more_);
  column_->addWidget(newRow_);
  column_->addWidget(plainLabel(tr("Or type crank = 120 mm in any number field."), "faint"));
  column_->addStretch();
  setWidget(page);

  connect(more_, &QPushButton::clicked, this, [this] {
    mostListed_ *= 2;
    refresh();
  });
  connect(&document, &Document::replaced, this, [this] {
    mostListed_ = parametersInABatch;
    newRow_->revert();
    for (ParameterRow* row : rows_) {
      row->revert();
    }
  });
  connect(&document, &Document::modelChanged, &refresher_, &Refresher::request);
  refresher_.request();
}

void ParametersPanel::refresh() {
  const std::vector<NamedParameter> parameters = document_.model().parameters();
  const std::size_t count = std::min(mostListed_, parameters.size());
  while (rows_.size() > count) {
    ParameterRow* spare = rows_.back();
    rows_.pop_back();
    spare->revert();
    column_->removeWidget(spare);
    spare->hide();
    spare->deleteLater();  // Its own button may be the caller.
  }
  while (rows_.size() < count) {
    rows_.push_back(new ParameterRow(document_));
    column_->insertWidget(static_cast<int>(rows_.size()), rows_.back());
    rows_.back()->show();
    rows_.back()->precedeInTabOrder(*newRow_);
  }
  const Constants values = resolveParameters(parameters);
  const std::map<std::string, std::string> units = unitsOfParameters(parameters);
  for (std::size_t index = 0; index < count; ++index) {
    const std::string& name = parameters[index].name;
    rows_[index]->display(parameters[index], values.at(name).value, units.at(name));
  }
  more_->setVisible(count < parameters.size());
  more_->setText(tr("Show more (%1 left)").arg(parameters.size() - count));
}

}  // namespace pivotry
