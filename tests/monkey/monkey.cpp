// What the monkey sets out to do.

#include "monkey/monkey.h"

#include <QApplication>
#include <QDockWidget>
#include <QFileDialog>
#include <QMainWindow>
#include <QMenuBar>
#include <QRegularExpression>
#include <QTabBar>

#include "monkey/hands.h"
#include "ui/shell/menu_entries.h"
#include "ui/viewport/viewport.h"

namespace pivotry::monkey {
namespace {

constexpr std::array consoleCommands = {
    "mbs.CreateMassPoint(referencePosition=[0.1, 0.2, 0], physicsMass=2, gravity=[0, -9.81, 0])",
    "mbs.CreateForce(bodyNumber=1, loadVectorUserFunction=['sin(9*t)', '0', '0'])",
    "mbs.GetNodeOutput(0, exu.OutputVariableType.Position)",
    "mbs.SetLoadParameter(0, 'loadVector', [-3, 0, 0])",
    "mbs = exu.Load('four-bar.pivotry')",
    "print(mbs)",
    "1/0",
};

QStringList scratchFiles(const QStringList& patterns = {}) {
  return QDir::current().entryList(patterns, QDir::Files);
}

}  // namespace

Monkey::Monkey(QMainWindow& window, const Document& document)
    : window_(window), document_(document), viewport_(*window.findChild<Viewport*>()) {}

std::vector<Monkey::Kind> Monkey::kindsOfAction() {
  const auto command = [this](const QStringList& names, int mostTimes = 1) {
    return [=, this] {
      const QString name = dice_.oneOf(names);
      for (int times = dice_.between(1, mostTimes); times > 0; --times) {
        add({"command", name});
      }
    };
  };
  const auto panel = [this](const QStringList& titles) {
    return [=, this] { usePanel(dice_.oneOf(titles)); };
  };
  const auto selectAndEdit = [this] {
    click(pointInView());
    then([this] { usePanel("Inspector"); });
  };
  const auto openFile = [this] {
    add(dice_.oneIn(2) ? Step{"command", "open"} : Step{"drop", dice_.oneOf(scratchFiles())});
  };
  const auto typePython = [this] {
    add({"command", "console"});
    add({"type", dice_.oneOf(consoleCommands) + QString("\\n")});
  };
  const auto resize = [this] {
    add({"resize", QString::number(dice_.between(500, 1440)),
         QString::number(dice_.between(400, 900))});
  };
  return {
      {"select", 6, [this] { click(pointInView(), Qt::LeftButton, anyModifier()); }},
      {"edit in the inspector", 10, selectAndEdit},
      {"edit with a tool", 10, [this] { useTool(); }},
      {"drag in the view", 7, [this] { drag(pointInView(), pointIn(viewport_)); }},
      {"edit from a menu", 6,
       [this] {
         useMenu(dice_.oneOf({"Edit", "Model"}));
       }},
      {"add an item", 3, [this] { addAnItem(); }},
      {"tree, joints, parameters", 8, panel({"Model", "Joints", "Parameters"})},
      {"settings", 5, panel({"Solver", "Visualization"})},
      {"results", 5, panel({"Plots", "Plots", "Analysis", "Peak Loads", "Free Body", "Accuracy"})},
      {"plot", 3, [this] { useMenu("Results"); }},
      {"undo", 4, command({"undo"}, 4)},
      {"redo", 2, command({"redo"}, 4)},
      {"undo and redo everything", 2, [this] { add({"rewind"}); }},
      {"run or pause", 7, command({"run"})},
      {"step, reset, statics, modes", 4, command({"step", "reset", "statics", "modes"})},
      {"scrub", 6, [this] { scrub(); }},
      {"move the camera", 3, [this] { moveCamera(); }},
      {"resize", 2, resize},
      {"dock", 5, [this] { moveDock(); }},
      {"reset the layout", 1, command({"resetLayout"})},
      {"open an example", 2, [this] { useMenu("Examples"); }},
      {"open a file", 1, openFile},
      {"save", 1, command({"save", "saveAs"})},
      {"export", 2, command({"screenshot", "exportPicture", "exportVideo", "exportCsv"})},
      {"study", 2, [this] { study(); }},
      {"close a dialog", 3, [this] { add({"dismiss"}); }},
      {"console", 1, typePython},
      {"any command", 6, [this] { useMenu({}); }},
      {"any control", 6, [this] { workAControl(nullptr); }},
      {"any key", 5, [this] { pressAnyKey(); }},
  };
}

QString Monkey::begin(unsigned seed, int number) {
  dice_.seed(seed, number);
  if (frontWindow() != nullptr) {
    answer();
    return "answer a dialog or a menu";
  }
  int total = 0;
  for (const Kind& kind : kinds_) {
    total += kind.weight;
  }
  int rest = dice_.between(1, total);
  const Kind& kind =
      *std::ranges::find_if(kinds_, [&](const Kind& each) { return (rest -= each.weight) <= 0; });
  kind.plan();
  return kind.name;
}

std::optional<Step> Monkey::nextStep() {
  while (steps_.empty() && !plans_.empty()) {
    const std::function<void()> plan = std::move(plans_.front());
    plans_.pop_front();
    plan();
  }
  if (steps_.empty()) {
    return std::nullopt;
  }
  const Step step = steps_.front();
  steps_.pop_front();
  return step;
}

// Any enabled entry below that menu of the bar, or below any.
void Monkey::useMenu(const QString& menu) {
  std::vector<MenuEntry> entries = menuEntries(*window_.menuBar());
  const QString chosen = menu.isEmpty() ? dice_.oneOf(entries).menus.front() : menu;
  std::erase_if(entries, [&](const MenuEntry& entry) {
    return !entry.isEnabled || entry.menus.front() != chosen;
  });
  if (!entries.empty()) {
    const MenuEntry entry = dice_.oneOf(entries);
    add({"command", (entry.menus + QStringList(entry.text)).join(" > ")});
  }
}

void Monkey::useTool() {
  if (dice_.oneIn(2)) {
    useMenu("Build");
  } else {
    add({"command", dice_.oneOf({"link", "pin", "JointRevolute", "motor", "move", "rotate"})});
  }
  for (int clicks = dice_.between(1, 4); clicks > 0; --clicks) {
    then([this] {
      const QPoint place = pointInView();
      addMouse("move", place, 0);
      dice_.oneIn(6) ? add({"type", anyWord() + "\\n"}) : click(place);
    });
  }
  if (!dice_.oneIn(4)) {
    then([this] { add({"command", "select"}); });
  }
}

void Monkey::moveCamera() {
  switch (dice_.between(0, 4)) {
    case 0: addMouse("wheel", pointInView(), dice_.between(-8, 8), anyModifier()); break;
    case 1: click(pointInView(), Qt::RightButton); break;
    case 2: add({"command", "fit"}); break;
    default:
      drag(pointInView(), pointIn(viewport_), dice_.oneIn(2) ? Qt::RightButton : Qt::MiddleButton);
  }
}

void Monkey::scrub() {
  const QWidget& scrubber = *window_.findChild<QWidget*>("scrubber");
  if (dice_.oneIn(3)) {
    add({"command", dice_.oneOf({"replay", "previousInstant", "live", "goOnFromHere"})});
  } else if (dice_.oneIn(5)) {
    fillAField(scrubber.parentWidget());
  } else {
    drag(pointIn(scrubber), pointIn(scrubber), Qt::LeftButton, anyModifier());
  }
}

void Monkey::moveDock() {
  const QList<QDockWidget*> docks = window_.findChildren<QDockWidget*>();
  if (dice_.oneIn(3)) {
    add({"dock", dice_.oneOf(docks)->objectName(),
         dice_.oneOf({"close", "float", "left", "right", "bottom", "tab"}),
         dice_.oneOf(docks)->objectName()});
    return;
  }
  std::vector<QPoint> grips;
  for (const QTabBar* bar : window_.findChildren<QTabBar*>()) {
    for (int tab = 0; bar->isVisible() && tab < bar->count(); ++tab) {
      grips.push_back(bar->mapToGlobal(bar->tabRect(tab).center()));
    }
  }
  for (const QDockWidget* dock : docks) {
    if (!dock->visibleRegion().isEmpty()) {  // Its title, and the splitter beside it.
      grips.insert(grips.end(),
                   {dock->mapToGlobal(QPoint(40, 8)), dock->mapToGlobal(QPoint(-2, 40))});
    }
  }
  if (!grips.empty()) {
    drag(dice_.oneOf(grips), pointIn(window_));
  }
}

void Monkey::usePanel(const QString& title) {
  add({"dock", title, "show"});
  const auto* dock = window_.findChild<QDockWidget*>(title);
  if (dice_.oneIn(2)) {
    then([this, dock] { addMouse("wheel", pointIn(*dock), dice_.between(-12, 6)); });
  }
  for (int uses = dice_.between(1, 3); uses > 0; --uses) {
    then([this, dock] { dice_.oneIn(2) ? fillAField(dock) : workAControl(dock); });
  }
}

void Monkey::addAnItem() {
  add({"command", "addItem"});
  for (int rows = dice_.between(0, 5); rows > 0; --rows) {
    add({"key", "PgDown"});
  }
  then([this] { workAControl(frontWindow()); });
  then([this] { add({"key", "Return"}); });
}

// The dialog is mostly closed again, since it would cover the view.
void Monkey::study() {
  const auto useDialog = [this](int times) {
    for (; times > 0; --times) {
      then([this] {
        const auto* dialog = window_.findChild<QWidget*>("studyDialog");
        dice_.oneIn(4) ? fillAField(dialog) : workAControl(dialog);
      });
    }
  };
  const auto push = [this](const char* name) {
    then([this, name] {
      linger(window_);
      if (const auto* button = window_.findChild<QWidget*>(name)) {
        click(pointIn(*button));
      }
      linger(window_);
    });
  };
  add({"command", "parameterStudy"});
  useDialog(dice_.between(0, 2));
  push("runStudy");
  useDialog(dice_.between(2, 8));
  if (!dice_.oneIn(5)) {
    push("closeStudy");
  }
}

void Monkey::answer() {
  const QWidget& front = *frontWindow();
  if (front.inherits("QFileDialog") && !dice_.oneIn(8)) {
    answerFileDialog(front);
  } else if (isOffLimits(&front) || dice_.oneIn(8)) {
    add({"dismiss"});
  } else if (front.inherits("QProgressDialog")) {
    linger(front);
  } else if (front.windowType() == Qt::Popup) {
    chooseFromPopup(front);
  } else if (dice_.oneIn(4)) {
    add({"key", "Return"});
  } else {
    dice_.oneIn(3) ? fillAField(&front) : workAControl(&front);
  }
}

void Monkey::answerFileDialog(const QWidget& widget) {
  const auto& dialog = static_cast<const QFileDialog&>(widget);
  if (dialog.acceptMode() == QFileDialog::AcceptSave) {
    add({"choose", dice_.oneOf({"first", "second", "thïrd one"})});
  } else if (dialog.fileMode() == QFileDialog::Directory) {
    add({"choose", "."});
  } else {
    const QStringList patterns =
        dialog.nameFilters().value(0).section('(', -1).split(QRegularExpression("[ )]"));
    const QStringList fitting = scratchFiles(patterns);
    add({"choose", dice_.oneOf(fitting.isEmpty() || dice_.oneIn(8) ? scratchFiles() : fitting)});
  }
}

}  // namespace pivotry::monkey
