#include "ui/shell/manual.h"

#include <QCoreApplication>
#include <QDialog>
#include <QDir>
#include <QGridLayout>
#include <QLineEdit>
#include <QListWidget>
#include <QPushButton>
#include <QRegularExpression>
#include <QShortcut>

#include "ui/shell/manual_page.h"
#include "ui/translation.h"

namespace pivotry {
namespace {

const char* const manualName = "manual";
constexpr QSize manualSize(940, 720);
constexpr int contentsWidth = 200;
constexpr int pageUrlRole = Qt::UserRole;
constexpr int pageTextRole = Qt::UserRole + 1;

QString textOfPage(const QString& path) {
  QFile file(path);
  return file.open(QIODevice::ReadOnly) ? QString::fromUtf8(file.readAll()) : QString();
}

// The README's table of pages gives their names and their order.
void listPages(QListWidget& contents, const QDir& folder) {
  static const QRegularExpression link(R"(\[([^\]]+)\]\((docs/[\w-]+\.md)\))");
  const QString table = textOfPage(folder.filePath("README.md")).section("## Manual", 1);
  for (const QRegularExpressionMatch& match : link.globalMatch(table)) {
    const QString path = folder.filePath(match.captured(2));
    auto* row = new QListWidgetItem(match.captured(1), &contents);
    row->setText(row->text().replace(0, 1, row->text().at(0).toUpper()));
    row->setData(pageUrlRole, QUrl::fromLocalFile(path));
    row->setData(pageTextRole, textOfPage(path));
  }
}

void markPage(QListWidget& contents, const QUrl& shown) {
  const QSignalBlocker blocker(contents);
  contents.setCurrentItem(nullptr);
  for (int row = 0; row < contents.count(); ++row) {
    if (contents.item(row)->data(pageUrlRole) == shown.adjusted(QUrl::RemoveFragment)) {
      contents.setCurrentRow(row);
    }
  }
}

void keepPagesWith(QListWidget& contents, const QString& words) {
  for (int row = 0; row < contents.count(); ++row) {
    const QString text = contents.item(row)->data(pageTextRole).toString();
    contents.item(row)->setHidden(!text.contains(words, Qt::CaseInsensitive));
  }
}

void findAgain(ManualPage& page, const QString& words) {
  if (!words.isEmpty() && !page.find(words)) {
    page.moveCursor(QTextCursor::Start);
    page.find(words);
  }
}

QDialog* makeManual(QWidget& window) {
  auto* manual = new QDialog(&window);
  manual->setObjectName(manualName);
  manual->setWindowTitle(tr("Manual"));
  manual->setAttribute(Qt::WA_DeleteOnClose);

  auto* page = new ManualPage;
  auto* contents = new QListWidget;
  contents->setFixedWidth(contentsWidth);
  auto* search = new QLineEdit;
  search->setPlaceholderText(tr("Search the manual"));
  search->setClearButtonEnabled(true);
  search->setFixedWidth(contentsWidth);
  auto* back = new QPushButton(tr("Back"));
  back->setAutoDefault(false);
  back->setShortcut(QKeySequence::Back);
  back->setEnabled(false);

  auto* layout = new QGridLayout(manual);
  layout->addWidget(search, 0, 0);
  layout->addWidget(contents, 1, 0);
  layout->addWidget(back, 2, 0);
  layout->addWidget(page, 0, 1, 3, 1);

  QObject::connect(back, &QPushButton::clicked, page, &ManualPage::backward);
  QObject::connect(page, &ManualPage::backwardAvailable, back, &QPushButton::setEnabled);
  QObject::connect(page, &ManualPage::sourceChanged, contents,
                   [=](const QUrl& shown) { markPage(*contents, shown); });
  QObject::connect(contents, &QListWidget::currentItemChanged, page, [=](QListWidgetItem* row) {
    if (row != nullptr) {
      page->setSource(row->data(pageUrlRole).toUrl());
      findAgain(*page, search->text());
    }
  });
  QObject::connect(search, &QLineEdit::textChanged, contents,
                   [=](const QString& words) { keepPagesWith(*contents, words); });
  QObject::connect(search, &QLineEdit::returnPressed, page,
                   [=] { findAgain(*page, search->text()); });
  new QShortcut(QKeySequence::Find, search, [=] { search->setFocus(); });

  const QDir folder(QCoreApplication::applicationDirPath() + "/manual");
  listPages(*contents, folder);
  page->setSource(QUrl::fromLocalFile(folder.filePath("docs/tutorial.md")));
  manual->resize(manualSize.boundedTo(0.95 * window.size()));
  return manual;
}

}  // namespace

void showManual(QWidget& window) {
  auto* manual = window.findChild<QDialog*>(manualName);
  if (manual == nullptr) {
    manual = makeManual(window);
  }
  manual->show();
  manual->raise();
  manual->activateWindow();
}

}  // namespace pivotry
