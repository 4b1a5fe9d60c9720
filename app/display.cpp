#include "app/display.h"

#include <QApplication>

#include <fmt/core.h>

#include "ui/shell/preferences.h"
#include "ui/theme.h"

namespace pivotry {
namespace {

std::function<void()> failureHandler;
std::string startupMessages;

// Qt would abort if the display cannot be opened, after advice to install it anew.
void catchFatal(QtMsgType type, const QMessageLogContext& /*context*/, const QString& text) {
  if (type == QtFatalMsg) {
    fmt::print(stderr, "{}", startupMessages.substr(0, startupMessages.find('\n') + 1));
    failureHandler();
  }
  startupMessages += text.toStdString() + "\n";
}

}  // namespace

bool hasDisplay() {
  return !qEnvironmentVariableIsEmpty("DISPLAY") ||
         !qEnvironmentVariableIsEmpty("WAYLAND_DISPLAY") ||
         !qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM");
}

bool hasScreen() {
  const QByteArray platform = qgetenv("QT_QPA_PLATFORM");
  return hasDisplay() && !platform.startsWith("offscreen") && !platform.startsWith("minimal");
}

std::unique_ptr<QApplication> startQt(std::function<void()> onFailure) {
  static int argumentCount = 1;
  static std::string name = "pivotry";
  static std::array<char*, 2> arguments = {name.data(), nullptr};
  failureHandler = std::move(onFailure);
  const QtMessageHandler usualHandler = qInstallMessageHandler(catchFatal);
  auto application = std::make_unique<QApplication>(argumentCount, arguments.data());
  qInstallMessageHandler(usualHandler);
  fmt::print(stderr, "{}", startupMessages);
  nameApplication();
  applyTheme(*application);
  return application;
}

}  // namespace pivotry
