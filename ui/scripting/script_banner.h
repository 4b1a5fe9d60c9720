#pragma once

#include <QFrame>
#include <QTimer>

class QLabel;
class QPushButton;

namespace pivotry {

class Document;
class ScriptSession;

/// Says what a script is doing, and lets the user move it on. It floats over the foot of `view`, so
/// its coming and going does not resize the picture.
class ScriptBanner : public QFrame {
 public:
  ScriptBanner(Document& document, ScriptSession& session, QWidget& view);

 protected:
  bool eventFilter(QObject* watched, QEvent* event) override;

 private:
  void refresh();
  void place();

  Document& document_;
  ScriptSession& session_;
  QLabel* text_;
  QPushButton* proceed_;
  QTimer pause_;  // Short solves in a row do not make it flicker.
};

}  // namespace pivotry
