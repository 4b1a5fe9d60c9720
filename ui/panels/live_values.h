#pragma once

#include <QLabel>
#include <QTimer>

#include "engine/model/value.h"

namespace pivotry {

class Document;

/// What the solver reports of one item now: a body's mass and motion, the effort of a joint, a
/// spring or a load, or a sensor's reading. It hides itself if there is nothing.
class LiveValues : public QLabel {
 public:
  LiveValues(Document& document, ItemId item);

 private:
  void refresh();

  Document& document_;
  ItemId item_;
  QTimer pause_;
};

}  // namespace pivotry
