#include "ui/studies/study_results.h"

#include <QApplication>
#include <QBoxLayout>
#include <QClipboard>
#include <QComboBox>
#include <QLabel>
#include <QMenu>
#include <QPushButton>
#include <QShortcut>
#include <QSplitter>

#include "engine/io/csv.h"
#include "engine/study/study_curves.h"
#include "ui/document.h"
#include "ui/plain_text.h"
#include "ui/plots/plot_export.h"
#include "ui/results/result_table.h"
#include "ui/shell/background_work.h"
#include "ui/shell/dialogs.h"
#include "ui/studies/case_list.h"
#include "ui/studies/study_form.h"
#include "ui/studies/study_plot.h"

namespace pivotry {
namespace {

QComboBox* makeChoice(const char* name, const QString& toolTip) {
  auto* choice = new QComboBox;
  choice->setObjectName(name);
  choice->setToolTip(toolTip);
  choice->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
  choice->setMinimumContentsLength(3);
  choice->setMaxVisibleItems(16);
  return choice;
}

// The choice stays if it is still on offer.
void offer(QComboBox& choice, const QStringList& texts) {
  QStringList offered;
  for (int index = 0; index < choice.count(); ++index) {
    offered.append(choice.itemText(index));
  }
  if (offered != texts) {
    const int kept = static_cast<int>(texts.indexOf(choice.currentText()));
    choice.clear();
    choice.addItems(texts);
    choice.setCurrentIndex(std::max(kept, 0));
  }
}

// As it is shown, for a spreadsheet.
void copyTable(const QAbstractItemModel& table) {
  QString text;
  for (int row = -1; row < table.rowCount(); ++row) {
    QStringList cells;
    for (int column = 0; column < table.columnCount(); ++column) {
      const QVariant cell =
          row < 0 ? table.headerData(column, Qt::Horizontal) : table.index(row, column).data();
      const QString words = cell.toString().simplified();
      const bool isName = row < 0 || column == 0;
      cells.append(isName ? toQt(tabbedField(words.toStdString())) : words);
    }
    text += cells.join('\t') + '\n';
  }
  if (table.rowCount() > 0) {
    QApplication::clipboard()->setText(text);
  }
}

}  // namespace

StudyResults::StudyResults(Document& document)
    : document_(document),
      output_(makeChoice("plottedOutput", tr("The output in the plot and the table"))),
      kind_(makeChoice("plottedMeasure", tr("What is plotted of it"))),
      variable_(makeChoice("plottedVariable", tr("The parameter along the axis"))),
      export_(makePlainButton("exportStudy", tr("Export"))),
      plot_(new StudyPlot),
      list_(new CaseList) {
  auto* menu = new QMenu(export_);
  menu->addAction(tr("All Results as CSV…"), this, [this] { exportAs("csv"); });
  menu->addAction(tr("Plot as PNG…"), this, [this] { exportAs("png"); });
  menu->addAction(tr("Plot as SVG…"), this, [this] { exportAs("svg"); });
  export_->setMenu(menu);

  auto* choices = new QHBoxLayout;
  choices->setSpacing(4);
  choices->addWidget(output_, 3);
  choices->addWidget(kind_);
  choices->addWidget(new QLabel(tr("against")));
  choices->addWidget(variable_, 2);
  choices->addWidget(export_);
  auto* splitter = new QSplitter(Qt::Vertical);
  splitter->setChildrenCollapsible(false);
  splitter->addWidget(plot_);
  splitter->addWidget(list_);
  splitter->setSizes({1100, 900});
  auto* column = new QVBoxLayout(this);
  column->setContentsMargins(0, 8, 0, 0);
  column->addLayout(choices);
  column->addWidget(splitter, 1);

  for (QComboBox* choice : {output_, kind_, variable_}) {
    connect(choice, &QComboBox::activated, this, [this, choice] {
      hasUserChosen_ = hasUserChosen_ || choice != variable_;
      refresh();
    });
  }
  new QShortcut(
      QKeySequence::Copy, list_, [this] { copyTable(*list_->model()); }, Qt::WidgetShortcut);
  connect(plot_, &StudyPlot::caseClicked, this, &StudyResults::caseChosen);
  connect(list_, &CaseList::caseChosen, this, &StudyResults::caseChosen);
  refresh();
}

void StudyResults::setTable(std::shared_ptr<const StudyTable> table) {
  const bool isOtherStudy = !table || !table_ || &table->study() != &table_->study();
  table_ = std::move(table);
  if (table_) {
    offerChoices(isOtherStudy);
  } else {
    hasUserChosen_ = false;
    for (QComboBox* choice : {output_, kind_, variable_}) {
      choice->clear();
    }
  }
  refresh();
}

void StudyResults::mark(std::optional<std::size_t> index) {
  plot_->mark(index);
  list_->mark(index);
}

void StudyResults::offerChoices(bool isOtherStudy) {
  const Cases& cases = table_->study().cases();
  if (isOtherStudy) {
    QStringList names;
    for (const Variable& variable : cases.variables) {
      names.append(toQt(variable.name()));
    }
    offer(*variable_, names);
    variable_->setCurrentIndex(static_cast<int>(richestVariable(cases)));
  }
  const std::vector<StudyMeasure>& measures = table_->measures();
  if (measures.empty()) {
    return;
  }
  const std::size_t count = table_->study().procedure().measureCount();
  QStringList outputs;
  QStringList kinds;
  for (std::size_t index = 0; index < measures.size(); index += count) {
    outputs.append(withUnitInBrackets(toQt(measures[index].output), measures[index].unit));
  }
  for (const StudyMeasure& each : std::span(measures).first(count)) {
    kinds.append(toQt(std::string(each.kind)));
  }
  offer(*output_, outputs);
  offer(*kind_, kinds);
  if (!hasUserChosen_) {
    const std::size_t telling = firstTellingMeasure(*table_);
    output_->setCurrentIndex(static_cast<int>(telling / count));
    kind_->setCurrentIndex(static_cast<int>(telling % count));
  }
}

std::size_t StudyResults::measure() const {
  return output_->currentIndex() * kind_->count() + kind_->currentIndex();
}

void StudyResults::refresh() {
  const bool hasValues = table_ && !table_->measures().empty();
  for (QWidget* choice : {output_, kind_, variable_}) {
    choice->setEnabled(hasValues);
  }
  export_->setEnabled(table_ != nullptr);
  for (QAction* picture : export_->menu()->actions().mid(1)) {
    picture->setEnabled(hasValues);
  }
  plot_->setContents(table_, measure(), variable_->currentIndex(),
                     table_ ? tr("No case has been solved yet.")
                            : tr("Run the study, and its results appear here."));
  list_->setContents(table_, std::max(output_->currentIndex(), 0));
}

void StudyResults::exportAs(const QString& suffix) {
  const std::shared_ptr<const StudyTable> table = table_;
  Figure figure;
  if (suffix != "csv") {
    figure = layOutStudy(*table, measure(), variable_->currentIndex(), studyPageSize).figure;
  }
  const std::string path =
      askWhereToSave(*window(), document_, tr("Export Study"),
                     QString("%1 (*.%2)").arg(suffix.toUpper(), suffix), suffix)
          .toStdString();
  if (path.empty()) {
    return;
  }
  exportInBackground(*window(), document_, tr("Writing the study…"), [=](const Progress& progress) {
    if (suffix == "csv") {
      double rows = 0;
      table->saveCsv(path, [&] { progress(rows++ / static_cast<double>(table->size())); });
    } else {
      writePicture(figure, studyPageSize, suffix == "svg", path);
    }
    return Diagnostic{Severity::Note, "", "Wrote " + path};
  });
}

}  // namespace pivotry
