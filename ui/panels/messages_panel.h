#pragma once

#include <QListWidget>

#include "engine/core/diagnostic.h"

namespace pivotry {

class Document;
class Model;
struct Snapshot;

/// Notes, warnings and errors about the open model. Clicking one selects its item.
class MessagesPanel : public QListWidget {
 public:
  explicit MessagesPanel(Document& document);

 protected:
  bool event(QEvent* event) override;
  void paintEvent(QPaintEvent* event) override;

 private:
  void add(const Diagnostic& message, const Model& model);
  void fadeOutdated(const Snapshot& snapshot);
  void copy() const;

  std::uint64_t fadedFor_ = 0;  // A revision of the model.
};

}  // namespace pivotry
