#include "ui/scripting/script_session.h"

#include <QFileInfo>

#include "engine/model/merge_edits.h"
#include "engine/system/compile.h"
#include "ui/document.h"
#include "ui/plain_text.h"

namespace pivotry {
namespace {

constexpr int millisecondsBetweenLooks = 250;
constexpr int looksUntilStuck = 5;

QString undoLabelOf(const QString& source) {
  constexpr int longest = 36;
  const QString line = source.simplified();
  return "“" + (line.size() > longest ? line.left(longest - 1) + "…" : line) + "”";
}

}  // namespace

ScriptSession::ScriptSession(Document& document, Interpreter& interpreter)
    : document_(document),
      interpreter_(interpreter),
      waker_([this] { hearFromInterpreter(); }),
      subscription_(interpreter.link().onEvent([this] { waker_.wake(); })) {
  connect(&document, &Document::replaced, this, [this] { isBaseReplaced_ = true; });
  callWatch_.callOnTimeout(this, [this] { watchFunctionCall(); });
  callWatch_.start(millisecondsBetweenLooks);
}

void ScriptSession::runScript(ScriptJob job) {
  const QString path = toQt(job.path);
  interrupt();  // What it works on is about to go.
  document_.lend(path);
  whenFree([this, path, job = std::move(job)] {
    Q_EMIT scriptStarted(QFileInfo(path).fileName());
    start(job, [this](const JobResult& result) {
      document_.takeBack(result.system);
      for (const Diagnostic& message : result.messages) {
        document_.report(message);
      }
    });
  });
}

void ScriptSession::attachTo(const QString& path) {
  document_.lend(path);
  setActivity(Activity::Running);
}

void ScriptSession::runCommand(const QString& source) {
  whenFree([this, source] {
    Q_EMIT commandStarted(source);
    const SnapshotPointer& snapshot = document_.snapshot();
    const bool isCurrent = snapshot && document_.isCurrent(*snapshot);
    start(CommandJob{source.toStdString(), document_.model(), isCurrent ? snapshot : nullptr},
          [this, source](const JobResult& result) {
            printErrors(result.messages);
            const bool hasChanged = result.system && adopt(undoLabelOf(source), result);
            // A solve changes the solver's settings. Its last instant stays on show.
            if (hasChanged && shown_ &&
                scopeOfChange(base_, document_.model()) != EditScope::Topology) {
              document_.show(shown_);
            }
          });
  });
}

void ScriptSession::loadCode() {
  whenFree([this, trusted = document_.model().code()] {
    if (document_.model().code() != trusted) {  // Another model has been opened meanwhile.
      return;
    }
    const auto finish = [this](const JobResult& result) {
      if (result.system && !isBaseReplaced_ && !document_.isModified()) {
        document_.replace(result.system, document_.title(), document_.path());
      } else if (result.system) {
        adopt(tr("trust the code"), result);
      }
      for (const Diagnostic& message : result.messages) {
        document_.report(message);
      }
    };
    start(LoadCodeJob{document_.model(), document_.path().toStdString()}, finish);
  });
}

void ScriptSession::complete(const QString& start) {
  if (isBusy()) {
    return;
  }
  this->start(CompletionJob{start.toStdString()}, [this, start](const JobResult& result) {
    QStringList names;
    for (const std::string& name : result.completions) {
      names.append(toQt(name));
    }
    Q_EMIT completed(start, names);
  });
}

void ScriptSession::interrupt() {
  if (!document_.isLent()) {  // Otherwise the first of them may be the script that it is lent to.
    waiting_.clear();
  }
  interpreter_.interrupt();
}

void ScriptSession::request(ScriptRequest request) {
  if (request == ScriptRequest::Close || (isBusy() && activity_ != Activity::Running)) {
    interpreter_.link().requests.push(request);
  }
}

bool ScriptSession::isFunctionStuck() const {
  return looksAtCall_ >= looksUntilStuck;
}

bool ScriptSession::drivesView() const {
  return document_.isLent() || (isBusy() && activity_ != Activity::Running);
}

void ScriptSession::whenFree(std::function<void()> begin) {
  if (isBusy()) {
    waiting_.push_back(std::move(begin));
  } else {
    begin();
  }
}

void ScriptSession::start(Job job, Finish finish) {
  finish_ = std::move(finish);
  base_ = document_.model();
  isBaseReplaced_ = false;
  shown_ = nullptr;
  setActivity(Activity::Running);
  interpreter_.submit(std::move(job));
}

void ScriptSession::setActivity(Activity activity) {
  if (std::exchange(activity_, activity) != activity) {
    Q_EMIT activityChanged();
  }
}

void ScriptSession::watchFunctionCall() {
  const bool wasStuck = isFunctionStuck();
  const std::uint64_t call = interpreter_.functionCall();
  const bool isSameCall = std::exchange(watchedCall_, call) == call && call != 0;
  looksAtCall_ = isSameCall ? looksAtCall_ + 1 : 0;
  if (isFunctionStuck() != wasStuck) {
    Q_EMIT activityChanged();
  }
}

void ScriptSession::hearFromInterpreter() {
  for (const ScriptEvent& event : interpreter_.link().takeEvents()) {
    std::visit([this](const auto& content) { take(content); }, event);
  }
  flushText();
}

// A flood of small pieces is printed as one.
void ScriptSession::take(const PrintedText& printed) {
  if (printed.isError != unprinted_.isError) {
    flushText();
  }
  unprinted_.text += printed.text;
  unprinted_.isError = printed.isError;
}

void ScriptSession::flushText() {
  if (!unprinted_.text.empty()) {
    Q_EMIT printed(toQt(std::exchange(unprinted_.text, {})), unprinted_.isError);
  }
}

void ScriptSession::take(const SystemPointer& system) {
  if (document_.isLent()) {
    document_.follow(system);
  }
}

void ScriptSession::take(const SnapshotPointer& snapshot) {
  if (document_.isLent() || !isBaseReplaced_) {
    shown_ = snapshot;
    document_.show(snapshot);
  }
}

void ScriptSession::take(const ReplayRequest& request) {
  if (document_.isLent() || !isBaseReplaced_) {
    document_.timeline().replay(request.instants, request.period, request.playsAtOnce);
  }
}

void ScriptSession::take(const PictureRequest& request) {
  Q_EMIT pictureRequested(shown_ ? shown_ : document_.snapshot(), toQt(request.path));
}

void ScriptSession::take(const JobResult& result) {
  flushText();
  std::exchange(finish_, nullptr)(result);
  base_ = {};
  shown_ = nullptr;
  setActivity(Activity::Idle);
  while (!waiting_.empty() && !isBusy()) {
    const std::function<void()> begin = std::move(waiting_.front());
    waiting_.pop_front();
    begin();
  }
}

// What the user has edited in the window meanwhile comes first.
bool ScriptSession::adopt(const QString& label, const JobResult& result) {
  const bool wasEdited = scopeOfChange(base_, document_.model()) != EditScope::None;
  if (!wasEdited && !isBaseReplaced_) {
    document_.push(label, result.system, result.isOtherModel);
    return true;
  }
  const std::optional<Model> merged =
      isBaseReplaced_ || result.isOtherModel
          ? std::nullopt
          : mergeEdits(base_, document_.model(), result.system->model);
  try {
    if (!merged) {
      throw InputError(
          "the model was changed in the window meanwhile, so this has changed nothing. Try again.");
    }
    document_.push(label, compile(*merged, result.system.get()), false);
    return true;
  } catch (const InputError& error) {
    printErrors(error.diagnostics());
    return false;
  }
}

void ScriptSession::printErrors(const std::vector<Diagnostic>& errors) {
  for (const Diagnostic& error : errors) {
    Q_EMIT printed(asSentence(describe(error)) + "\n", true);
  }
}

}  // namespace pivotry
