#include "ui/shell/preferences.h"

#include <QDir>
#include <QGuiApplication>
#include <QSettings>

namespace pivotry {

void nameApplication() {
  QCoreApplication::setOrganizationName("pivotry");
  QCoreApplication::setApplicationName("pivotry");
  QGuiApplication::setDesktopFileName("pivotry");  // Wayland finds the icon by this.
}

QString whyPreferencesAreNotKept() {
  const QSettings settings;
  if (settings.isWritable()) {
    return {};
  }
  return QObject::tr("Preferences are not kept: %1 cannot be written. Check its permissions.")
      .arg(settings.fileName());
}

// QStandardPaths knows this folder only from Qt 6.7 on.
QString stateFolder() {
  const QString chosen = qEnvironmentVariable("XDG_STATE_HOME");
  return (chosen.startsWith('/') ? chosen : QDir::homePath() + "/.local/state") + "/pivotry";
}

}  // namespace pivotry
