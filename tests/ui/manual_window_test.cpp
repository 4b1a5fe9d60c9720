#include <QAction>
#include <QDir>
#include <QLineEdit>
#include <QListWidget>
#include <QPushButton>
#include <QTest>
#include <QTextBlock>
#include <QTextBrowser>

#include "ui/window_driver.h"

namespace pivotry::test {
namespace {

class ManualWindow : public Window {
 protected:
  ManualWindow() { window.findChild<QAction*>("showManual")->trigger(); }

  template <class Widget>
  Widget& part() {
    return find<Widget>({}, &find<QWidget>("manual"));
  }

  QStringList shownPages() {
    QStringList pages;
    for (QListWidgetItem* row : part<QListWidget>().findItems("", Qt::MatchContains)) {
      if (!row->isHidden()) {
        pages.append(row->text());
      }
    }
    return pages;
  }
};

TEST_F(ManualWindow, ListsEveryPage) {
  QStringList listed;
  for (int row = 0; row < part<QListWidget>().count(); ++row) {
    part<QListWidget>().setCurrentRow(row);
    listed.append(part<QTextBrowser>().source().fileName());
  }
  listed.sort();
  const QDir docs(QCoreApplication::applicationDirPath() + "/manual/docs");
  EXPECT_EQ(listed.join(' ').toStdString(), docs.entryList({"*.md"}).join(' ').toStdString());
}

TEST_F(ManualWindow, FollowsALinkToItsHeadingAndGoesBack) {
  auto& page = part<QTextBrowser>();
  EXPECT_EQ(part<QListWidget>().currentItem()->text(), "Tutorial");

  Q_EMIT page.anchorClicked(QUrl("reference.md#masspoint"));
  EXPECT_EQ(part<QListWidget>().currentItem()->text(), "Reference");
  EXPECT_EQ(page.cursorForPosition({30, 8}).block().text().toStdString(), "MassPoint");

  part<QPushButton>().click();
  EXPECT_EQ(page.source().fileName(), "tutorial.md");
}

TEST_F(ManualWindow, SearchKeepsThePagesWithTheWords) {
  QTest::keyClicks(&part<QLineEdit>(), "find_package(");
  EXPECT_TRUE(shownPages().contains("Installing"));
  EXPECT_FALSE(shownPages().contains("Tutorial"));

  auto& contents = part<QListWidget>();
  contents.setCurrentItem(contents.findItems("Installing", Qt::MatchExactly).at(0));
  EXPECT_EQ(part<QTextBrowser>().textCursor().selectedText(), "find_package(");
}

}  // namespace
}  // namespace pivotry::test
