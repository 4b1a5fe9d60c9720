#include "ui/shell/manual_page.h"

#include <QDesktopServices>
#include <QFile>
#include <QImageReader>
#include <QRegularExpression>
#include <QTextBlock>
#include <QTextTable>

#include "ui/theme.h"

namespace pivotry {
namespace {

constexpr int widestPicture = 640;

// As the links of Markdown spell it.
QString anchorOfHeading(const QString& heading) {
  static const QRegularExpression dropped("[^\\w -]",
                                          QRegularExpression::UseUnicodePropertiesOption);
  return heading.toLower().remove(dropped).replace(' ', '-');
}

void typesetTable(QTextTable& table) {
  QTextTableFormat format = table.format();
  format.setBorder(1);
  format.setBorderCollapse(true);
  format.setBorderStyle(QTextFrameFormat::BorderStyle_Solid);
  format.setBorderBrush(themeColor(Ink::Line));
  format.setCellSpacing(0);
  format.setCellPadding(5);
  format.setTopMargin(6);
  format.setBottomMargin(6);
  table.setFormat(format);
}

// Qt gives headings no anchors, and links and code none of the theme's colours and fonts.
void typesetBlock(const QTextBlock& block) {
  const bool isHeading = block.blockFormat().headingLevel() > 0;
  const bool isCode = block.blockFormat().hasProperty(QTextFormat::BlockCodeFence);
  QTextCursor cursor(block);
  QTextBlockFormat margins;
  if (isHeading) {
    margins.setTopMargin(18);
    margins.setBottomMargin(6);
  } else if (isCode) {
    margins.setLeftMargin(16);
    margins.setNonBreakableLines(false);
  }
  cursor.mergeBlockFormat(margins);

  for (const QTextLayout::FormatRange& range : block.textFormats()) {
    QTextCharFormat change;
    if (range.format.isAnchor()) {
      change.setForeground(themeColor(Ink::Accent));
    }
    if (isCode || range.format.fontFixedPitch()) {
      change.setFont(codeFont(), QTextCharFormat::FontPropertiesSpecifiedOnly);
    }
    if (isHeading && range.start == 0) {
      change.setAnchor(true);
      change.setAnchorNames({anchorOfHeading(block.text())});
    }
    cursor.setPosition(block.position() + range.start);
    cursor.setPosition(cursor.position() + range.length, QTextCursor::KeepAnchor);
    cursor.mergeCharFormat(change);
  }
}

}  // namespace

ManualPage::ManualPage(QWidget* parent) : QTextBrowser(parent) {
  setOpenLinks(false);
  connect(this, &QTextBrowser::anchorClicked, this, &ManualPage::follow);
  connect(this, &QTextBrowser::sourceChanged, this, &ManualPage::typeset);
}

QVariant ManualPage::loadResource(int type, const QUrl& name) {
  const QString path = source().resolved(name).toLocalFile();
  if (type == QTextDocument::ImageResource) {
    QImage picture = QImageReader(path).read();
    if (picture.width() > widestPicture) {
      picture = picture.scaledToWidth(qRound(widestPicture * devicePixelRatio()),
                                      Qt::SmoothTransformation);
      picture.setDevicePixelRatio(devicePixelRatio());
    }
    return picture;
  }
  // Until it is typeset. Qt would lay the page out again for each cell of a table that it reads.
  document()->setLayoutEnabled(false);
  QFile file(path);
  if (!file.open(QIODevice::ReadOnly)) {
    return tr("This part of the manual is not installed. It belongs at `%1`.").arg(path);
  }
  const QString text = QString::fromUtf8(file.readAll());
  return path.endsWith(".md") ? text : "````\n" + text + "\n````";
}

void ManualPage::doSetSource(const QUrl& name, QTextDocument::ResourceType /*type*/) {
  QTextBrowser::doSetSource(name, QTextDocument::MarkdownResource);
}

void ManualPage::follow(const QUrl& link) {
  const QUrl target = source().resolved(link);
  if (target.isLocalFile()) {
    setSource(target);
  } else {
    QDesktopServices::openUrl(target);
  }
}

void ManualPage::typeset(const QUrl& shown) {
  document()->setLayoutEnabled(false);
  document()->setDocumentMargin(20);
  for (QTextFrame* frame : document()->rootFrame()->childFrames()) {
    if (auto* table = qobject_cast<QTextTable*>(frame)) {
      typesetTable(*table);
    }
  }
  for (QTextBlock block = document()->begin(); block.isValid(); block = block.next()) {
    typesetBlock(block);
  }
  document()->setLayoutEnabled(true);
  scrollToAnchor(shown.fragment());
}

}  // namespace pivotry
