#include "ui/commands/file_commands.h"

#include <QFileDialog>
#include <QMenu>
#include <QMessageBox>
#include <QToolBar>

#include "engine/model/subroutine.h"
#include "engine/system/compile.h"
#include "render/export/png_file.h"
#include "ui/commands/commands.h"
#include "ui/document.h"
#include "ui/examples.h"
#include "ui/plain_text.h"
#include "ui/scripting/script_session.h"
#include "ui/scripting/trust_question.h"
#include "ui/shell/dialogs.h"
#include "ui/shell/import_record.h"
#include "ui/viewport/viewport.h"

namespace pivotry {
namespace {

const char* const modelFilter = "Pivotry models (*.pivotry);;All files (*)";

// Patterns are matched in any letter case only by some dialogs.
QString patternsFor(const std::vector<std::string>& endings) {
  QStringList patterns;
  for (const std::string& ending : endings) {
    patterns << '*' + toQt(ending) << '*' + toQt(ending).toUpper();
  }
  patterns.removeDuplicates();
  return patterns.join(' ');
}

QStringList openFilters() {
  std::vector<ForeignFormat> formats = foreignFormats();
  formats.insert(formats.begin(), {"Models, scripts and scenes", {".pivotry", ".py", ".png"}});
  QStringList filters;
  std::vector<std::string> allEndings;
  for (const auto& [name, endings] : formats) {
    filters.append(QString("%1 (%2)").arg(toQt(name), patternsFor(endings)));
    allEndings.insert(allEndings.end(), endings.begin(), endings.end());
  }
  filters.prepend(QObject::tr("All that can be opened (%1)").arg(patternsFor(allEndings)));
  return filters << QObject::tr("All files (*)");
}

// Such a file gives a model, but the model is never saved in it.
bool isOnlyRead(const QString& path) {
  return isScript(path.toStdString()) || isForeignFile(path.toStdString());
}

}  // namespace

FileCommands::FileCommands(QWidget& window, Document& document, Viewport& viewport,
                           ScriptSession& scripts)
    : window_(window), document_(document), viewport_(viewport), scripts_(scripts) {
  const auto noteTime = [this] { timeOfFile_ = QFileInfo(document_.path()).lastModified(); };
  connect(&document, &Document::replaced, this, noteTime);
  connect(&document, &Document::saved, this, noteTime);
  noteTime();
}

void FileCommands::addOpenCommands(QMenu& menu, QToolBar& toolBar) {
  QAction* blank = addCommand(menu, "new", tr("New"), {tr("Ctrl+N")}, [this] { openBlank(); });
  QAction* file =
      addCommand(menu, "open", tr("Open…"), {tr("Ctrl+O")}, [this] { chooseAndOpen(); });
  toolBar.addActions({blank, file});
  connect(&document_, &Document::lendingChanged, this, [this, blank, file] {
    blank->setEnabled(!document_.isLent());
    file->setEnabled(!document_.isLent());
  });
}

void FileCommands::addSaveCommands(QMenu& menu, QToolBar& toolBar) {
  toolBar.addAction(addCommand(menu, "save", tr("Save"), {tr("Ctrl+S")}, [this] { save(); }));
  addCommand(menu, "saveAs", tr("Save As…"), {tr("Ctrl+Shift+S")}, [this] { saveAs(); });
  QAction* trust = addCommand(menu, "trustCode", tr("Trust the Model's Code…"), {},
                              [this] { offerToRunCode(); });
  connect(&menu, &QMenu::aboutToShow, this, [this, trust] {
    trust->setVisible(!document_.isLent() && hasUnloadedCode(document_.model()));
  });
}

void FileCommands::addExamples(QMenu& menu) {
  for (const QString& name : exampleNames()) {
    addCommand(menu, "example " + name, exampleTitle(name), {},
               [this, name] { openExample(name); });
  }
  connect(&document_, &Document::lendingChanged, this,
          [this, &menu] { menu.setEnabled(!document_.isLent()); });
}

bool FileCommands::mayOpenAnother() {
  if (document_.isLent()) {
    document_.report({Severity::Warning, "",
                      "Nothing can be opened while a script has the window. Let it end, or stop "
                      "it, and try again."});
    return false;
  }
  return mayLeaveModel();
}

bool FileCommands::mayLeaveModel() {
  viewport_.setFocus();  // Enters what is being typed.
  Q_EMIT aboutToKeepModel();
  if (!document_.isModified()) {
    return true;
  }
  const QString question = isOnlyRead(document_.path())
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
    Q_EMIT opened();
    return;
  }
  if (isPng(path.toStdString())) {
    openPicture(path);
    return;
  }
  openWith(path, {});
}

