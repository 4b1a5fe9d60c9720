#pragma once

#include <QString>
#include <string>

#include "support/checks.h"
#include "ui/window_driver.h"

namespace pivotry::test {

/// The window, and a user's ways to work its Python.
class ScriptedWindow : public Window {
 protected:
  /// Python is left idle for the next test.
  void TearDown() override;

  /// Opens a script that has the system `mbs`, with the unit mass `ball` on 100 N/m to the ground,
  /// and `settings` for a solve. It goes on with `rest`.
  void startScript(const std::string& rest);

  /// The same, and waits until it has left its model.
  void runScript(const std::string& rest);

  /// Types this into the console, and presses Enter.
  void type(const QString& source);

  /// The same, and waits for the end. Returns what was printed.
  std::string command(const QString& source);

  void waitForPython();
  void waitFor(Activity activity);

  /// Waits until the banner says this.
  void waitForBanner(const QString& text);

  std::string consoleText();
  std::string messagesText();

  ScratchFolder folder;
};

}  // namespace pivotry::test
