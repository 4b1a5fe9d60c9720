#include "ui/shell/recent_files.h"

#include <QDir>
#include <QMenu>
#include <QSettings>

#include "ui/commands/commands.h"
#include "ui/commands/file_commands.h"
#include "ui/document.h"
#include "ui/plain_text.h"
#include "ui/shell/dialogs.h"

namespace pivotry {
namespace {

constexpr int mostFiles = 10;
const char* const settingsKey = "files/recent";

QStringList without(QStringList paths, const QString& path) {
  paths.removeAll(path);
  return paths;
}

}  // namespace

RecentFiles::RecentFiles(QWidget& window, Document& document, FileCommands& files)
    : window_(window), files_(files) {
  for (const auto signal : {&Document::replaced, &Document::saved}) {
    connect(&document, signal, this, [this, &document] { remember(document.path()); });
  }
}

QStringList RecentFiles::paths() {
  return QSettings().value(settingsKey).toStringList();
}

void RecentFiles::addTo(QMenu& menu) {
  QMenu* list = menu.addMenu(tr("Open Recent"));
  connect(&menu, &QMenu::aboutToShow, this, [this, list] {
    list->clear();
    for (const QString& path : paths()) {
      const QString text =
          QString("%1  —  %2").arg(QFileInfo(path).fileName(), shortFolderOf(path));
      addCommand(*list, "openRecent", asCaption(text), {}, [this, path] { open(path); });
    }
    list->setEnabled(!list->isEmpty());
    if (!list->isEmpty()) {
      list->addSeparator();
      addCommand(*list, "clearRecent", tr("Clear the List"), {}, [this] { store({}); });
    }
  });
}

void RecentFiles::open(const QString& path) {
  if (QFileInfo::exists(path)) {
    if (files_.mayOpenAnother()) {
      files_.open(path);
    }
    return;
  }
  const QString question = tr("%1 is no longer in %2. It may have been moved, renamed or deleted, "
                              "or its drive may not be connected.")
                               .arg(QFileInfo(path).fileName(), shortFolderOf(path));
  if (confirm(window_, question, tr("Remove from the List"), tr("Keep in the List"))) {
    store(without(paths(), path));
  }
}

void RecentFiles::remember(const QString& path) {
  if (path.isEmpty()) {
    return;
  }
  const QString whole = QDir::cleanPath(QFileInfo(path).absoluteFilePath());
  if (paths().value(0) != whole) {
    store((QStringList(whole) + without(paths(), whole)).mid(0, mostFiles));
  }
}

void RecentFiles::store(const QStringList& paths) {
  QSettings().setValue(settingsKey, paths);
  Q_EMIT changed();
}

QString shortFolderOf(const QString& path) {
  const QString folder = QFileInfo(path).path();
  const QString home = QDir::homePath();
  return (folder + '/').startsWith(home + '/') ? '~' + folder.mid(home.size()) : folder;
}

}  // namespace pivotry
