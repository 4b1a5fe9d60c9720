#include "ui/script_driver.h"

#include <QLabel>
#include <QListWidget>
#include <QPlainTextEdit>
#include <QTest>

#include "engine/io/files.h"
#include "ui/plain_text.h"

namespace pivotry::test {
namespace {

const char* const springScript = R"(import math
import exudyn as exu
from exudyn.utilities import *

SC = exu.SystemContainer()
mbs = SC.AddSystem()
ground = mbs.CreateGround()
ball = mbs.CreateMassPoint(name="ball", physicsMass=1)
mbs.CreateCartesianSpringDamper(bodyNumbers=[ground, ball], stiffness=[100, 100, 100])
settings = exu.SimulationSettings()
settings.solutionSettings.writeSolutionToFile = False
)";

}  // namespace

void ScriptedWindow::TearDown() {
  waitUntil([this] {
    window.scripts().interrupt();
    return !window.scripts().isBusy() && interpreter->functionCall() == 0;
  });
}

void ScriptedWindow::startScript(const std::string& rest) {
  writeFile(folder / "spring.py", springScript + rest + "\n");
  window.files().open(toQt(folder / "spring.py"));
}

void ScriptedWindow::runScript(const std::string& rest) {
  startScript(rest);
  waitForPython();
}

void ScriptedWindow::type(const QString& source) {
  press(Qt::Key_F12);
  auto& input = find<QPlainTextEdit>("consoleInput");
  QTest::keyClicks(&input, source);
  press(Qt::Key_Return);
}

std::string ScriptedWindow::command(const QString& source) {
  type(source);
  waitForPython();
  const std::string text = consoleText();
  const std::size_t end = text.find('\n', text.rfind(">>> " + source.toStdString()));
  return end == std::string::npos ? "" : text.substr(end + 1);
}

void ScriptedWindow::waitForPython() {
  waitUntil([this] { return !window.scripts().isBusy(); });
}

void ScriptedWindow::waitFor(Activity activity) {
  waitUntil([&] { return window.scripts().activity() == activity || !window.scripts().isBusy(); });
  if (window.scripts().activity() != activity) {
    throw std::runtime_error("Python has ended too soon:\n" + consoleText());
  }
}

void ScriptedWindow::waitForBanner(const QString& text) {
  const auto* label = window.findChild<QWidget*>("scriptBanner")->findChild<QLabel*>();
  waitUntil([&] { return label->isVisible() && label->text() == text; });
}

std::string ScriptedWindow::consoleText() {
  return window.findChild<QPlainTextEdit*>("consoleOutput")->toPlainText().toStdString();
}

std::string ScriptedWindow::messagesText() {
  const auto& list = *window.findChild<QListWidget*>("messages");
  std::string text;
  for (int row = 0; row < list.count(); ++row) {
    text += list.item(row)->text().toStdString() + "\n";
  }
  return text;
}

}  // namespace pivotry::test
