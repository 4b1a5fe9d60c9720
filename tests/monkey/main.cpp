// A seeded monkey works the real window. docs/stress.md says how to use it.

#include <QApplication>
#include <QCommandLineParser>
#include <QDir>

#include <fmt/core.h>

#include "app/python/python_worker.h"
#include "monkey/playground.h"
#include "monkey/session.h"
#include "ui/shell/preferences.h"
#include "ui/theme.h"

namespace pivotry::monkey {
namespace {

[[noreturn]] void refuseUsage(const QString& problem) {
  fmt::print(stderr,
             "monkey: {}\nusage: monkey [SEED [MINUTES]] [--actions N] [--replay LOG] "
             "[--patience SECONDS] [--pictures]\n",
             problem.toStdString());
  std::exit(2);
}

double numberIn(const QString& text) {
  bool isNumber = false;
  const double number = text.toDouble(&isNumber);
  const bool isInRange = number >= 0 && number <= 1e9;
  if (!isNumber || !isInRange) {
    refuseUsage("'" + text + "' is no number from 0 to 1e9.");
  }
  return number;
}

Plan readPlan(const QStringList& arguments) {
  QCommandLineParser parser;
  parser.addOptions(
      {{"actions", "", "N", "0"}, {"replay", "", "LOG"}, {"patience", "", "S", "20"}});
  parser.addOption(QCommandLineOption("pictures"));
  if (!parser.parse(arguments)) {
    refuseUsage(parser.errorText());
  }
  const QStringList words = parser.positionalArguments();
  Plan plan{.seed = static_cast<unsigned>(numberIn(words.value(0, "1"))),
            .duration = std::chrono::duration<double>(60 * numberIn(words.value(1, "10"))),
            .actionCount = static_cast<int>(numberIn(parser.value("actions"))),
            .patience = std::chrono::seconds(std::lround(numberIn(parser.value("patience")))),
            .takesPictures = parser.isSet("pictures")};
  if (parser.isSet("replay")) {
    QFile log(parser.value("replay"));
    if (!log.open(QFile::ReadOnly)) {
      refuseUsage("the log cannot be read: " + log.errorString());
    }
    plan.replay = QString::fromUtf8(log.readAll()).split('\n').filter("\t");
  }
  return plan;
}

// A drag leaves its window as a matter of course.
void printWarning(QtMsgType /*type*/, const QMessageLogContext& /*context*/, const QString& text) {
  if (!text.startsWith("Mouse event at")) {
    fmt::print(stderr, "Qt: {}\n", text.toStdString());
  }
}

}  // namespace
}  // namespace pivotry::monkey

int main(int argc, char** argv) {
  using namespace pivotry;
  const monkey::Plan plan = monkey::readPlan(QStringList(argv, argv + argc));
  const QString folder = monkey::enterPlayground();
  fmt::print(stderr, "If this fails, {}/steps.log can be replayed.\n", folder.toStdString());
  {
    embedded::PythonWorker python;
    QApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
    QApplication application(argc, argv);
    QApplication::setQuitOnLastWindowClosed(false);
    qInstallMessageHandler(monkey::printWarning);
    nameApplication();
    applyTheme(application);
    monkey::Session session(plan, folder, python);
    session.run();
    session.printSummary();
  }
  if (!plan.takesPictures) {
    QDir(folder).removeRecursively();
  }
}
