#include "ui/studies/variation_row.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QSpinBox>
#include <QToolButton>

#include "engine/core/text.h"
#include "engine/model/resolve.h"
#include "ui/display_units.h"
#include "ui/plain_text.h"
#include "ui/theme.h"

namespace pivotry {
namespace {

template <class Widget>
Widget* makeField(const char* name, const QString& toolTip) {
  auto* field = new Widget;
  field->setObjectName(name);
  field->setToolTip(toolTip);
  field->setAccessibleName(toolTip);
  return field;
}

QHBoxLayout* makeRow(QWidget* owner) {
  auto* row = new QHBoxLayout(owner);
  row->setContentsMargins(0, 0, 0, 0);
  row->setSpacing(4);
  return row;
}

const NamedParameter* findParameter(const Model& model, const QString& name) {
  const auto found =
      std::ranges::find(model.parameters(), name.toStdString(), &NamedParameter::name);
  return found != model.parameters().end() ? &*found : nullptr;
}

}  // namespace

VariationRow::VariationRow(const Model& model, const StudySetup::Variation& variation)
    : model_(model),
      name_(makeField<QComboBox>("variedName", tr("The named parameter"))),
      spacing_(makeField<QComboBox>("spacing", tr("Even steps, even ratios, or a list"))),
      range_(new QWidget),
      from_(makeField<QLineEdit>("from", tr("The first value"))),
      to_(makeField<QLineEdit>("to", tr("The last value"))),
      count_(makeField<QSpinBox>("count", tr("The number of values"))),
      list_(makeField<QLineEdit>("list", tr("Values, with commas between them"))),
      remove_(makeField<QToolButton>("removeVariation", tr("Do not vary this parameter"))) {
  name_->setFixedWidth(116);
  spacing_->addItems({tr("Even"), tr("Log"), tr("List")});
  count_->setRange(1, mostCasesInWindow);
  count_->setButtonSymbols(QSpinBox::NoButtons);
  count_->setSuffix(tr(" values"));
  count_->setFixedWidth(86);
  remove_->setIcon(icon("close"));

  QHBoxLayout* range = makeRow(range_);
  range->addWidget(from_);
  range->addWidget(new QLabel(tr("to")));
  range->addWidget(to_);
  range->addWidget(count_);
  QHBoxLayout* row = makeRow(this);
  row->addWidget(name_);
  row->addWidget(spacing_);
  row->addWidget(range_, 1);
  row->addWidget(list_, 1);
  row->addWidget(remove_);

  offerNames(variation.name);
  spacing_->setCurrentIndex(variation.spacing);
  from_->setText(variation.from);
  to_->setText(variation.to);
  count_->setValue(variation.count);
  list_->setText(variation.list);
  isOnlyProposed_ = variation.from.isEmpty() && variation.list.isEmpty();
  if (isOnlyProposed_) {
    proposeValues();
  }
  showFields();

  connect(this, &VariationRow::changed, this, [this] { isOnlyProposed_ = false; });
  connect(name_, &QComboBox::currentIndexChanged, this, &VariationRow::proposeValues);
  connect(spacing_, &QComboBox::currentIndexChanged, this, &VariationRow::showFields);
  connect(count_, &QSpinBox::valueChanged, this, &VariationRow::changed);
  connect(remove_, &QToolButton::clicked, this, &VariationRow::removalRequested);
  for (QLineEdit* field : {from_, to_, list_}) {
    connect(field, &QLineEdit::textEdited, this, &VariationRow::changed);
    connect(field, &QLineEdit::editingFinished, this,
            [this, field] { field->setText(withUnits(field->text())); });
  }
}

StudySetup::Variation VariationRow::variation() const {
  return {name_->currentText(),     static_cast<StudySetup::Spacing>(spacing_->currentIndex()),
          withUnits(from_->text()), withUnits(to_->text()),
          count_->value(),          withUnits(list_->text())};
}

std::vector<QWidget*> VariationRow::fields() const {
  return {name_, spacing_, from_, to_, count_, list_, remove_};
}

void VariationRow::followModel() {
  offerNames(name_->currentText());
}

// A name that the model has lost stays, so that the study can say what is wrong.
void VariationRow::offerNames(const QString& chosen) {
  const QSignalBlocker quiet(name_);
  name_->clear();
  for (const NamedParameter& parameter : model_.parameters()) {
    name_->addItem(toQt(parameter.name));
  }
  if (name_->findText(chosen) < 0) {
    name_->addItem(chosen);
  }
  name_->setCurrentText(chosen);
}

void VariationRow::proposeValues() {
  if (const NamedParameter* parameter = findParameter(model_, name_->currentText())) {
    const double own =
        resolveParameters(model_.parameters()).at(parameter->name).value / usualUnit().inSi;
    const auto entry = [this](double value) { return withUnits(QString::number(value, 'g', 4)); };
    from_->setText(entry(own / 2));
    to_->setText(entry(own == 0 ? 1 : 1.5 * own));
    list_->setText(from_->text() + ", " + to_->text());
  }
  Q_EMIT changed();
}

void VariationRow::showFields() {
  const bool isList = spacing_->currentIndex() == StudySetup::List;
  range_->setVisible(!isList);
  list_->setVisible(isList);
  Q_EMIT changed();
}

// That in which the model gives the parameter, or else the display unit.
WrittenUnit VariationRow::usualUnit() const {
  const NamedParameter* parameter = findParameter(model_, name_->currentText());
  if (parameter == nullptr) {
    return {};
  }
  const DisplayUnit shown = displayUnit(Variable(model_, parameter->name).unit());
  return unitWrittenIn(parameter->value.text()).value_or(WrittenUnit{shown.name, shown.inSi});
}

// A bare number is in that unit, and the field then says so.
QString VariationRow::withUnits(const QString& text) const {
  const std::string unit = usualUnit().name;
  QStringList values;
  for (const std::string& value : splitList(text.toStdString())) {
    const bool lacksUnit = !unit.empty() && parseNumber(trim(value));
    values.append(toQt(value).trimmed() + toQt(lacksUnit ? " " + unit : ""));
  }
  return values.join(", ");
}

}  // namespace pivotry
