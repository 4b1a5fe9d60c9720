#include "ui/studies/study_form.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QFileDialog>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QToolButton>

#include "engine/core/text.h"
#include "engine/model/settings.h"
#include "ui/plain_text.h"
#include "ui/studies/variation_row.h"
#include "ui/theme.h"

namespace pivotry {
namespace {

QString describeOutputs(const Model& model, bool isStatic) {
  std::vector<std::string> sensors;
  for (const Item* sensor : model.items(Category::Sensor)) {
    sensors.push_back(sensor->name);
  }
  const QString measures = isStatic
                               ? QObject::tr("the value in equilibrium")
                               : QObject::tr("the final value, minimum, maximum, mean and RMS");
  if (sensors.empty()) {
    return QObject::tr(
               "The model has no sensors, so each case gives only %1 of its energy and momentum. "
               "Add a sensor to whatever you want to compare.")
        .arg(measures);
  }
  return QObject::tr("Each case gives %1 of %2.").arg(measures, toQt(listNames(sensors, "and")));
}

}  // namespace

QLabel* makeRemark(const char* role, const QString& text) {
  auto* label = new QLabel(text);
  label->setProperty("role", role);
  label->setTextFormat(Qt::PlainText);
  label->setWordWrap(true);
  return label;
}

QPushButton* makePlainButton(const char* name, const QString& text) {
  auto* button = new QPushButton(text);
  button->setObjectName(name);
  button->setAutoDefault(false);
  return button;
}

StudyForm::StudyForm()
    : rowLayout_(new QVBoxLayout),
      hint_(makeRemark("faint")),
      add_(makePlainButton("addVariation", tr("Add Parameter"))),
      chooseFile_(makePlainButton("chooseCaseFile", tr("Table of Cases…"))),
      fileName_(new QLabel),
      analysis_(new QComboBox),
      endTime_(new QLineEdit),
      measureFrom_(new QLineEdit),
      measured_(makeRemark("faint")) {
  hint_->setObjectName("studyHint");
  measured_->setObjectName("measuredOutputs");
  chooseFile_->setToolTip(
      tr("A CSV file with a column for each parameter, and a row for each case"));
  auto* buttons = new QHBoxLayout;
  buttons->addWidget(add_);
  buttons->addWidget(chooseFile_);
  buttons->addStretch();

  auto* column = new QVBoxLayout(this);
  column->setContentsMargins(0, 0, 0, 0);
  column->addWidget(makeRemark("heading", tr("Vary")));
  column->addWidget(hint_);
  column->addWidget(makeCaseFileRow());
  column->addLayout(rowLayout_);
  column->addLayout(buttons);
  column->addWidget(makeRemark("heading", tr("In Each Case")));
  column->addLayout(makeProcedureRows());
  column->addWidget(measured_);
  column->addStretch();

  connect(add_, &QPushButton::clicked, this, &StudyForm::addNextParameter);
  connect(chooseFile_, &QPushButton::clicked, this, &StudyForm::chooseCaseFile);
  connect(this, &StudyForm::changed, this, &StudyForm::refresh);
}

QWidget* StudyForm::makeCaseFileRow() {
  auto* remove = new QToolButton;
  remove->setIcon(icon("close"));
  remove->setToolTip(tr("Do not use this table"));
  connect(remove, &QToolButton::clicked, this, [this] { setCaseFile({}); });
  fileName_->setTextFormat(Qt::PlainText);
  fileName_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
  fileRow_ = new QWidget;
  auto* row = new QHBoxLayout(fileRow_);
  row->setContentsMargins(0, 0, 0, 0);
  row->addWidget(fileName_, 1);
  row->addWidget(remove);
  return fileRow_;
}

QLayout* StudyForm::makeProcedureRows() {
  analysis_->setObjectName("studyAnalysis");
  analysis_->addItems({tr("Run from the start"), tr("Solve statics"), tr("Run from equilibrium")});
  connect(analysis_, &QComboBox::currentIndexChanged, this, &StudyForm::changed);
  endTime_->setObjectName("studyEnd");
  measureFrom_->setObjectName("measureFrom");
  measureFrom_->setPlaceholderText(tr("0 s"));
  measureFrom_->setToolTip(tr("Leaves the start-up out of the minimum, maximum, mean and RMS"));
  for (QLineEdit* field : {endTime_, measureFrom_}) {
    connect(field, &QLineEdit::textEdited, this, &StudyForm::changed);
  }
  auto* form = new QFormLayout;
  form->addRow(tr("Analysis"), analysis_);
  form->addRow(tr("End time"), endTime_);
  form->addRow(tr("Measure from"), measureFrom_);
  return form;
}

void StudyForm::setModel(const Model& model) {
  const bool hadParameters = !model_.parameters().empty();
  model_ = model;
  for (VariationRow* row : rows_) {
    row->followModel();
  }
  if (!hadParameters && rows_.empty() && caseFile_.isEmpty()) {
    addNextParameter();
  }
  Q_EMIT changed();
}

void StudyForm::setSetup(const std::optional<StudySetup>& setup) {
  qDeleteAll(std::exchange(rows_, {}));
  const StudySetup chosen = setup.value_or(StudySetup());
  for (const StudySetup::Variation& variation : chosen.variations) {
    addVariation(variation);
  }
  if (!setup) {
    addNextParameter();
  }
  analysis_->setCurrentIndex(static_cast<int>(chosen.analysis));
  endTime_->setText(chosen.endTime);
  measureFrom_->setText(chosen.measureFrom);
  setCaseFile(chosen.caseFile);
}

StudySetup StudyForm::setup() const {
  StudySetup setup{.caseFile = caseFile_,
                   .analysis = static_cast<CaseAnalysis>(analysis_->currentIndex()),
                   .endTime = endTime_->text(),
                   .measureFrom = measureFrom_->text()};
  for (const VariationRow* row : rows_) {
    setup.variations.push_back(row->variation());
  }
  return setup;
}

void StudyForm::addVariation(const StudySetup::Variation& variation) {
  auto* row = new VariationRow(model_, variation);
  rows_.push_back(row);
  rowLayout_->addWidget(row);
  QWidget* before = rows_.size() > 1 ? rows_[rows_.size() - 2]->fields().back()
                                     : fileRow_->findChild<QToolButton*>();
  for (QWidget* field : row->fields()) {
    setTabOrder(std::exchange(before, field), field);
  }
  connect(row, &VariationRow::changed, this, &StudyForm::changed);
  connect(row, &VariationRow::removalRequested, this, [this, row] {
    std::erase(rows_, row);
    row->hide();
    row->deleteLater();
    Q_EMIT changed();
  });
}

// Gravity is usually the first parameter, and seldom the one of interest.
void StudyForm::addNextParameter() {
  std::vector<NamedParameter> parameters = model_.parameters();
  std::ranges::stable_partition(parameters, [](const auto& each) { return each.name != "g"; });
  const std::vector<StudySetup::Variation> taken = setup().variations;
  for (const NamedParameter& parameter : parameters) {
    if (std::ranges::count(taken, toQt(parameter.name), &StudySetup::Variation::name) == 0) {
      addVariation({.name = toQt(parameter.name)});
      Q_EMIT changed();
      return;
    }
  }
}

void StudyForm::chooseCaseFile() {
  const QString path = QFileDialog::getOpenFileName(
      this, tr("Table of Cases"), caseFile_, tr("Tables (*.csv *.tsv *.txt);;All files (*)"));
  if (path.isEmpty()) {
    return;
  }
  if (rows_.size() == 1 && rows_.front()->isOnlyProposed()) {
    qDeleteAll(std::exchange(rows_, {}));
  }
  setCaseFile(path);
}

void StudyForm::setCaseFile(const QString& path) {
  caseFile_ = path;
  fileName_->setText(tr("The rows of %1").arg(QFileInfo(path).fileName()));
  fileName_->setToolTip(asToolTip(path));
  Q_EMIT changed();
}

void StudyForm::refresh() {
  const bool hasParameters = !model_.parameters().empty();
  hint_->setText(hasParameters
                     ? tr("Every combination of these values is a case.")
                     : tr("The model has no named parameters. Add one in the Parameters panel, and "
                          "type its name in place of a number, such as a mass or a length."));
  add_->setEnabled(rows_.size() < model_.parameters().size());
  chooseFile_->setEnabled(hasParameters);
  fileRow_->setVisible(!caseFile_.isEmpty());
  const bool isStatic = analysis_->currentIndex() == static_cast<int>(CaseAnalysis::Statics);
  endTime_->setEnabled(!isStatic);
  endTime_->setPlaceholderText(
      tr("%1 s, as in the model").arg(resolveSettings(model_).solver.endTime));
  measureFrom_->setEnabled(!isStatic);
  measured_->setText(describeOutputs(model_, isStatic));
}

}  // namespace pivotry
