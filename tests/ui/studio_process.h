#pragma once

#include <QProcess>
#include <QStringList>
#include <functional>

namespace pivotry::test {

/// The real program in a process of its own, which real keys work. It has the same user as the
/// test, and is killed at the end of the scope. Every wait throws if it is in vain.
class StudioProcess {
 public:
  /// Its file dialogs open in `workingFolder`.
  explicit StudioProcess(const QStringList& arguments = {}, const QString& workingFolder = {});
  ~StudioProcess();

  /// Waits for its window or dialog with this title, and gives that the keyboard.
  void focus(const QString& title) const;

  /// Runs a command of the focused window through the command search.
  static void command(const QString& words);

  /// With SIGKILL.
  void kill();

  /// Returns whether it ended by itself, and in good order.
  bool waitForEnd();

  static void waitUntil(const std::function<bool()>& isMet);

 private:
  QProcess process_;
};

}  // namespace pivotry::test
