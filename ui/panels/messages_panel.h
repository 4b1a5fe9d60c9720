#pragma once

#include <QListWidget>
#include <cstdint>

#include "engine/core/diagnostic.h"

namespace pivotry {

class Document;

/// Notes, warnings and errors about the open model. Clicking one selects its item.
class MessagesPanel : public QListWidget {
 public:
  explicit MessagesPanel(Document& document);

 protected:
  void paintEvent(QPaintEvent* event) override;

 private:
  void add(const Diagnostic& message, std::uint64_t modelRevision);
};

}  // namespace pivotry
