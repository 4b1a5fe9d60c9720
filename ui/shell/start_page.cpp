#include "ui/shell/start_page.h"

#include <QFileInfo>
#include <QLabel>
#include <QPainter>
#include <QPushButton>
#include <QShowEvent>
#include <QToolButton>
#include <QVBoxLayout>

#include "ui/commands/file_commands.h"
#include "ui/forms/parameter_form.h"
#include "ui/plain_text.h"
#include "ui/shell/example_gallery.h"
#include "ui/shell/recent_files.h"
#include "ui/shell/recovery.h"
#include "ui/theme.h"

namespace pivotry {
namespace {

constexpr int mostRecentFiles = 5;

// Enter presses it, since Space is taken by Run.
QPushButton* makeButton(const QString& name, const QString& text) {
  auto* button = new QPushButton(text);
  button->setObjectName(name);
  button->setAutoDefault(true);
  return button;
}

/// A file's name, and as much of its folder as fits beside that.
class FileButton : public QPushButton {
 public:
  explicit FileButton(const QString& path) : path_(path) {
    setObjectName("recentFile");
    setAccessibleName(QFileInfo(path).fileName());
    setToolTip("<p>" + path.toHtmlEscaped() + "</p>");
    setAutoDefault(true);
    setCursor(Qt::PointingHandCursor);
  }

 protected:
  void paintEvent(QPaintEvent* event) override {
    QPushButton::paintEvent(event);
    QPainter painter(this);
    QRect room = rect().adjusted(6, 0, -6, 0);
    const auto write = [&](const QString& text, Ink ink, Qt::TextElideMode elision) {
      const QString shown = fontMetrics().elidedText(text, elision, room.width());
      painter.setPen(themeColor(ink));
      painter.drawText(room, Qt::AlignVCenter, shown);
      room.setLeft(room.left() + fontMetrics().horizontalAdvance(shown) + 10);
    };
    write(accessibleName(), Ink::Accent, Qt::ElideMiddle);
    write(shortFolderOf(path_), Ink::Faint, Qt::ElideLeft);
  }

 private:
  QString path_;
};

}  // namespace

StartPage::StartPage(FileCommands& files, RecentFiles& recent, Recovery& recovery)
    : files_(files), recent_(recent), recovery_(recovery) {
  setObjectName("startPage");
  setWidgetResizable(true);
  setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  connect(&files, &FileCommands::opened, this, &StartPage::finished);
  connect(&recovery, &Recovery::recovered, this, &StartPage::finished);
  connect(&recent, &RecentFiles::changed, this, &StartPage::refresh);
  connect(&recovery, &Recovery::changed, this, &StartPage::refresh, Qt::QueuedConnection);
}

// Other windows may have changed the lists meanwhile.
void StartPage::showEvent(QShowEvent* event) {
  QScrollArea::showEvent(event);
  if (!event->spontaneous()) {
    refresh();
  }
}

void StartPage::refresh() {
  if (!isVisible()) {
    return;
  }
  auto* page = new QWidget;
  auto* column = new QVBoxLayout(page);
  column->setContentsMargins(14, 10, 14, 14);
  column->setSpacing(8);
  column->addLayout(makeHeader());
  const std::vector<AbandonedWork> abandoned = findAbandonedWork();
  for (const AbandonedWork& work : abandoned) {
    column->addWidget(makeOffer(work));
  }
  column->addLayout(makeButtons());
  addRecentFiles(*column);
  column->addWidget(plainLabel(tr("Examples"), "heading"));
  column->addWidget(new ExampleGallery([this](const QString& name) { files_.openExample(name); }));
  column->addStretch();
  auto* likeliest = page->findChild<QPushButton*>(abandoned.empty() ? "startNew" : "recover");
  likeliest->setProperty("role", "primary");

  if (QWidget* old = takeWidget()) {
    old->deleteLater();  // One of its buttons may have led here.
  }
  setWidget(page);
  setFocusProxy(likeliest);
}

QLayout* StartPage::makeHeader() {
  auto* logo = new QLabel;
  logo->setPixmap(icon("pivotry").pixmap(QSize(28, 28), devicePixelRatioF()));
  auto* close = new QToolButton;
  close->setObjectName("closeStartPage");
  close->setIcon(icon("close"));
  close->setToolTip(tr("Close the start page. The File menu brings it back"));
  close->setFocusPolicy(Qt::NoFocus);
  connect(close, &QToolButton::clicked, this, &StartPage::finished);

  auto* row = new QHBoxLayout;
  row->addWidget(logo);
  row->addWidget(plainLabel("Pivotry", "title"), 1);
  row->addWidget(close);
  return row;
}

QLayout* StartPage::makeButtons() {
  QPushButton* blank = makeButton("startNew", tr("New Model"));
  blank->setToolTip(tr("Build a mechanism from nothing (Ctrl+N)"));
  QPushButton* open = makeButton("startOpen", tr("Open…"));
  open->setToolTip(tr("Open a model or a script (Ctrl+O), or drop its file on the window"));
  connect(blank, &QPushButton::clicked, &files_, &FileCommands::openBlank);
  connect(open, &QPushButton::clicked, &files_, &FileCommands::chooseAndOpen);

  auto* row = new QHBoxLayout;
  row->addWidget(blank);
  row->addWidget(open);
  return row;
}

QWidget* StartPage::makeOffer(const AbandonedWork& work) {
  QPushButton* recover = makeButton("recover", tr("Recover"));
  QPushButton* discard = makeButton("discard", tr("Discard…"));
  connect(recover, &QPushButton::clicked, this, [this, work] { recovery_.recover(work); });
  connect(discard, &QPushButton::clicked, this, [this, work] { recovery_.discard(work); });
  auto* buttons = new QHBoxLayout;
  buttons->addWidget(recover);
  buttons->addWidget(discard);
  buttons->addStretch();

  QLabel* title = plainLabel(tr("Unsaved work on %1").arg(work.origin.title), "strong");
  title->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);  // A name can be very long.
  auto* offer = new QFrame;
  offer->setObjectName("offer");
  offer->setToolTip(asToolTip(work.origin.path));
  auto* column = new QVBoxLayout(offer);
  column->setContentsMargins(12, 10, 12, 10);
  column->addWidget(title);
  column->addWidget(plainLabel(
      tr("Pivotry ended before it was saved. This copy is from %1.").arg(describeTime(work.time)),
      "faint"));
  column->addLayout(buttons);
  return offer;
}

void StartPage::addRecentFiles(QVBoxLayout& column) {
  const QStringList paths = RecentFiles::paths().mid(0, mostRecentFiles);
  if (paths.isEmpty()) {
    return;
  }
  column.addWidget(plainLabel(tr("Recent"), "heading"));
  auto* list = new QVBoxLayout;
  list->setSpacing(0);
  column.addLayout(list);
  for (const QString& path : paths) {
    auto* button = new FileButton(path);
    connect(button, &QPushButton::clicked, this, [this, path] { recent_.open(path); });
    list->addWidget(button);
  }
}

}  // namespace pivotry
