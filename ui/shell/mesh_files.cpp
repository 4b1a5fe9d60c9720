#include "ui/shell/mesh_files.h"

#include <QFileDialog>
#include <QPointer>
#include <QProgressDialog>
#include <atomic>

#include "ui/plain_text.h"
#include "ui/shell/dialogs.h"
#include "ui/workers.h"

namespace pivotry {
namespace {

// Neither a mesh nor a problem, if it was cancelled.
FoundMesh readUnlessCancelled(const QString& path, const std::atomic<bool>& isCancelled) {
  try {
    return {loadMesh(path.toStdString(), [&] {
      if (isCancelled) {
        throw Interrupted();
      }
    })};
  } catch (const Interrupted&) {
    return {};
  } catch (const InputError& error) {
    return {nullptr, error.what()};
  }
}

}  // namespace

QString askForMeshFile(QWidget& window, const QString& folder) {
  QStringList patterns;
  for (const std::string& ending : meshEndings()) {
    patterns.append("*" + toQt(ending));
  }
  return QFileDialog::getOpenFileName(
      &window, QObject::tr("Choose a Mesh"), folder,
      QObject::tr("Meshes (%1);;All files (*)").arg(patterns.join(' ')));
}

void readMeshInBackground(QWidget& window, const QString& path,
                          std::function<void(const std::shared_ptr<const FileMesh>&)> take) {
  const QString name = QFileInfo(path).fileName();
  const QPointer progress = showProgress(window, QObject::tr("Reading the mesh…"));
  const auto isCancelled = std::make_shared<std::atomic<bool>>(false);
  const auto cancel = [isCancelled] { *isCancelled = true; };
  QObject::connect(progress, &QProgressDialog::canceled, cancel);
  QObject::connect(progress, &QObject::destroyed, cancel);

  const auto finish = [&window, progress, isCancelled, name,
                       take = std::move(take)](const FoundMesh& found) {
    const bool isWanted = !*isCancelled;  // Not once the window has gone.
    delete progress;
    if (isWanted && found.mesh) {
      take(found.mesh);
    } else if (isWanted) {
      showError(window, QObject::tr("'%1' cannot be read.").arg(name), asSentence(found.problem));
    }
  };
  inBackground([path, isCancelled] { return readUnlessCancelled(path, *isCancelled); }, finish);
}

QString describeMesh(const FileMesh& mesh) {
  const QString count = QLocale(QLocale::English).toString(mesh.triangleCount);
  const QString state = mesh.enclosure.openEdges > 0      ? QObject::tr("open")
                        : mesh.enclosure.volume.mass == 0 ? QObject::tr("no volume")
                                                          : QObject::tr("closed");
  return (mesh.triangleCount == 1 ? QObject::tr("%1 triangle, %2")
                                  : QObject::tr("%1 triangles, %2"))
      .arg(count, state);
}

}  // namespace pivotry
