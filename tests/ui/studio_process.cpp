#include "ui/studio_process.h"

#include <QRegularExpression>
#include <QTest>
#include <stdexcept>

#include "ui/real_input.h"

namespace pivotry::test {
namespace {

// Empty if there is none.
QString windowOf(qint64 process, const QString& title) {
  QProcess search;
  search.start("xdotool", {"search", "--all", "--onlyvisible", "--pid", QString::number(process),
                           "--name", '^' + QRegularExpression::escape(title) + '$'});
  search.waitForFinished();
  return QString::fromUtf8(search.readLine()).trimmed();
}

}  // namespace

StudioProcess::StudioProcess(const QStringList& arguments, const QString& workingFolder) {
  process_.setWorkingDirectory(workingFolder);
  process_.setProcessChannelMode(QProcess::ForwardedChannels);
  process_.start(PIVOTRY_PROGRAM, arguments);
  if (!process_.waitForStarted()) {
    throw std::runtime_error(process_.errorString().toStdString());
  }
}

StudioProcess::~StudioProcess() {
  kill();
}

// There is no window manager to do it.
void StudioProcess::focus(const QString& title) const {
  QString window;
  const auto isOpen = [&] { return !(window = windowOf(process_.processId(), title)).isEmpty(); };
  if (!QTest::qWaitFor(isOpen, 60000)) {
    throw std::runtime_error("no window has the title '" + title.toStdString() + "'");
  }
  real::xdotool({"windowfocus", "--sync", window});
}

void StudioProcess::command(const QString& words) {
  real::key("ctrl+k");
  real::type(words);
  real::key("Return");
}

void StudioProcess::kill() {
  process_.kill();
  process_.waitForFinished();
}

bool StudioProcess::waitForEnd() {
  waitUntil([this] { return process_.state() == QProcess::NotRunning; });
  return process_.exitStatus() == QProcess::NormalExit && process_.exitCode() == 0;
}

void StudioProcess::waitUntil(const std::function<bool()>& isMet) {
  if (!QTest::qWaitFor(isMet, 60000)) {
    throw std::runtime_error("the program never got there");
  }
}

}  // namespace pivotry::test
