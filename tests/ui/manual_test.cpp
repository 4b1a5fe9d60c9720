// What the manual says of the window's menus and keys. tests/manual/test_manual.py has the rest.

#include <QMenu>
#include <QMenuBar>
#include <QRegularExpression>
#include <QSet>

#include "support/checks.h"
#include "ui/plain_text.h"
#include "ui/shell/menu_entries.h"
#include "ui/window_driver.h"

namespace pivotry::test {
namespace {

class Manual : public Window {
 protected:
  /// What the first group of `pattern` matches, in the README and all pages.
  static QStringList findAll(const QString& pattern) {
    std::string text = textOf(sourcePath("README.md"));
    for (const auto& entry : std::filesystem::directory_iterator(sourcePath("docs"))) {
      if (entry.path().extension() == ".md") {
        text += textOf(entry.path());
      }
    }
    QStringList found;
    for (const auto& match : QRegularExpression(pattern).globalMatch(toQt(text).simplified())) {
      found.append(match.captured(1));
    }
    return found;
  }

  bool hasCommand(const QString& path) const {
    QList<QAction*> offered = window.menuBar()->actions();
    for (const QString& step : path.split(" > ")) {
      const auto found = std::ranges::find(
          offered, step, [](QAction* action) { return action->text().remove('&').remove("…"); });
      if (found == offered.end()) {
        return false;
      }
      const QMenu* submenu = (*found)->menu();
      offered = submenu != nullptr ? submenu->actions() : QList<QAction*>();
    }
    return true;
  }
};

TEST_F(Manual, ItsCommandsAreInTheMenus) {
  const QStringList paths = findAll(R"(\*\*(\w+ > [^*]+)\*\*)");
  EXPECT_GT(paths.size(), 20);
  for (const QString& path : paths) {
    EXPECT_TRUE(hasCommand(path)) << path.toStdString();
  }
}

TEST_F(Manual, ItsShortcutsAreThoseOfCommands) {
  QSet<QKeySequence> bound;
  for (const MenuEntry& entry : menuEntries(*window.menuBar())) {
    for (const QKeySequence& shortcut : entry.action->shortcuts()) {
      bound.insert(shortcut);
    }
  }
  // Enter belongs to the field that has the keyboard, and the words in lower case to the mouse.
  const QStringList named = findAll(R"(\b((?:(?:Ctrl|Shift|Alt)\+)++(?!Enter)[A-Z]\w*|F\d\d?\b))");
  EXPECT_GT(named.size(), 20);
  for (const QString& keys : named) {
    EXPECT_TRUE(bound.contains(QKeySequence(keys))) << keys.toStdString();
  }
}

TEST_F(Manual, TheFirstExampleRunsBesideTheStartPage) {
  window.showStartPage();
  document.solver().run();
  waitForMotion();
  EXPECT_TRUE(find<QWidget>("startNew").isEnabled());
  picture("studio");
}

}  // namespace
}  // namespace pivotry::test
