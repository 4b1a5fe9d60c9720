#pragma once

#include <QElapsedTimer>
#include <QFile>
#include <QString>
#include <chrono>
#include <map>
#include <memory>
#include <optional>

#include "monkey/step.h"
#include "monkey/watchdog.h"

namespace pivotry {
class Interpreter;
}

namespace pivotry::monkey {

struct Plan {
  unsigned seed = 1;
  std::chrono::duration<double> duration{};  ///< It ends after this, or so many actions.
  int actionCount = 0;
  std::optional<QStringList> replay;  ///< The lines of a log, to take in place of the seed's steps.
  std::chrono::seconds patience{};
  bool takesPictures = false;
};

/// Takes one step in each turn of whichever event loop runs, and logs it first. When the window is
/// closed, it opens another. A broken invariant ends the process.
class Session {
 public:
  Session(Plan plan, const QString& folder, Interpreter& interpreter);
  ~Session();

  void run();
  void printSummary() const;

 private:
  struct Studio;

  void askForTick();
  void tick();
  void advance();
  std::optional<Step> nextStep();
  bool isOver() const;
  void take(const Step& step);
  void savePicture(const QString& name) const;

  Plan plan_;
  QString folder_;
  Interpreter& interpreter_;
  QFile log_;
  Watchdog watchdog_;
  std::unique_ptr<Studio> studio_;
  int busyLevel_ = 0;  // That of the event loop whose step is under way.
  QElapsedTimer sinceStart_;
  QElapsedTimer sinceStep_;

  std::map<QString, int> counts_;
  int actionCount_ = 0;
  int stepCount_ = 0;
  int editCount_ = 0;
  int windowCount_ = 0;
  double longestStall_ = 0;
  int actionOfLongestStall_ = 0;
};

}  // namespace pivotry::monkey
