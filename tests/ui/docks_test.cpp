#include <QAction>
#include <QDockWidget>
#include <QTabBar>
#include <QTest>
#include <QToolButton>

#include "engine/system/compile.h"
#include "ui/building_driver.h"
#include "ui/examples.h"
#include "ui/plots/plots.h"

namespace pivotry::test {
namespace {

class Panels : public Building {
 protected:
  QDockWidget& dock(const QString& title) { return *window.findChild<QDockWidget*>(title); }

  QPoint tabOf(const QString& title) {
    for (const QTabBar* tabs : window.findChildren<QTabBar*>()) {
      for (int tab = 0; tabs->isVisible() && tab < tabs->count(); ++tab) {
        if (tabs->tabText(tab) == title) {
          return tabs->mapToGlobal(tabs->tabRect(tab).center());
        }
      }
    }
    throw std::runtime_error("there is no tab " + title.toStdString());
  }
};

TEST_F(Panels, AreDraggedOutByTheirTabsAndOntoOthers) {
  const QPoint inView = real::centreOf(viewport);
  const QPoint onInspector = real::centreOf(dock("Inspector"));
  real::drag(tabOf("Solver"), inView);
  EXPECT_TRUE(dock("Solver").isFloating());
  EXPECT_TRUE(dock("Solver").geometry().contains(inView));
  EXPECT_EQ(dock("Solver").titleBarWidget(), nullptr);
  EXPECT_FALSE(dock("Inspector").isFloating());

  real::drag(tabOf("Parameters"), onInspector);
  EXPECT_TRUE(window.tabifiedDockWidgets(&dock("Inspector")).contains(&dock("Parameters")));
  EXPECT_EQ(QWidget::mouseGrabber(), nullptr);
}

// The second is then the last of its group, and has a title bar where its tab was.
TEST_F(Panels, BothOfAGroupCanBeDraggedAwayAndPutBack) {
  const QPoint second = tabOf("Parameters");
  const QPoint bottom = real::centreOf(dock("Messages"));
  real::drag(tabOf("Joints"), bottom - QPoint(300, 80));
  real::drag(second, bottom - QPoint(270, -20));
  EXPECT_NE(window.dockWidgetArea(&dock("Parameters")), Qt::LeftDockWidgetArea);

  window.findChild<QAction*>("resetLayout")->trigger();
  EXPECT_EQ(window.tabifiedDockWidgets(&dock("Joints")), QList{&dock("Parameters")});
}

TEST_F(Panels, ADragEndsBeforeTheLayoutIsResetOrTheWindowCloses) {
  const auto interruptBy = [this](const char* command) {
    real::moveTo(tabOf("Parameters"));
    real::buttonDown();
    real::moveTo(real::centreOf(viewport));
    real::moveTo(real::centreOf(dock("Inspector")));
    EXPECT_EQ(QWidget::mouseGrabber(), &dock("Parameters"));
    window.findChild<QAction*>(command)->trigger();
    EXPECT_EQ(QWidget::mouseGrabber(), nullptr);
    real::buttonUp();
  };
  interruptBy("resetLayout");
  EXPECT_EQ(window.dockWidgetArea(&dock("Parameters")), Qt::LeftDockWidgetArea);
  interruptBy("quit");
}

TEST_F(Panels, StayLegibleInTheSmallestWindow) {
  window.showNormal();
  window.resize(1, 1);
  waitUntil([this] { return window.width() <= 960 && dock("Model").width() < 260; });
  EXPECT_GE(dock("Model").width(), dock("Model").fontMetrics().horizontalAdvance("x") * 20);
}

TEST_F(Panels, TheTableOfCurvesGivesWayWhereThePlotsAreLow) {
  window.findChild<Plots*>()->add({{}, outputsOfModel().front().name}, 0);
  QWidget& panel = *dock("Plots").widget();
  const QWidget& table = *panel.findChild<QWidget*>("curves");
  const auto& button = *panel.findChild<QToolButton*>("fitPlots");
  waitUntil([&] { return table.isVisible(); });

  panel.setFixedHeight(45);
  QTest::qWait(1);
  EXPECT_FALSE(table.isVisible());
  EXPECT_GE(button.height(), button.sizeHint().height());

  panel.setFixedHeight(200);
  EXPECT_TRUE(table.isVisible());
}

TEST_F(Panels, AreDrawnWithoutComplaintHoweverSmallTheyAre) {
  document.replace(compile(loadExample("cam")), "Cam", {});
  const ItemId cam = document.model().at("cam contact").id;
  window.findChild<Plots*>()->add({cam, "JointEffort"}, 0);
  document.select(cam);
  document.solver().run();
  waitUntil([this] { return document.timeline().time() > 0.1; });
  document.solver().pause();

  static QStringList complaints;
  const QtMessageHandler usualHandler = qInstallMessageHandler(
      [](QtMsgType, const QMessageLogContext&, const QString& text) { complaints.append(text); });
  for (QDockWidget* panel : window.findChildren<QDockWidget*>()) {
    panel->show();
    panel->raise();
    for (const QSize size : {QSize(300, 30), QSize(10, 200), QSize(1, 1)}) {
      panel->widget()->setFixedSize(size);
      QTest::qWait(60);  // Plots are drawn after a pause.
    }
    panel->widget()->setMaximumSize(QWIDGETSIZE_MAX, QWIDGETSIZE_MAX);
  }
  qInstallMessageHandler(usualHandler);
  EXPECT_EQ(std::exchange(complaints, {}).join('\n').toStdString(), "");
}

}  // namespace
}  // namespace pivotry::test
