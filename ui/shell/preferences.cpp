#include "ui/shell/preferences.h"

#include <QDir>
#include <QGuiApplication>

namespace pivotry {

void nameApplication() {
  QCoreApplication::setOrganizationName("pivotry");
  QCoreApplication::setApplicationName("pivotry");
  QGuiApplication::setDesktopFileName("pivotry");  // Wayland finds the icon by this.
}

// QStandardPaths knows this folder only from Qt 6.7 on.
QString stateFolder() {
  const QString chosen = qEnvironmentVariable("XDG_STATE_HOME");
  return (chosen.startsWith('/') ? chosen : QDir::homePath() + "/.local/state") + "/pivotry";
}

}  // namespace pivotry
