#include "ui/forms/mesh_file_editor.h"

#include <QPointer>

#include "engine/model/file_paths.h"
#include "ui/document.h"
#include "ui/forms/path_editor.h"
#include "ui/plain_text.h"
#include "ui/shell/mesh_files.h"

namespace pivotry {
namespace {

class MeshFileEditor : public PathEditor {
 public:
  MeshFileEditor(const Parameter& parameter, const Document& document)
      : PathEditor(parameter, document, tr("STL, OBJ, DAE or glTF")) {
    connect(&document, &Document::saved, this, [this] { showName(shownName()); });
  }

  void display(const Value& value) override {
    path_ = toQt(value.as<std::string>());
    showName(shownName());
    const FoundMesh found = recallMesh(path_.toStdString());
    if (!found.problem.empty()) {
      showStatus(asSentence(found.problem), false, path_);
    } else {
      showStatus(found.mesh ? describeMesh(*found.mesh) : QString(), true, path_);
    }
  }

 private:
  QString shownName() const { return path_.isEmpty() ? path_ : shortPath(path_); }

  std::optional<Value> read(const QString& name) override {
    if (name.isEmpty() || name == shownName()) {
      return name.isEmpty() ? "" : path_.toStdString();
    }
    const QString typed = name.startsWith("~/") ? QDir::homePath() + name.mid(1) : name;
    propose(toQt(pathIn(typed.toStdString(), folder().absolutePath().toStdString()).string()));
    return path_.toStdString();  // Until it has been read.
  }

  void browse() override {
    const QString start = path_.isEmpty() ? folder().absolutePath() : QFileInfo(path_).path();
    if (const QString path = askForMeshFile(*window(), start); !path.isEmpty()) {
      propose(path);
    }
  }

  void propose(const QString& path) {
    readMeshInBackground(*window(), path, [self = QPointer(this), path](const auto& /*mesh*/) {
      if (self != nullptr) {
        self->onProposal(path.toStdString());
      }
    });
  }

  QString path_;
};

}  // namespace

FieldEditor* createMeshFileEditor(const Parameter& parameter, const Document& document) {
  return new MeshFileEditor(parameter, document);
}

}  // namespace pivotry
