#include "ui/commands/export_commands.h"

#include <QApplication>
#include <QPointer>
#include <QProgressDialog>
#include <QThreadPool>
#include <QToolBar>
#include <atomic>

#include "engine/io/csv.h"
#include "ui/commands/commands.h"
#include "ui/document.h"
#include "ui/shell/dialogs.h"
#include "ui/viewport/viewport.h"

namespace pivotry {
namespace {

QString tr(const char* text) {
  return QObject::tr(text);
}

// Returns what to tell the user.
Diagnostic writeResults(const Recording& recording, const std::string& path,
                        const std::atomic<bool>& isCancelled) {
  if (recording.empty()) {
    return {Severity::Warning, "", "There are no results to export yet. Run the model first."};
  }
  try {
    saveCsv(recording, path, [&] {
      if (isCancelled) {
        throw Interrupted();
      }
    });
    return {Severity::Note, "", "Wrote " + path};
  } catch (const InputError& error) {
    return error.diagnostics().front();
  } catch (const Interrupted&) {
    return {Severity::Note, "", "The export was cancelled."};
  }
}

// The picture is of the moment of asking, however long the dialog stays open.
void exportScreenshot(const Document& document, Viewport& viewport) {
  ExportJob job = viewport.capture();
  job.path = askWhereToSave(*viewport.window(), document, tr("Export Screenshot"),
                            tr("Pictures (*.png *.jpg)"), "png")
                 .toStdString();
  if (!job.path.empty()) {
    viewport.exportPicture(std::move(job));
  }
}

// The rows go up to the moment of asking, as a screenshot does.
void exportCsv(Document& document, QWidget& window) {
  const std::shared_future<Recording> recording = document.solver().requestRecording();
  const std::string path =
      askWhereToSave(window, document, tr("Export Results"), tr("Tables (*.csv)"), "csv")
          .toStdString();
  if (path.empty()) {
    return;
  }
  const QPointer progress = showProgress(window, tr("Writing the results…"));
  const auto isCancelled = std::make_shared<std::atomic<bool>>(false);
  QObject::connect(progress, &QProgressDialog::canceled, [isCancelled] { *isCancelled = true; });
  const auto finish = [&document, progress](const Diagnostic& message) {
    if (progress != nullptr) {
      delete progress;
      document.report(message);
    }
  };
  QThreadPool::globalInstance()->start([=] {
    const Diagnostic message = writeResults(recording.get(), path, *isCancelled);
    QMetaObject::invokeMethod(
        qApp, [=] { finish(message); }, Qt::QueuedConnection);
  });
}

}  // namespace

void addExportCommands(QMenu& menu, QToolBar& toolBar, Document& document, Viewport& viewport) {
  toolBar.addAction(addCommand(menu, "screenshot", tr("Export Screenshot…"), {tr("Ctrl+E")},
                               [&] { exportScreenshot(document, viewport); }));
  addCommand(menu, "exportCsv", tr("Export Results as CSV…"), {tr("Ctrl+Shift+E")},
             [&] { exportCsv(document, *viewport.window()); });
}

}  // namespace pivotry
