#include "ui/plain_text.h"

#include <QLabel>
#include <QProxyStyle>
#include <QTextDocument>

namespace pivotry {
namespace {

class PlainTextStyle : public QProxyStyle {
 public:
  PlainTextStyle() : QProxyStyle("Fusion") {}

  using QProxyStyle::polish;

  // One label shows all tool tips in turn, the plain ones and the rich.
  void polish(QWidget* widget) override {
    QProxyStyle::polish(widget);
    auto* label = qobject_cast<QLabel*>(widget);
    if (label != nullptr && label->textFormat() == Qt::AutoText &&
        label->windowType() != Qt::ToolTip) {
      label->setTextFormat(Qt::PlainText);
    }
  }
};

}  // namespace

QStyle* makePlainTextStyle() {
  return new PlainTextStyle;
}

QString asToolTip(const QString& text) {
  return Qt::mightBeRichText(text)
             ? "<p style='white-space: pre-wrap'>" + text.toHtmlEscaped() + "</p>"
             : text;
}

QString asCaption(QString text) {
  return text.replace('&', "&&").replace('\t', ' ');
}

QString asWindowTitle(QString text) {
  return text.replace("[*]", "[*][*]");
}

}  // namespace pivotry
