#include "ui/shell/preferences.h"

#include <QCoreApplication>
#include <QDir>

namespace pivotry {

void nameApplication() {
  QCoreApplication::setOrganizationName("pivotry");
  QCoreApplication::setApplicationName("pivotry");
}

// QStandardPaths knows this folder only from Qt 6.7 on.
QString stateFolder() {
  const QString chosen = qEnvironmentVariable("XDG_STATE_HOME");
  return (chosen.startsWith('/') ? chosen : QDir::homePath() + "/.local/state") + "/pivotry";
}

}  // namespace pivotry
