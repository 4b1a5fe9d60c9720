#include "ui/shell/controls_sheet.h"

#include <QDialog>
#include <QGridLayout>
#include <QLabel>
#include <QMainWindow>
#include <QScrollArea>
#include <vector>

#include "ui/forms/parameter_form.h"
#include "ui/shell/menu_entries.h"
#include "ui/translation.h"

namespace pivotry {
namespace {

const char* const sheetName = "controlsSheet";
constexpr QSize sheetSize(860, 680);

struct Section {
  QString heading;
  std::vector<std::pair<QString, QString>> rows;  // What is done, and by which input.
};

Section mouseSection() {
  return {tr("Mouse"),
          {{tr("Select"), tr("Click")},
           {tr("Select several"), tr("Shift-click, or Shift-drag a box")},
           {tr("Pose a mechanism"), tr("Drag a body")},
           {tr("Pull it during a run"), tr("Drag a body")},
           {tr("Aim a load"), tr("Drag its arrow")},
           {tr("Show the commands"), tr("Right-click")},
           {tr("Orbit"), tr("Drag the background, or middle-drag")},
           {tr("Pan"), tr("Right-drag")},
           {tr("Zoom at the cursor"), tr("Wheel")},
           {tr("Fit"), tr("Double-click the background")},
           {tr("Look along an axis"), tr("Click it in the corner")}}};
}

Section trackpadSection() {
  return {tr("Trackpad"),
          {{tr("Orbit"), tr("Two fingers, or Alt-drag")},
           {tr("Pan"), tr("Shift and two fingers")},
           {tr("Zoom"), tr("Pinch, or Ctrl and two fingers")}}};
}

Section plotSection() {
  return {tr("In a plot"),
          {{tr("Go to an instant"), tr("Click or drag")},
           {tr("Mark a range"), tr("Shift-drag")},
           {tr("Zoom the time, or the values"), tr("Wheel, or Ctrl and wheel")},
           {tr("Pan"), tr("Right-drag")},
           {tr("Fit"), tr("Double-click")}}};
}

Section toolSection() {
  return {tr("While moving or rotating"),
          {{tr("Keep to an axis"), tr("X, Y or Z")},
           {tr("Go in steps"), tr("Hold Ctrl")},
           {tr("Give the value"), tr("Type it, then Enter")},
           {tr("Cancel"), tr("Esc")}}};
}

QString shortcutsOf(const QAction& action) {
  QStringList keys;
  for (const QKeySequence& shortcut : action.shortcuts()) {
    keys.append(shortcut.toString(QKeySequence::NativeText));
  }
  return keys.join(tr("  or  "));
}

std::vector<Section> sectionsOf(const QMainWindow& window) {
  std::vector<Section> sections = {mouseSection(), trackpadSection(), toolSection(), plotSection()};
  for (const MenuEntry& entry : menuEntries(*window.menuBar())) {
    if (entry.action->shortcuts().isEmpty()) {
      continue;
    }
    if (sections.back().heading != entry.menus.front()) {
      sections.push_back({entry.menus.front()});
    }
    const QStringList path = entry.menus.mid(1) + QStringList(entry.text);
    sections.back().rows.emplace_back(path.join(" › ").remove("…"), shortcutsOf(*entry.action));
  }
  return sections;
}

QLayout* layOut(const Section& section) {
  auto* grid = new QGridLayout;
  grid->setSpacing(0);
  grid->setColumnStretch(0, 1);
  grid->addWidget(plainLabel(section.heading, "heading"), 0, 0, 1, 2);
  for (const auto& [effect, input] : section.rows) {
    const int row = grid->rowCount();
    QLabel* keys = plainLabel(input, "faint");
    keys->setWordWrap(false);
    keys->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    grid->addWidget(plainLabel(effect, "text"), row, 0);
    grid->addWidget(keys, row, 1);
  }
  return grid;
}

// Two columns of about the same length.
QWidget* makePage(const std::vector<Section>& sections) {
  std::size_t rowCount = 0;
  for (const Section& section : sections) {
    rowCount += section.rows.size();
  }
  auto* left = new QVBoxLayout;
  auto* right = new QVBoxLayout;
  std::size_t rowsBefore = 0;
  for (const Section& section : sections) {
    (2 * rowsBefore + section.rows.size() < rowCount ? left : right)->addLayout(layOut(section));
    rowsBefore += section.rows.size();
  }
  auto* page = new QWidget;
  auto* columns = new QHBoxLayout(page);
  columns->setContentsMargins(24, 6, 24, 18);
  columns->setSpacing(40);
  for (QVBoxLayout* column : {left, right}) {
    column->setSpacing(4);
    column->addStretch();
    columns->addLayout(column, 1);
  }
  return page;
}

}  // namespace

void showControlsSheet(QMainWindow& window) {
  delete window.findChild<QDialog*>(sheetName);
  auto* scroller = new QScrollArea;
  scroller->setWidgetResizable(true);
  scroller->setWidget(makePage(sectionsOf(window)));

  auto* sheet = new QDialog(&window);
  sheet->setObjectName(sheetName);
  sheet->setWindowTitle(tr("Keyboard and Mouse"));
  sheet->setAttribute(Qt::WA_DeleteOnClose);
  auto* layout = new QVBoxLayout(sheet);
  layout->setContentsMargins(0, 0, 0, 0);
  layout->addWidget(scroller);
  sheet->resize(sheetSize.boundedTo(0.9 * window.size()));
  sheet->show();
}

}  // namespace pivotry
