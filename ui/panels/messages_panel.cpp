#include "ui/panels/messages_panel.h"

#include <QApplication>
#include <QClipboard>
#include <QPainter>

#include "ui/document.h"
#include "ui/theme.h"

namespace pivotry {
namespace {

constexpr int itemNameRole = Qt::UserRole;

}  // namespace

MessagesPanel::MessagesPanel(Document& document) {
  setObjectName("messages");
  setWordWrap(true);
  setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  setContextMenuPolicy(Qt::ActionsContextMenu);
  addAction(tr("Copy"), this, [this] {
    if (currentItem() != nullptr) {
      QApplication::clipboard()->setText(currentItem()->text());
    }
  });
  addAction(tr("Clear all"), this, &QListWidget::clear);

  connect(&document, &Document::replaced, this, &QListWidget::clear);
  connect(&document, &Document::reported, this,
          [this](const Diagnostic& message) { add(message); });
  connect(this, &QListWidget::itemClicked, this, [&document](const QListWidgetItem* row) {
    if (const Item* item =
            document.model().find(row->data(itemNameRole).toString().toStdString())) {
      document.select(item->id);
    }
  });
}

void MessagesPanel::add(const Diagnostic& message) {
  // A message that comes again moves to the end.
  const QString text = asSentence(describe(message));
  qDeleteAll(findItems(text, Qt::MatchExactly));
  auto* row = new QListWidgetItem(icon(nameOf(message.severity)), text, this);
  row->setData(itemNameRole, toQt(message.item));
  scrollToBottom();
}

void MessagesPanel::paintEvent(QPaintEvent* event) {
  QListWidget::paintEvent(event);
  if (count() == 0) {
    QPainter painter(viewport());
    painter.setPen(QColor("#7d8798"));
    painter.drawText(viewport()->rect().adjusted(10, 6, 0, 0), tr("No warnings or errors."));
  }
}

}  // namespace pivotry
