#pragma once

#include <QObject>

#include "ui/shell/autosave_slot.h"

class QMenu;
class QWidget;

namespace pivotry {

class Autosave;
class Document;
class FileCommands;

/// The work that windows have left unsaved, and the user's two choices for each piece.
class Recovery : public QObject {
  Q_OBJECT

 public:
  Recovery(QWidget& window, Document& document, FileCommands& files, Autosave& autosave)
      : window_(window), document_(document), files_(files), autosave_(autosave) {}

  /// Adds a submenu, which shows while there is something to recover.
  void addTo(QMenu& menu);

  /// Opens the work in place of the model. It stays on disk until it is saved or discarded.
  void recover(const AbandonedWork& work);

  /// Asks first.
  void discard(const AbandonedWork& work);

 Q_SIGNALS:
  void changed();  ///< findAbandonedWork() has another answer.
  void recovered();

 private:
  std::shared_ptr<AutosaveSlot> claim(const AbandonedWork& work);
  void reportOn(const AbandonedWork& work);

  QWidget& window_;
  Document& document_;
  FileCommands& files_;
  Autosave& autosave_;
};

/// Such as "today at 14:05".
QString describeTime(const QDateTime& time);

}  // namespace pivotry
