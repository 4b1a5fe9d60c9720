#pragma once

#include <QObject>
#include <QString>
#include <functional>
#include <optional>

#include "engine/core/geometry.h"
#include "engine/model/model.h"

class QWidget;

namespace pivotry {

class Document;
struct Deletion;

/// What the Edit menu does to the selection. Each is one step of undo.
class SelectionCommands : public QObject {
 public:
  /// The window owns it, and is the parent of its questions.
  SelectionCommands(QWidget& window, Document& document);

  void remove();
  void copy();
  void cut();
  void paste();
  void duplicate();
  void rename();

  /// Hides the selection if any of it is in sight, and otherwise shows it.
  void hideOrShow();
  bool isAnyInSight() const;
  void showAll();

 private:
  std::optional<QString> selectionAsText();
  void putOnClipboard(const QString& text, int stepsAside);
  Vec3 stepAside() const;
  bool addCopies(const QString& label, const std::function<Model()>& excerpt, int steps);
  bool removeAsking(const QString& label, const Model& kept);
  bool mayAlsoDelete(const std::vector<ItemId>& dependents, const Deletion& deletion) const;

  QWidget& window_;
  Document& document_;
  QString lastText_;
  int stepsAside_ = 1;  // So that repeated pastes do not lie in one place.
};

}  // namespace pivotry
