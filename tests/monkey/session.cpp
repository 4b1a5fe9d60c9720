#include "monkey/session.h"

#include <QApplication>
#include <QScreen>
#include <QThread>
#include <QTimer>

#include <fmt/core.h>

#include "engine/core/scoped_value.h"
#include "engine/system/compile.h"
#include "monkey/hands.h"
#include "monkey/invariants.h"
#include "monkey/monkey.h"
#include "ui/document.h"
#include "ui/examples.h"
#include "ui/main_window.h"
#include "ui/scripting/interpreter.h"
#include "ui/workers.h"

namespace pivotry::monkey {
namespace {

constexpr int millisecondsBetweenSteps = 5;
constexpr int actionsBetweenPictures = 100;

}  // namespace

struct Session::Studio {
  Studio(Interpreter& interpreter, std::chrono::seconds patience)
      : invariants(document, patience), window(document, interpreter) {
    document.replace(compile(loadExample(firstExample)), exampleTitle(firstExample), {});
    document.solver().run();
    window.show();
    window.showStartPage();
  }

  Document document;
  Invariants invariants;
  MainWindow window;
  Monkey monkey{window, document};
  Hands hands{window};
  QEventLoop loop;
};

Session::Session(Plan plan, const QString& folder, Interpreter& interpreter)
    : plan_(std::move(plan)),
      folder_(folder),
      interpreter_(interpreter),
      log_(folder + "/steps.log"),
      watchdog_(plan_.patience) {
  log_.open(QFile::WriteOnly | QFile::Unbuffered);
}

Session::~Session() = default;

void Session::run() {
  sinceStart_.start();
  sinceStep_.start();
  while (!isOver()) {
    interpreter_.link().requests.takeAll();  // A closed window has told Python to stop.
    studio_ = std::make_unique<Studio>(interpreter_, plan_.patience);
    ++windowCount_;
    QObject::connect(&studio_->document, &Document::modelChanged, [this] { ++editCount_; });
    askForTick();
    studio_->loop.exec();
    studio_ = nullptr;
  }
  waitForWorkers();
}

void Session::askForTick() {
  QTimer::singleShot(millisecondsBetweenSteps, Qt::PreciseTimer, &studio_->loop,
                     [this] { tick(); });
}

// The next tick is asked for first, since a step that opens a dialog does not return until later
// ones have closed it. Qt's test functions handle events too, and those must start no step.
void Session::tick() {
  askForTick();
  const int level = QThread::currentThread()->loopLevel();
  if (level <= busyLevel_) {
    return;
  }
  const ScopedValue busy(busyLevel_, level);
  if (const double stall = watchdog_.pat().count(); stall > longestStall_) {
    longestStall_ = stall;
    actionOfLongestStall_ = actionCount_;
  }
  try {
    advance();
  } catch (const Broken& broken) {
    savePicture("failure");
    fmt::print(stderr, "In action {}: {}\n", actionCount_, broken.what());
    std::_Exit(EXIT_FAILURE);
  }
}

void Session::advance() {
  QWidget* front = frontWindow();
  if (busyLevel_ == 1 && !studio_->window.isVisible()) {
    studio_->loop.quit();
    return;
  }
  // There is no window manager to hand the keyboard on.
  if (QWidget* modal = QApplication::activeModalWidget(); !QApplication::activeWindow() || modal) {
    (modal != nullptr ? modal : &studio_->window)->activateWindow();
  }
  if (const std::optional<Step> step = nextStep()) {
    take(*step);
  } else if (isOver() && front != nullptr) {
    take({"dismiss"});
  } else if (isOver() && busyLevel_ == 1) {
    take({"rewind"});
    studio_->loop.quit();
  }
}

std::optional<Step> Session::nextStep() {
  if (plan_.replay) {
    const Step line = plan_.replay->value(0).split('\t');
    if (line.size() < 2 || sinceStep_.elapsed() < line.front().toInt()) {
      return std::nullopt;
    }
    plan_.replay->removeFirst();
    return line.mid(1);
  }
  std::optional<Step> step = studio_->monkey.nextStep();
  if (step || isOver()) {
    return step;
  }
  return Step{"action", studio_->monkey.begin(plan_.seed, actionCount_)};
}

bool Session::isOver() const {
  if (plan_.replay) {
    return plan_.replay->isEmpty();
  }
  return plan_.actionCount > 0 ? actionCount_ >= plan_.actionCount
                               : sinceStart_.hasExpired(std::llround(1e3 * plan_.duration.count()));
}

void Session::take(const Step& step) {
  log_.write(QString("%1\t%2\n").arg(sinceStep_.restart()).arg(step.join('\t')).toUtf8());
  ++stepCount_;
  if (step.front() == "action") {
    studio_->invariants.check();
    ++counts_[step.value(1)];
    if (++actionCount_ % actionsBetweenPictures == 0 && plan_.takesPictures) {
      savePicture(QString::number(actionCount_));
    }
  } else if (step.front() != "rewind") {
    studio_->hands.perform(step);
  } else if (frontWindow() == nullptr) {
    if (QWidget* field = QApplication::focusWidget()) {
      field->clearFocus();  // As the Undo command does, to enter what is being typed.
    }
    studio_->invariants.rewind();
  }
}

void Session::savePicture(const QString& name) const {
  studio_->window.screen()->grabWindow().save(folder_ + "/" + name + ".png");
}

void Session::printSummary() const {
  for (const auto& [kind, count] : counts_) {
    fmt::print("{:7}  {}\n", count, kind.toStdString());
  }
  fmt::print("{:7}  actions in {} s, with {} steps, {} changes of the model and {} windows.\n",
             actionCount_, sinceStart_.elapsed() / 1000, stepCount_, editCount_, windowCount_);
  fmt::print("The window was busy for at most {:.2f} s, in action {}.\n", longestStall_,
             actionOfLongestStall_);
}

}  // namespace pivotry::monkey
