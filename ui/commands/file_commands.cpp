#include "ui/commands/file_commands.h"

#include <QApplication>
#include <QFileDialog>
#include <QMenu>
#include <QMessageBox>
#include <QPointer>
#include <QProgressDialog>
#include <QThreadPool>
#include <QToolBar>
#include <atomic>

#include "engine/io/csv.h"
#include "engine/io/model_file.h"
#include "engine/model/subroutine.h"
#include "engine/system/compile.h"
#include "ui/commands/commands.h"
#include "ui/document.h"
#include "ui/examples.h"
#include "ui/scripting/script_session.h"
#include "ui/scripting/trust_question.h"
#include "ui/theme.h"
#include "ui/viewport/viewport.h"

namespace pivotry {
namespace {

const char* const modelFilter = "Pivotry models (*.pivotry);;All files (*)";
const char* const openFilter = "Models and scripts (*.pivotry *.py);;All files (*)";

struct Opened {
  SystemPointer system;
  QString errors;
};

Opened readAndCompile(const QString& path) {
  try {
    return {compile(loadModel(path.toStdString())), {}};
  } catch (const InputError& error) {
    return {nullptr, asSentence(error.what())};
  }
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

QProgressDialog* showProgress(const QString& text, QWidget& window) {
  auto* progress = new QProgressDialog(text, QObject::tr("Cancel"), 0, 0, &window);
  progress->setWindowModality(Qt::WindowModal);
  progress->setMinimumDuration(300);
  progress->setValue(0);
  return progress;
}

}  // namespace

void FileCommands::fill(QMenu& fileMenu, QMenu& examplesMenu, QToolBar& toolBar) {
  addOpenCommands(fileMenu, examplesMenu, toolBar);
  toolBar.addAction(addCommand(fileMenu, "save", tr("Save"), {tr("Ctrl+S")}, [this] { save(); }));
  addCommand(fileMenu, "saveAs", tr("Save As…"), {tr("Ctrl+Shift+S")}, [this] { saveAs(); });
  fileMenu.addSeparator();
  toolBar.addAction(addCommand(fileMenu, "screenshot", tr("Export Screenshot…"), {tr("Ctrl+E")},
                               [this] { exportScreenshot(); }));
  addCommand(fileMenu, "exportCsv", tr("Export Results as CSV…"), {tr("Ctrl+Shift+E")},
             [this] { exportCsv(); });
  fileMenu.addSeparator();
  addCommand(fileMenu, "quit", tr("Quit"), {tr("Ctrl+Q")}, [this] { window_.close(); });
}

void FileCommands::addOpenCommands(QMenu& fileMenu, QMenu& examplesMenu, QToolBar& toolBar) {
  QAction* newModel = addCommand(fileMenu, "new", tr("New"), {tr("Ctrl+N")}, [this] {
    if (mayLeaveModel()) {
      document_.replace(compile(blankModel()), tr("Untitled"), {});
    }
  });
  QAction* openFile = addCommand(fileMenu, "open", tr("Open…"), {tr("Ctrl+O")}, [this] {
    const QString path = QFileDialog::getOpenFileName(
        &window_, tr("Open"), QFileInfo(document_.path()).path(), openFilter);
    if (!path.isEmpty() && mayLeaveModel()) {
      open(path);
    }
  });
  toolBar.addActions({newModel, openFile});
  connect(&document_, &Document::lendingChanged, this, [this, newModel, openFile, &examplesMenu] {
    newModel->setEnabled(!document_.isLent());
    openFile->setEnabled(!document_.isLent());
    examplesMenu.setEnabled(!document_.isLent());
  });

  QAction* trust = addCommand(fileMenu, "trustCode", tr("Trust the Model's Code…"), {},
                              [this] { offerToRunCode(); });
  connect(&fileMenu, &QMenu::aboutToShow, this, [this, trust] {
    trust->setVisible(!document_.isLent() && hasUnloadedCode(document_.model()));
  });

  for (const QString& name : exampleNames()) {
    addCommand(examplesMenu, "example " + name, exampleTitle(name), {},
               [this, name] { openExample(name); });
  }
}

bool FileCommands::mayLeaveModel() {
  if (!document_.isModified()) {
    return true;
  }
  const QString question = isScript(document_.path().toStdString())
                               ? tr("Save the edited model of %1 as a .pivotry file?")
                               : tr("Save the changes to %1?");
  QMessageBox box(QMessageBox::NoIcon, tr("Unsaved changes"), question.arg(document_.title()),
                  QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel, &window_);
  box.setTextFormat(Qt::PlainText);
  const int answer = box.exec();
  return answer == QMessageBox::Discard || (answer == QMessageBox::Save && save());
}

void FileCommands::open(const QString& path) {
  if (isScript(path.toStdString())) {
    scripts_.runScript({path.toStdString()});
    return;
  }
  const QString name = QFileInfo(path).fileName();
  const QPointer progress = showProgress(tr("Opening the model…"), window_);

  // The dialog goes with the window, so while it lives, so does this.
  const auto finish = [this, progress, path, name](const Opened& opened) {
    if (progress == nullptr) {
      return;
    }
    const bool wasCancelled = progress->wasCanceled();
    delete progress;
    if (!wasCancelled && opened.system) {
      document_.replace(opened.system, name, path);
      offerToRunCode();
    } else if (!wasCancelled) {
      showError(tr("%1 cannot be opened.").arg(name), opened.errors);
    }
  };
  QThreadPool::globalInstance()->start([path, finish] {
    QMetaObject::invokeMethod(
        qApp, [finish, opened = readAndCompile(path)] { finish(opened); }, Qt::QueuedConnection);
  });
}

void FileCommands::offerToRunCode() {
  const Model shown = document_.model();
  if (!hasUnloadedCode(shown) || !askWhetherToTrust(shown, document_.title(), window_)) {
    return;
  }
  // A command or a file that was on its way may have brought another model meanwhile.
  document_.trustSubroutinesOf(shown);
  if (hasUnloadedCode(withSubroutinesTrusted(shown)) && document_.model().code() == shown.code()) {
    scripts_.loadCode();
  }
}

void FileCommands::openExample(const QString& name) {
  if (mayLeaveModel()) {
    document_.replace(compile(loadExample(name)), exampleTitle(name), {});
    document_.solver().run();
  }
}

bool FileCommands::save() {
  const QString& path = document_.path();
  return path.isEmpty() || isScript(path.toStdString()) ? saveAs() : saveTo(path);
}

bool FileCommands::saveAs() {
  const QString path = askWhereToSave(tr("Save As"), modelFilter, "pivotry");
  return !path.isEmpty() && saveTo(path);
}

bool FileCommands::saveTo(const QString& path) {
  try {
    document_.save(path, viewport_.camera().settings());
    return true;
  } catch (const InputError& error) {
    showError(tr("The model was not saved."), asSentence(error.what()));
    return false;
  }
}

// The picture is of the moment of asking, however long the dialog stays open.
void FileCommands::exportScreenshot() {
  ExportJob job = viewport_.capture();
  job.path =
      askWhereToSave(tr("Export Screenshot"), tr("Pictures (*.png *.jpg)"), "png").toStdString();
  if (!job.path.empty()) {
    viewport_.exportPicture(std::move(job));
  }
}

// The rows go up to the moment of asking, as a screenshot does.
void FileCommands::exportCsv() {
  const std::shared_future<Recording> recording = document_.solver().requestRecording();
  const std::string path =
      askWhereToSave(tr("Export Results"), tr("Tables (*.csv)"), "csv").toStdString();
  if (path.empty()) {
    return;
  }
  const QPointer progress = showProgress(tr("Writing the results…"), window_);
  const auto isCancelled = std::make_shared<std::atomic<bool>>(false);
  connect(progress, &QProgressDialog::canceled, [isCancelled] { *isCancelled = true; });
  const auto finish = [this, progress](const Diagnostic& message) {
    if (progress != nullptr) {
      delete progress;
      document_.report(message);
    }
  };
  QThreadPool::globalInstance()->start([=] {
    const Diagnostic message = writeResults(recording.get(), path, *isCancelled);
    QMetaObject::invokeMethod(
        qApp, [=] { finish(message); }, Qt::QueuedConnection);
  });
}

QString FileCommands::askWhereToSave(const QString& title, const QString& filter,
                                     const QString& suffix) {
  QFileDialog dialog(&window_, title, QFileInfo(document_.path()).path(), filter);
  dialog.setAcceptMode(QFileDialog::AcceptSave);
  dialog.setDefaultSuffix(suffix);
  dialog.selectFile(QFileInfo(document_.title()).completeBaseName() + "." + suffix);
  return dialog.exec() == QDialog::Accepted ? dialog.selectedFiles().value(0) : QString();
}

void FileCommands::showError(const QString& summary, const QString& details) {
  constexpr int mostLines = 6;
  QMessageBox box(QMessageBox::NoIcon, "Pivotry",
                  summary + "\n\n" + details.section('\n', 0, mostLines - 1), QMessageBox::Ok,
                  &window_);
  box.setTextFormat(Qt::PlainText);
  box.setIconPixmap(icon("error").pixmap(32));
  if (details.count('\n') >= mostLines) {
    box.setDetailedText(details);
  }
  box.exec();
}

}  // namespace pivotry
