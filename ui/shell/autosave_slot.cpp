#include "ui/shell/autosave_slot.h"

#include <QDir>
#include <QJsonDocument>
#include <QJsonObject>
#include <QUuid>
#include <algorithm>

#include <fmt/core.h>

#include "engine/io/files.h"
#include "engine/io/model_file.h"
#include "engine/model/subroutine.h"
#include "ui/shell/preferences.h"

namespace pivotry {
namespace {

const char* const modelName = "/model.pivotry";
const char* const originName = "/origin.json";

QString autosaveFolder() {
  return stateFolder() + "/autosave";
}

std::string textOf(const Origin& origin) {
  const QJsonObject json{{"title", origin.title}, {"path", origin.path}, {"folder", origin.folder}};
  return QJsonDocument(json).toJson().toStdString();
}

// The model is worth offering even if this file is damaged.
Origin readOrigin(const QString& folder) {
  QFile file(folder + originName);
  const QJsonObject json =
      QJsonDocument::fromJson(file.open(QFile::ReadOnly) ? file.readAll() : QByteArray()).object();
  return {json["title"].toString(QObject::tr("Untitled")), json["path"].toString(),
          json["folder"].toString()};
}

}  // namespace

std::vector<AbandonedWork> findAbandonedWork() {
  std::vector<AbandonedWork> found;
  for (const QFileInfo& folder :
       QDir(autosaveFolder()).entryInfoList(QDir::Dirs | QDir::NoDotAndDotDot)) {
    AbandonedWork work{folder.fileName(), readOrigin(folder.filePath()),
                       QFileInfo(folder.filePath() + modelName).lastModified()};
    // The claim ends at once, so that every window can offer the work until one takes it.
    if (AutosaveSlot::claim(work)) {
      found.push_back(std::move(work));
    }
  }
  std::ranges::sort(found, std::greater(), &AbandonedWork::time);
  return found;
}

AutosaveSlot::AutosaveSlot(Origin origin)
    : AutosaveSlot(QUuid::createUuid().toString(QUuid::Id128), std::move(origin)) {}

AutosaveSlot::AutosaveSlot(const QString& id, Origin origin)
    : origin_(std::move(origin)), folder_(autosaveFolder() + '/' + id), lock_(folder_ + ".lock") {
  lock_.setStaleLockTime(0);  // Only the end of its process frees a lock, and never its age.
}

std::shared_ptr<AutosaveSlot> AutosaveSlot::claim(const AbandonedWork& work) {
  const std::shared_ptr<AutosaveSlot> slot(new AutosaveSlot(work.id, work.origin));
  return slot->lock_.tryLock() && QFile::exists(slot->modelPath()) ? slot : nullptr;
}

void AutosaveSlot::write(const Model& model) {
  const std::string text = writeModel(withSubroutinesSeenFrom(model, origin_.folder.toStdString()));
  if (!QFile::exists(folder_ + originName)) {
    create();
  }
  writeFile(modelPath().toStdString(), text);
}

// The lock comes before the model, so no other process ever sees a live model without one.
void AutosaveSlot::create() {
  if (!QDir().mkpath(folder_) || !(lock_.isLocked() || lock_.tryLock())) {
    throw InputError(
        fmt::format("'{}' cannot be written. Check the folder, its permissions and its free space.",
                    autosaveFolder().toStdString()));
  }
  QFile::setPermissions(folder_, QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
  writeFile((folder_ + originName).toStdString(), textOf(origin_));
}

Model AutosaveSlot::read() const {
  return withSubroutinesIn(loadModel(modelPath().toStdString()), origin_.folder.toStdString());
}

void AutosaveSlot::remove() {
  QFile::remove(modelPath());  // First, so that a kill leaves no model without its origin.
  QDir(folder_).removeRecursively();
  lock_.unlock();
}

QString AutosaveSlot::modelPath() const {
  return folder_ + modelName;
}

}  // namespace pivotry