void FileCommands::openWith(const QString& path, const ImportOptions& options) {
  const QString name = QFileInfo(path).fileName();
  const auto record =
      std::make_shared<ImportRecord>(ImportRecord{.path = path, .options = options});
  readInBackground(
      window_, tr("%1 cannot be opened.").arg(name),
      [record](const Checkpoint& checkpoint) {
        ImportOptions asked = record->options;
        asked.checkpoint = checkpoint;
        OpenedFile file = openModel(record->path.toStdString(), asked);
        record->kind = file.kind;
        record->report = std::move(file.report);
        return file.model;
      },
      [this, name, record](const SystemPointer& system) {
        document_.replace(system, name, record->path);
        Q_EMIT opened();
        if (record->kind != FileKind::Model) {
          Q_EMIT imported(*record);
        }
        offerToRunCode();
      });
}

void FileCommands::openPicture(const QString& path) {
  const QString name = QFileInfo(path).fileName();
  const auto scene = std::make_shared<StoredScene>();
  readInBackground(
      window_, tr("%1 cannot be opened.").arg(name),
      [path, scene](const Checkpoint& /*checkpoint*/) {
        *scene = loadScene(path.toStdString());
        motionOf(*scene, *compile(scene->model));  // A damaged state is refused with the rest.
        return scene->model;
      },
      [this, name, scene](const SystemPointer& system) {
        showScene(*scene, system, name);
        Q_EMIT opened();
        offerToRunCode();
      });
}

// A model whose code is not trusted yet cannot run, so that waits until it is.
void FileCommands::showScene(const StoredScene& scene, const SystemPointer& system,
                             const QString& name) {
  const std::shared_ptr<const State> motion = motionOf(scene, *system);
  disconnect(sceneAwaitsTrust_);
  document_.replace(system, name, {});
  const auto goThere = [this, motion, name, time = scene.time, isStatic = scene.isStatic] {
    if (hasUnloadedCode(document_.model()) && document_.title() == name) {
      return;
    }
    disconnect(sceneAwaitsTrust_);
    if (document_.title() != name) {
      return;
    }
    isStatic ? document_.solver().solveStatics() : document_.solver().runTo(time, motion);
    if (motion) {
      document_.report(
          {Severity::Note, "",
           "The picture's run was changed on the way. Its last pose and speeds are restored, "
           "but traces and plots before that are those of its last model."});
    }
  };
  sceneAwaitsTrust_ =
      connect(&document_, &Document::modelChanged, this, goThere, Qt::QueuedConnection);
  goThere();
}

void FileCommands::openBlank() {
  if (mayOpenAnother()) {
    document_.replace(compile(blankModel()), tr("Untitled"), {});
    Q_EMIT opened();
  }
}

void FileCommands::chooseAndOpen() {
  const QString path = QFileDialog::getOpenFileName(
      &window_, tr("Open"), QFileInfo(document_.path()).path(), openFilters().join(";;"), nullptr,
      QFileDialog::HideNameFilterDetails);
  if (!path.isEmpty() && mayOpenAnother()) {
    open(path);
  }
}

void FileCommands::openExample(const QString& name) {
  if (mayOpenAnother()) {
    document_.replace(compile(loadExample(name)), exampleTitle(name), {});
    document_.solver().run();
    Q_EMIT opened();
  }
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

bool FileCommands::save() {
  const QString path = document_.path();
  if (path.isEmpty() || isOnlyRead(path)) {
    return saveAs();
  }
  const QFileInfo file(path);
  const QString question =
      tr("%1 has been changed by another window or program. Saving would replace those changes.")
          .arg(file.fileName());
  if (file.exists() && file.lastModified() != timeOfFile_ &&
      !confirm(window_, question, tr("Replace"), tr("Save As…"))) {
    return saveAs();
  }
  return saveTo(path);
}

bool FileCommands::saveAs() {
  return saveTo(askForPlace());
}

QString FileCommands::askForPlace() {
  return askWhereToSave(window_, document_, tr("Save As"), modelFilter, "pivotry");
}

bool FileCommands::saveTo(QString path) {
  while (!path.isEmpty()) {
    Q_EMIT aboutToKeepModel();
    try {
      document_.save(path, viewport_.camera().settings());
      return true;
    } catch (const InputError& error) {
      path = offerAnotherPlace(window_, asSentence(error.what())) ? askForPlace() : QString();
    }
  }
  return false;
}

}  // namespace pivotry
