#include "ui/shell/dialogs.h"

#include <QFileDialog>
#include <QMessageBox>
#include <QPointer>
#include <QProgressDialog>
#include <QPushButton>
#include <atomic>

#include "engine/system/compile.h"
#include "ui/document.h"
#include "ui/plain_text.h"
#include "ui/theme.h"
#include "ui/workers.h"

namespace pivotry {
namespace {

struct Opened {
  SystemPointer system;
  QString errors;
};

Opened readAndCompile(const std::function<Model(const Checkpoint&)>& read,
                      const std::atomic<bool>& isUnwanted) {
  const Checkpoint checkpoint = [&isUnwanted] {
    if (isUnwanted) {
      throw Interrupted();
    }
  };
  try {
    return {compile(read(checkpoint)), {}};
  } catch (const Interrupted&) {
    return {};
  } catch (const std::exception& error) {
    return {nullptr, asSentence(error.what())};
  }
}

}  // namespace

void showError(QWidget& window, const QString& summary, const QString& details) {
  constexpr int mostLines = 6;
  QMessageBox box(QMessageBox::NoIcon, "Pivotry",
                  summary + "\n\n" + details.section('\n', 0, mostLines - 1), QMessageBox::Ok,
                  &window);
  box.setTextFormat(Qt::PlainText);
  box.setIconPixmap(icon("error").pixmap(32));
  if (details.count('\n') >= mostLines) {
    box.setDetailedText(details);
  }
  box.exec();
}

bool offerAnotherPlace(QWidget& window, const QString& reason) {
  QMessageBox box(
      QMessageBox::NoIcon, "Pivotry",
      QObject::tr("The model was not saved, and no file was changed.") + "\n\n" + reason,
      QMessageBox::Save | QMessageBox::Cancel, &window);
  box.setTextFormat(Qt::PlainText);
  box.setIconPixmap(icon("error").pixmap(32));
  box.button(QMessageBox::Save)->setText(QObject::tr("Save As…"));
  box.setDefaultButton(QMessageBox::Save);
  return box.exec() == QMessageBox::Save;
}

bool confirm(QWidget& window, const QString& question, const QString& yes, const QString& no) {
  QMessageBox box(QMessageBox::NoIcon, "Pivotry", question, QMessageBox::Yes | QMessageBox::No,
                  &window);
  box.setTextFormat(Qt::PlainText);
  box.button(QMessageBox::Yes)->setText(yes);
  box.button(QMessageBox::No)->setText(no);
  box.setDefaultButton(QMessageBox::No);
  return box.exec() == QMessageBox::Yes;
}

QString askWhereToSave(QWidget& window, const Document& document, const QString& title,
                       const QString& filter, const QString& suffix) {
  QFileDialog dialog(&window, title, QFileInfo(document.path()).path(), filter);
  dialog.setAcceptMode(QFileDialog::AcceptSave);
  dialog.setDefaultSuffix(suffix);
  dialog.selectFile(QFileInfo(document.title()).completeBaseName() + "." + suffix);
  return dialog.exec() == QDialog::Accepted ? dialog.selectedFiles().value(0) : QString();
}

QProgressDialog* showProgress(QWidget& window, const QString& text) {
  auto* progress = new QProgressDialog(text, QObject::tr("Cancel"), 0, 0, &window);
  progress->setWindowModality(Qt::WindowModal);
  progress->setMinimumDuration(300);
  progress->setValue(0);
  return progress;
}

void readInBackground(QWidget& window, const QString& failure,
                      std::function<Model(const Checkpoint&)> read,
                      std::function<void(const SystemPointer&)> take) {
  const QPointer progress = showProgress(window, QObject::tr("Opening the model…"));
  const auto isUnwanted = std::make_shared<std::atomic<bool>>(false);
  QObject::connect(progress, &QProgressDialog::canceled, [isUnwanted] { *isUnwanted = true; });
  QObject::connect(progress, &QObject::destroyed, [isUnwanted] { *isUnwanted = true; });

  // The dialog goes with the window, so while it lives, so does all that `take` refers to.
  const auto finish = [&window, progress, failure, take = std::move(take)](const Opened& opened) {
    if (progress == nullptr) {
      return;
    }
    const bool wasCancelled = progress->wasCanceled();
    delete progress;
    if (!wasCancelled && opened.system) {
      take(opened.system);
    } else if (!wasCancelled) {
      showError(window, failure, opened.errors);
    }
  };
  inBackground([read = std::move(read), isUnwanted] { return readAndCompile(read, *isUnwanted); },
               finish);
}

}  // namespace pivotry
