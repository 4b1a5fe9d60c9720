#include "ui/panels/analysis_panel.h"

#include <QBoxLayout>
#include <QHeaderView>
#include <QLabel>
#include <QPushButton>
#include <QTreeWidget>

#include "ui/document.h"
#include "ui/forms/parameter_form.h"
#include "ui/panels/mobility_section.h"
#include "ui/plain_text.h"
#include "ui/theme.h"

namespace pivotry {
namespace {

constexpr int modeRowHeight = 22;

QStringList cellsOf(const Mode& mode, int number) {
  QString frequency = QString::number(mode.frequency, 'g', 5);
  QString damping = QString::number(100 * mode.dampingRatio + 0.0, 'g', 3);
  if (mode.frequency == 0) {
    frequency = nameOf(mode.kind);
    damping.clear();
  }
  return {QString::number(number), frequency, damping, toQt(mode.body)};
}

}  // namespace

AnalysisPanel::AnalysisPanel(Document& document, Viewport& viewport)
    : document_(document),
      mobility_(new MobilitySection(document, viewport)),
      modesHint_(plainLabel("", "faint")),
      modeList_(makeModeList()) {
  setObjectName("analysis");
  setWidgetResizable(true);
  auto* find = new QPushButton(tr("Find modes"));
  find->setFocusPolicy(Qt::NoFocus);
  connect(find, &QPushButton::clicked, this, [this] { document_.solver().findModes(); });
  connect(&document, &Document::lendingChanged, find,
          [this, find] { find->setEnabled(!document_.isLent()); });
  auto* findRow = new QHBoxLayout;
  findRow->addWidget(modesHint_, 1);
  findRow->addWidget(find, 0, Qt::AlignTop);

  auto* page = new QWidget;
  auto* column = new QVBoxLayout(page);
  column->setContentsMargins(12, 0, 12, 12);
  column->addWidget(plainLabel(tr("Modes"), "heading"));
  column->addLayout(findRow);
  column->addWidget(modeList_);
  column->addWidget(mobility_);
  column->addStretch();
  setWidget(page);

  showModes();
  connect(&document, &Document::snapshotChanged, this, [this] { refresh(); });
}

QTreeWidget* AnalysisPanel::makeModeList() {
  auto* list = new QTreeWidget;
  list->setObjectName("modes");
  list->setRootIsDecorated(false);
  list->setHeaderLabels({"", tr("Hz"), tr("Damping %"), tr("Mostly")});
  list->header()->setMinimumSectionSize(24);
  list->header()->setSectionResizeMode(QHeaderView::ResizeToContents);
  list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  const auto show = [this, list](QTreeWidgetItem* row) {
    if (row != nullptr) {
      document_.solver().showMode(list->indexOfTopLevelItem(row));
    }
  };
  connect(list, &QTreeWidget::currentItemChanged, this, show);
  connect(list, &QTreeWidget::itemClicked, this, show);
  return list;
}

void AnalysisPanel::refresh() {
  const Snapshot& snapshot = *document_.snapshot();
  if (std::exchange(modes_, snapshot.modes) != snapshot.modes) {
    showModes();
  }
}

void AnalysisPanel::showModes() {
  const QSignalBlocker quiet(modeList_);
  modeList_->clear();
  modeList_->setVisible(modes_ && !modes_->list.empty());
  if (!modes_) {
    modesHint_->setText(tr("The small vibrations about the static equilibrium."));
    return;
  }
  modesHint_->setText(modes_->list.empty() ? tr("Nothing can move, so there are none.")
                                           : tr("Choose one to see it, slowed and enlarged."));
  for (const Mode& mode : modes_->list) {
    auto* row = new QTreeWidgetItem(cellsOf(mode, modeList_->topLevelItemCount() + 1));
    const QString tip = tr("It is %1. Damped frequency: %2 Hz. Growth rate: %3 /s.")
                            .arg(nameOf(mode.kind))
                            .arg(mode.dampedFrequency)
                            .arg(mode.growthRate);
    for (int column = 0; column < row->columnCount(); ++column) {
      row->setToolTip(column, tip);
      row->setSizeHint(0, {30, modeRowHeight});
      if (mode.kind == Mode::Kind::Unstable) {
        row->setForeground(column, themeColor(Ink::Error));
      }
    }
    modeList_->addTopLevelItem(row);
  }
  modeList_->setCurrentItem(modeList_->topLevelItem(0));
  modeList_->setFixedHeight(modeList_->header()->sizeHint().height() + 4 +
                            modeRowHeight * std::min(modeList_->topLevelItemCount(), 12));
}

}  // namespace pivotry
