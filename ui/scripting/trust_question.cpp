#include "ui/scripting/trust_question.h"

#include <QDialog>
#include <QDialogButtonBox>
#include <QFile>
#include <QFileInfo>
#include <QLabel>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QTabWidget>
#include <QVBoxLayout>

#include "engine/core/text.h"
#include "engine/subroutines/loader.h"
#include "ui/forms/code_field.h"
#include "ui/forms/parameter_form.h"
#include "ui/plain_text.h"

namespace pivotry {
namespace {

constexpr qint64 mostBytesShown = 1'000'000;

QString textOfFile(const QString& path) {
  QFile file(path);
  if (!file.open(QFile::ReadOnly)) {
    return QObject::tr("This file cannot be read: %1").arg(file.errorString());
  }
  const QString text = QString::fromUtf8(file.read(mostBytesShown));
  return file.atEnd() ? text
                      : text + QObject::tr("\n\n… The file goes on, and is not shown in full.");
}

bool isSource(const QString& path) {
  return path.endsWith(".py", Qt::CaseInsensitive) || path.endsWith(".m", Qt::CaseInsensitive);
}

QString describeFile(const NamedSubroutine& named, const QString& path) {
  const QString item = toQt(quote(named.item));
  if (path.isEmpty()) {
    return QObject::tr("%1 names %2, which is not found. A yes covers it if it appears.")
        .arg(item, toQt(named.file->name()));
  }
  if (!isSource(path)) {
    return QObject::tr("%1 loads the compiled library %2, whose code cannot be shown.")
        .arg(item, path);
  }
  return QObject::tr("%1 runs %2, which may use other files beside it.").arg(item, path);
}

// Returns a line for each, and gives each source file a tab.
QStringList addSubroutines(const Model& model, QTabWidget& sources) {
  QStringList lines;
  QStringList paths;
  for (const NamedSubroutine& named : untrustedSubroutines(model)) {
    const QString path = toQt(findSubroutine(*named.file).string());
    lines.append(describeFile(named, path));
    if (isSource(path) && !paths.contains(path)) {
      paths.append(path);
      sources.addTab(makeCodeView(textOfFile(path)), asCaption(QFileInfo(path).fileName()));
    }
  }
  return lines;
}

// It scrolls, so that no file of a long list is left out.
QWidget* makeFileList(const QStringList& lines) {
  auto* list = new QPlainTextEdit(lines.join('\n'));
  list->setObjectName("subroutineFiles");
  list->setReadOnly(true);
  const int linesInSight = std::min(2 * static_cast<int>(lines.size()), 7) + 1;
  list->setFixedHeight(linesInSight * list->fontMetrics().lineSpacing());
  return list;
}

}  // namespace

bool askWhetherToTrust(const Model& model, const QString& title, QWidget& window) {
  QDialog dialog(&window);
  dialog.setObjectName("trustQuestion");
  dialog.setWindowTitle(QObject::tr("Code in the model"));

  QLabel* question = plainLabel(QObject::tr("Run the code in %1?").arg(title), "title");
  QLabel* explanation = plainLabel(
      QObject::tr("It is used by %1. Code can do anything that you can do on this "
                  "computer, so run it only if you trust its author or have read it. Without it, "
                  "the model can be viewed, edited and saved, but not solved.")
          .arg(toQt(listNames(ownersOfUnloadedCode(model), "and"))),
      "text");

  auto* sources = new QTabWidget;
  sources->setDocumentMode(true);
  if (hasUnloadedCode(withSubroutinesTrusted(model))) {
    sources->addTab(makeCodeView(toQt(model.code())), QObject::tr("Python in the model"));
  }
  const QStringList files = addSubroutines(model, *sources);

  auto* buttons = new QDialogButtonBox;
  buttons->addButton(QObject::tr("Trust the Code"), QDialogButtonBox::YesRole)
      ->setObjectName("trust");
  QPushButton* refuse = buttons->addButton(QObject::tr("Do Not Run It"), QDialogButtonBox::NoRole);
  QObject::connect(buttons, &QDialogButtonBox::accepted, &dialog, &QDialog::accept);
  QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);

  auto* column = new QVBoxLayout(&dialog);
  column->setContentsMargins(18, 16, 18, 16);
  column->setSpacing(10);
  column->addWidget(question);
  column->addWidget(explanation);
  if (!files.isEmpty()) {
    column->addWidget(makeFileList(files));
  }
  column->addWidget(sources, 1);
  column->addWidget(buttons);
  sources->setHidden(sources->count() == 0);
  dialog.resize(800, sources->count() > 0 ? 540 : 220);
  refuse->setDefault(true);
  refuse->setFocus();
  return dialog.exec() == QDialog::Accepted;
}

}  // namespace pivotry
