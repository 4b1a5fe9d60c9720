#include "ui/commands/export_commands.h"

#include <QApplication>
#include <QClipboard>
#include <QImage>
#include <QToolBar>

#include <fmt/core.h>

#include "engine/io/csv.h"
#include "engine/model/merge_edits.h"
#include "render/export/exporter.h"
#include "ui/commands/commands.h"
#include "ui/document.h"
#include "ui/plain_text.h"
#include "ui/shell/background_work.h"
#include "ui/shell/dialogs.h"
#include "ui/shell/export_dialog.h"
#include "ui/translation.h"
#include "ui/viewport/viewport.h"

// Each export is of the moment of asking, however long its dialogs stay open.

namespace pivotry {
namespace {

// An instant from before an edit has the model that it was run with, and today's looks.
Model modelOnShow(const Document& document, const Snapshot& snapshot) {
  const Model& own = snapshot.system->model;
  if (movesAlike(own, document.model())) {
    return document.model();
  }
  ModelEdit edit(own);
  repeatViewSettings(own, document.model(), edit);
  try {
    resolveSettings(edit.result());
    return edit.result();
  } catch (const InputError&) {  // They name a body that it did not have yet.
    return own;
  }
}

void saveInBackground(Document& document, QWidget& window, ExportJob job, const QString& filter) {
  const QString suffix = toQt(job.path.extension().string()).mid(1);
  job.path = askWhereToSave(window, document, tr("Export"), filter, suffix).toStdString();
  if (!job.path.empty()) {
    exportInBackground(window, document, tr("Writing %1…").arg(toQt(job.path.filename().string())),
                       [job](const Progress& progress) {
                         return Diagnostic{Severity::Note, "", exportView(job, progress)};
                       });
  }
}

void copyInBackground(Document& document, QWidget& window, const ExportJob& job) {
  const auto picture = std::make_shared<QImage>();
  const auto draw = [job, picture](const Progress& progress) {
    const Image image = drawPicture(job, progress);
    *picture = QImage(image.rgba.data(), image.width, image.height, QImage::Format_RGBA8888).copy();
    if (picture->isNull()) {
      throw std::bad_alloc();
    }
    return Diagnostic{Severity::Note, "",
                      fmt::format("Copied a picture of {}x{} pixels.", image.width, image.height)};
  };
  exportInBackground(window, document, tr("Drawing the picture…"), draw,
                     [picture] { QApplication::clipboard()->setImage(*picture); });
}

void exportWithChoices(Document& document, Viewport& viewport, ExportJob capture,
                       bool startsAsVideo) {
  QWidget& window = *viewport.window();
  capture.carriedModel = modelOnShow(document, *capture.snapshot);
  capture.speed = document.timeline().speed();
  auto withWholeRun = std::make_shared<Snapshot>(*capture.snapshot);
  withWholeRun->recording = document.timeline().recording();
  capture.snapshot = std::move(withWholeRun);
  ExportDialog dialog(window, document, std::move(capture), startsAsVideo);
  const int answer = dialog.exec();
  const ExportJob job = dialog.job();
  if (answer == ExportDialog::copyResult) {
    copyInBackground(document, window, job);
  } else if (answer == QDialog::Accepted) {
    const QString extension = toQt(job.path.extension().string());
    saveInBackground(document, window, job,
                     QString("%1 (*%2)").arg(extension.mid(1).toUpper(), extension));
  }
}

void exportCsv(Document& document, QWidget& window) {
  const std::shared_future<Table> rows = document.solver().requestTable();
  const std::string path =
      askWhereToSave(window, document, tr("Export Results"), tr("Tables (*.csv)"), "csv")
          .toStdString();
  if (path.empty()) {
    return;
  }
  exportInBackground(
      window, document, tr("Writing the results…"), [=](const Progress& progress) -> Diagnostic {
        // The solver answers between its steps, and the user may cancel meanwhile.
        while (rows.wait_for(std::chrono::milliseconds(50)) != std::future_status::ready) {
          progress(0);
        }
        const Table& table = rows.get();
        if (table.empty()) {
          return {Severity::Warning, "",
                  "There are no results to export yet. Run the model first."};
        }
        double parts = 0;
        saveCsv(table, path, [&] { progress(parts++ / static_cast<double>(table.size())); });
        return {Severity::Note, "", "Wrote " + path};
      });
}

}  // namespace

void addExportCommands(QMenu& menu, QToolBar& toolBar, Document& document, Viewport& viewport) {
  const auto add = [&](const char* name, const QString& text, const QString& key,
                       const std::function<void(ExportJob)>& run) {
    return addCommand(menu, name, text, {key}, [&document, &viewport, run] {
      if (ExportJob capture = viewport.capture(); capture.snapshot) {
        capture.range = document.timeline().rangeOrAll();
        run(std::move(capture));
      }
    });
  };
  add("screenshot", tr("Export Screenshot…"), tr("Ctrl+E"), [&](ExportJob job) {
    job.path = "view.png";
    saveInBackground(document, *viewport.window(), std::move(job),
                     tr("Pictures (*.png *.jpg *.svg)"));
  });
  toolBar.addAction(add("exportPicture", tr("Export Picture…"), tr("Ctrl+P"), [&](ExportJob job) {
    exportWithChoices(document, viewport, std::move(job), false);
  }));
  add("exportVideo", tr("Export Video…"), tr("Ctrl+Shift+P"),
      [&](ExportJob job) { exportWithChoices(document, viewport, std::move(job), true); });
  add("copyPicture", tr("Copy Picture"), tr("Ctrl+Shift+C"),
      [&](const ExportJob& job) { copyInBackground(document, *viewport.window(), job); });
  addCommand(menu, "exportCsv", tr("Export Results as CSV…"), {tr("Ctrl+Shift+E")},
             [&] { exportCsv(document, *viewport.window()); });
}

}  // namespace pivotry
