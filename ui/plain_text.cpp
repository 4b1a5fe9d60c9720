#include "ui/plain_text.h"

#include <QLabel>
#include <QProxyStyle>
#include <QRegularExpression>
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

QString asSentence(const std::string& message) {
  // A key such as loadVector keeps its spelling.
  static const QRegularExpression plainFirstWord("^[a-z]+[ ,]");
  QString text = toQt(message);
  if (plainFirstWord.match(text).hasMatch()) {
    text[0] = text[0].toUpper();
  }
  return text;
}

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
