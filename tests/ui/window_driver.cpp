#include "ui/window_driver.h"

#include <QApplication>
#include <QDockWidget>
#include <QFileDialog>
#include <QLineEdit>
#include <QSettings>
#include <QStatusBar>
#include <QTabBar>
#include <QTest>
#include <QTreeWidget>

#include "app/python/python_worker.h"
#include "engine/system/compile.h"
#include "support/checks.h"
#include "ui/examples.h"
#include "ui/shell/preferences.h"
#include "ui/theme.h"

namespace pivotry::test {

Window::Window() {
  document.replace(compile(loadExample(firstExample)), "Loads", {});
  window.show();
  waitUntil([this] { return viewport.frame() != nullptr && document.snapshot() != nullptr; });
}

void Window::waitUntil(const std::function<bool()>& isMet, std::source_location caller) {
  if (!QTest::qWaitFor(isMet, 60000)) {
    throw std::runtime_error(std::string("the window never got there, at ") + caller.file_name() +
                             ":" + std::to_string(caller.line()));
  }
}

// An export's file appears before its progress is taken down, which would swallow the key. And
// there is no window manager to give the focus back after a dialog.
void Window::press(Qt::Key key, Qt::KeyboardModifiers modifiers) {
  waitUntil([] {
    const QWidget* dialog = QApplication::activeModalWidget();
    return dialog == nullptr || !dialog->inherits("QProgressDialog");
  });
  window.activateWindow();
  waitUntil([this] { return window.isActiveWindow(); });
  QTest::keyClick(window.windowHandle(), key, modifiers);
}

void Window::click(QWidget& widget, QPoint position) {
  QTest::mouseClick(&widget, Qt::LeftButton, {}, position);
  QTest::qWait(1);
}

void Window::selectInTree(const QString& name) {
  auto& tree = find<QTreeWidget>();
  const QTreeWidgetItem* row = tree.findItems(name, Qt::MatchRecursive).at(0);
  tree.scrollToItem(row);
  click(*tree.viewport(), tree.visualItemRect(row).center());
}

void Window::openTab(const QString& title) {
  for (QTabBar* tabs : window.findChildren<QTabBar*>()) {
    for (int tab = 0; tabs->isVisible() && tab < tabs->count(); ++tab) {
      if (tabs->tabText(tab) == title) {
        click(*tabs, tabs->tabRect(tab).center());
      }
    }
  }
}

void Window::enter(const QString& parameter, int component, const QString& text) {
  QLineEdit* field = find<QWidget>(parameter).findChildren<QLineEdit*>().at(component);
  click(*field);
  press(Qt::Key_A, Qt::ControlModifier);
  press(Qt::Key_Backspace);
  QTest::keyClicks(field, text);
  press(Qt::Key_Return);
}

void Window::onNextDialog(const std::function<void(QWidget&)>& answer) {
  QTimer::singleShot(20, [answer] {
    QWidget* dialog = QApplication::activeModalWidget();
    if (dialog != nullptr && !dialog->inherits("QProgressDialog")) {
      answer(*dialog);
    } else {
      onNextDialog(answer);
    }
  });
}

void Window::answerFileDialog(const QString& path) {
  onNextDialog([path](QWidget& dialog) {
    auto* name = dialog.findChild<QLineEdit*>("fileNameEdit");
    dialog.findChild<QTreeView*>("treeView")->clearSelection();  // It would count before the name.
    name->setText(path);
    QTest::keyClick(name, Qt::Key_Return);
  });
}

void Window::waitForMotion() {
  const double before = std::max(viewport.frame()->time, document.snapshot()->time);
  waitUntil([&] { return viewport.frame()->time > before + 0.05; });
}

void Window::picture(const QString& name, QWidget* dialog) {
  if (const QString pictures = qEnvironmentVariable("PIVOTRY_PICTURES"); !pictures.isEmpty()) {
    window.statusBar()->clearMessage();  // It may name a temporary file.
    QTest::qWait(700);                   // For the frame at its best.
    (dialog != nullptr ? dialog : &window)->grab().save(pictures + "/" + name + ".png");
  }
}

namespace {

/// Gives each test a user who has never started the program, and keeps it away from the real one.
class FreshUser : public testing::EmptyTestEventListener {
 public:
  FreshUser() {
    qputenv("XDG_CONFIG_HOME", (home_ / "config").c_str());
    qputenv("XDG_STATE_HOME", (home_ / "state").c_str());
  }

  void OnTestStart(const testing::TestInfo& /*test*/) override {
    chooseTheme(Theme::Light);
    QSettings settings;
    settings.clear();
    settings.sync();
    std::filesystem::remove_all(home_ / "state");
    Window::interpreter->link().requests.takeAll();  // A closed window has told Python to stop.
  }

 private:
  ScratchFolder home_;
};

}  // namespace
}  // namespace pivotry::test

int main(int argc, char** argv) {
  testing::InitGoogleTest(&argc, argv);
  testing::UnitTest::GetInstance()->listeners().Append(new pivotry::test::FreshUser);
  pivotry::embedded::PythonWorker python;
  pivotry::test::Window::interpreter = &python;
  QApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
  QApplication application(argc, argv);
  pivotry::nameApplication();
  pivotry::applyTheme(application);
  return RUN_ALL_TESTS();
}
