#include "ui/panels/messages_panel.h"

#include <QApplication>
#include <QClipboard>
#include <QKeyEvent>
#include <QPainter>
#include <QRegularExpression>

#include "ui/document.h"
#include "ui/plain_text.h"
#include "ui/theme.h"

namespace pivotry {
namespace {

constexpr int messageItemRole = Qt::UserRole;
constexpr int topicRole = Qt::UserRole + 1;
constexpr int revisionRole = Qt::UserRole + 2;
constexpr int wholeTextRole = Qt::UserRole + 3;

// Its item, and its wording without the numbers. Quoted names keep their digits.
QString topicOf(const Diagnostic& message) {
  static const QRegularExpression number(R"(((?<!\w)'[^']*')|-?\d[\d.]*(e[-+]?\d+)?)");
  return toQt(message.item) + '\n' + toQt(message.message).replace(number, "\\1");
}

}  // namespace

MessagesPanel::MessagesPanel(Document& document) {
  setObjectName("messages");
  setWordWrap(true);
  setVerticalScrollMode(ScrollPerPixel);
  setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  setContextMenuPolicy(Qt::ActionsContextMenu);
  addAction(tr("Copy"), this, [this] { copy(); });
  addAction(tr("Clear all"), this, &QListWidget::clear);

  connect(&document, &Document::replaced, this, &QListWidget::clear);
  connect(&document, &Document::trusted, this, &QListWidget::clear);
  connect(&document, &Document::reported, this,
          [this, &document](const Diagnostic& message) { add(message, document.model()); });
  connect(&document, &Document::snapshotChanged, this, [this, &document] {
    const Snapshot& snapshot = *document.snapshot();
    if (document.isCurrent(snapshot) &&
        std::exchange(fadedFor_, snapshot.revision()) != snapshot.revision()) {
      fadeOutdated(snapshot);
    }
  });
  connect(this, &QListWidget::itemClicked, this, [&document](const QListWidgetItem* row) {
    if (const Item* item = document.model().find(ItemId{row->data(messageItemRole).toUInt()})) {
      document.select(item->id);
    }
  });
}

// A message that comes again moves to the end. After an edit, it does so even if its numbers have
// changed, or one drag of a slider would fill the list.
void MessagesPanel::add(const Diagnostic& message, const Model& model) {
  const std::uint64_t modelRevision = model.revision();
  const Item* subject = model.find(message.item);  // Its id outlasts a change of its name.
  const QString text = asSentence(describe(message));
  const QString topic = topicOf(message);
  for (int index = count() - 1; index >= 0; --index) {
    const QListWidgetItem* earlier = item(index);
    if (earlier->data(wholeTextRole).toString() == text ||
        (earlier->data(topicRole).toString() == topic &&
         earlier->data(revisionRole).toULongLong() != modelRevision)) {
      delete earlier;
    }
  }
  const auto addRow = [&](const QIcon& picture, const QString& part) {
    auto* row = new QListWidgetItem(picture, part, this);
    row->setData(messageItemRole, subject != nullptr ? subject->id.index : 0);
    row->setData(topicRole, topic);
    row->setData(revisionRole, static_cast<qulonglong>(modelRevision));
    row->setData(wholeTextRole, text);
    return row;
  };
  const QListWidgetItem* first = addRow(icon(nameOf(message.severity)), text.section('\n', 0, 0));
  // Further lines are a traceback, whose marks line up only in a font of fixed width.
  if (const QString details = text.section('\n', 1); !details.trimmed().isEmpty()) {
    QPixmap blank(32, 32);
    blank.fill(Qt::transparent);
    addRow(blank, details.trimmed())->setFont(codeFont());
  }
  scrollToBottom();
  scrollToItem(first);
}

// What was said of an earlier model stays to be read, but must not pass for a present fault.
void MessagesPanel::fadeOutdated(const Snapshot& snapshot) {
  QStringList standing;
  for (std::size_t index = 0; snapshot.cautions && index < snapshot.cautions->size(); ++index) {
    standing.append(asSentence(describe(snapshot.cautions->at(index))));
  }
  for (int index = 0; index < count(); ++index) {
    QListWidgetItem* row = item(index);
    if (row->data(revisionRole).toULongLong() != snapshot.revision() && row->toolTip().isEmpty() &&
        !standing.contains(row->data(wholeTextRole).toString())) {
      row->setForeground(themeColor(Ink::Faint));
      row->setIcon(row->icon().pixmap(32, QIcon::Disabled));
      row->setToolTip(tr("The model has been edited since."));
    }
  }
}

void MessagesPanel::copy() const {
  if (currentItem() != nullptr) {
    QApplication::clipboard()->setText(currentItem()->data(wholeTextRole).toString());
  }
}

// Ctrl+C here copies the message, and not the item that clicking it has selected.
bool MessagesPanel::event(QEvent* event) {
  const bool isKey = event->type() == QEvent::ShortcutOverride || event->type() == QEvent::KeyPress;
  if (!isKey || !static_cast<QKeyEvent*>(event)->matches(QKeySequence::Copy)) {
    return QListWidget::event(event);
  }
  if (event->type() == QEvent::KeyPress) {
    copy();
  }
  event->accept();
  return true;
}

void MessagesPanel::paintEvent(QPaintEvent* event) {
  QListWidget::paintEvent(event);
  if (count() == 0) {
    QPainter painter(viewport());
    painter.setPen(themeColor(Ink::Faint));
    painter.drawText(viewport()->rect().adjusted(10, 6, 0, 0), tr("No warnings or errors."));
  }
}

}  // namespace pivotry
