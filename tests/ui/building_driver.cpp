#include "ui/building_driver.h"

#include <QAction>
#include <QFileDialog>
#include <QLabel>
#include <QLineEdit>
#include <QScrollArea>
#include <QTabBar>
#include <QTest>
#include <QToolBar>

#include "engine/core/text.h"
#include "ui/plain_text.h"

namespace pivotry::test {

Building::Building() {
  activate(window);
  real::moveTo(real::centreOf(viewport));
  real::key("ctrl+n");
  waitUntil([this] { return document.title() == "Untitled"; });
  settle();
}

void Building::activate(QWidget& widget) {
  widget.activateWindow();
  waitUntil([&] { return widget.isActiveWindow(); });
}

const Snapshot& Building::settle() {
  waitUntil([this] { return document.isCurrent(*document.snapshot()); });
  return *document.snapshot();
}

QPoint Building::onScreen(const Vec3& p_W) const {
  return viewport.mapToGlobal(toQt(viewport.projection().pixelOf(p_W).value()).toPoint());
}

void Building::hoverAt(const Vec3& p_W) {
  settle();
  real::moveTo(onScreen(p_W));
}

void Building::clickAt(const Vec3& p_W) {
  settle();
  real::click(onScreen(p_W));
  settle();
}

void Building::dragAlong(const std::vector<Vec3>& path_W) {
  hoverAt(path_W.front());
  real::buttonDown();
  for (const Vec3& p_W : path_W) {
    hoverAt(p_W);
  }
  real::buttonUp();
  settle();
}

void Building::clickOn(const QWidget& widget) {
  real::click(real::centreOf(widget));
  settle();
}

void Building::clickTab(const QString& title) {
  for (QTabBar* tabs : window.findChildren<QTabBar*>()) {
    for (int tab = 0; tabs->isVisible() && tab < tabs->count(); ++tab) {
      if (tabs->tabText(tab) == title) {
        real::click(tabs->mapToGlobal(tabs->tabRect(tab).center()));
      }
    }
  }
}

void Building::takeTool(const QString& name) {
  clickOn(*find<QToolBar>("toolStrip").widgetForAction(window.findChild<QAction*>(name)));
}

void Building::typeInto(QLineEdit& field, const QString& text) {
  clickOn(field);
  real::key("ctrl+a");
  real::enter(text);
  settle();
}

void Building::typeInto(const QString& parameter, const QString& text) {
  typeInto(find<QLineEdit>({}, &find<QWidget>(parameter)), text);
}

void Building::chooseFile(const QString& keys, const std::filesystem::path& path) {
  bool isAnswered = false;
  onNextDialog([&](QWidget& dialog) {
    // Qt selects each folder of a path as it is typed, and on a busy machine one can stay selected.
    dynamic_cast<QFileDialog&>(dialog).setDirectory(toQt(path.parent_path()));
    activate(dialog);
    real::key("ctrl+a");
    real::enter(toQt(path.filename()));
    isAnswered = true;
  });
  real::key(keys);
  waitUntil([&] { return isAnswered && document.path() == toQt(path); });
  activate(window);
}

void Building::drawLinks(const std::vector<Vec3>& points) {
  real::key("l");
  for (const Vec3& point : points) {
    clickAt(point);
  }
  real::key("q");
}

void Building::pin(const std::vector<Vec3>& points) {
  real::key("p");
  for (const Vec3& point : points) {
    clickAt(point);
  }
  real::key("q");
}

void Building::drawCrankRocker() {
  drawLinks({crankBearing, crankPin, rockerPin, rockerBearing});
  pin({crankBearing, rockerBearing});
}

std::string Building::hint() {
  const auto* label = window.findChild<QLabel*>("hint");
  return label->isVisible() ? label->text().toStdString() : "";
}

std::string Building::selectedNames() const {
  std::vector<std::string> names;
  for (const ItemId item : document.selected()) {
    names.push_back(document.model().at(item).name);
  }
  std::ranges::sort(names);
  return join(names, ", ");
}

}  // namespace pivotry::test
