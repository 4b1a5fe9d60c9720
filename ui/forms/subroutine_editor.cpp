#include "ui/forms/subroutine_editor.h"

#include <QFileDialog>

#include "engine/subroutines/loader.h"
#include "ui/document.h"
#include "ui/forms/path_editor.h"
#include "ui/plain_text.h"

namespace pivotry {
namespace {

class SubroutineEditor : public PathEditor {
 public:
  SubroutineEditor(const Parameter& parameter, const Document& document)
      : PathEditor(parameter, document, tr("a .so, .py or .m file")), parameter_(parameter) {
    // The user may have built the file meanwhile, and then starts a run.
    connect(&document, &Document::snapshotChanged, this, [this, &document] {
      if (!isFound_ && !document.isRunning()) {
        lookForFile();
      }
    });
  }

  void display(const Value& value) override {
    shown_ = value;
    showName(shownName());
    lookForFile();
  }

 private:
  QString shownName() const {
    const SubroutineFile* file = subroutineFileIn(shown_);
    return file != nullptr ? toQt(file->name()) : QString();
  }

  Value trusted(const QString& name) const {
    return trustedSubroutine(name.toStdString(), {folder().absolutePath().toStdString()});
  }

  std::optional<Value> read(const QString& name) override {
    if (name == shownName()) {
      return shown_;
    }
    return name.isEmpty() ? parameter_.defaultValue : trusted(name);
  }

  void browse() override {
    const QString path =
        QFileDialog::getOpenFileName(window(), tr("Choose a Subroutine"), folder().absolutePath(),
                                     tr("Subroutines (*.so *.py *.m);;All files (*)"));
    if (!path.isEmpty()) {
      onProposal(trusted(shortPath(path)));
    }
  }

  void lookForFile() {
    const SubroutineFile* file = subroutineFileIn(shown_);
    const QString path = file != nullptr ? toQt(findSubroutine(*file).string()) : QString();
    isFound_ = file == nullptr || !path.isEmpty();
    if (file == nullptr) {
      showStatus({}, true, {});
    } else if (!isFound_) {
      showStatus(file->isLeftOpen() ? tr("Not found. Give one with --usersub.") : tr("Not found."),
                 false, {});
    } else if (!file->isLoaded()) {
      showStatus(tr("Not trusted. Run asks whether it may be loaded."), false, path);
    } else {
      showStatus(tr("Loads %1").arg(QFileInfo(path).fileName()), true, path);
    }
  }

  const Parameter& parameter_;
  Value shown_;
  bool isFound_ = true;
};

}  // namespace

FieldEditor* createSubroutineEditor(const Parameter& parameter, const Document& document) {
  return new SubroutineEditor(parameter, document);
}

}  // namespace pivotry
