#pragma once

#include <QLabel>
#include <QTimer>

#include "engine/model/value.h"
#include "ui/forms/refresher.h"

namespace pivotry {

class Document;

/// The outputs of one item now or, for no item, of the whole model. It hides itself if there are
/// none.
class LiveValues : public QLabel {
 public:
  LiveValues(Document& document, ItemId item);

 protected:
  void mousePressEvent(QMouseEvent* event) override;

 private:
  void refresh();

  Document& document_;
  ItemId item_;
  QTimer pause_;
  Refresher refresher_;
};

}  // namespace pivotry
