#pragma once

#include <QObject>
#include <QStringList>

class QMenu;
class QWidget;

namespace pivotry {

class Document;
class FileCommands;

/// The files that were last opened or saved. All windows share the list, through the preferences.
class RecentFiles : public QObject {
  Q_OBJECT

 public:
  RecentFiles(QWidget& window, Document& document, FileCommands& files);

  /// The newest first.
  static QStringList paths();

  void addTo(QMenu& menu);

  /// If the file is gone, says so and offers to forget it.
  void open(const QString& path);

 Q_SIGNALS:
  void changed();

 private:
  void remember(const QString& path);
  void store(const QStringList& paths);

  QWidget& window_;
  FileCommands& files_;
};

/// The folder of a file, with ~ for the user's home.
QString shortFolderOf(const QString& path);

}  // namespace pivotry
