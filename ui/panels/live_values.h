#pragma once

#include <QLabel>
#include <QTimer>
#include <map>

#include "engine/model/value.h"
#include "ui/forms/refresher.h"

namespace pivotry {

class Document;

/// The outputs of one item now or, for no item, of the whole model. It hides itself if there are
/// none.
class LiveValues : public QLabel {
 public:
  LiveValues(Document& document, ItemId item);

  // Laying its table out is slow, and Qt's own guesses would do that many times over.
  QSize sizeHint() const override { return {0, 0}; }
  QSize minimumSizeHint() const override { return {0, 0}; }
  int heightForWidth(int width) const override;

 protected:
  void mousePressEvent(QMouseEvent* event) override;

 private:
  void refresh();

  Document& document_;
  ItemId item_;
  mutable std::map<int, int> heightsByWidth_;
  QTimer pause_;
  Refresher refresher_;
};

}  // namespace pivotry
