#include "ui/shell/autosave.h"

#include <QDir>
#include <algorithm>
#include <chrono>

#include "engine/editing/start_pose.h"
#include "engine/model/subroutine.h"
#include "ui/document.h"
#include "ui/shell/autosave_slot.h"
#include "ui/viewport/viewport.h"

namespace pivotry {
namespace {

constexpr std::chrono::milliseconds pauseBeforeWriting(500);
constexpr std::chrono::seconds longestDelay(3);

Origin originOf(const Document& document) {
  const QString& path = document.path();
  return {document.title(), path,
          path.isEmpty() ? QDir::currentPath() : QFileInfo(path).absolutePath()};
}

// Models share the items that an edit leaves alone, so equal lists mean that none has changed.
std::vector<const Item*> ownersOfTrustedSubroutines(const Model& model) {
  std::vector<const Item*> owners = model.items(Category::Coupler);
  std::erase_if(owners, [](const Item* item) {
    const std::optional<std::size_t> row = item->values.find("subroutine");
    const SubroutineFile* file = row ? subroutineFileIn(item->values[*row]) : nullptr;
    return file == nullptr || !file->isLoaded();
  });
  return owners;
}

}  // namespace

Autosave::Autosave(Document& document, const Viewport& viewport)
    : document_(document), viewport_(viewport), source_([&document] { return document.model(); }) {
  writer_.setMaxThreadCount(1);  // So that writes and removals keep their order.
  pause_.setInterval(pauseBeforeWriting);
  deadline_.setInterval(longestDelay);
  pause_.callOnTimeout(this, [this] { writeWhenFree(); });
  deadline_.callOnTimeout(this, [this] { writeWhenFree(); });
  connect(&document, &Document::modelChanged, this, &Autosave::followDocument);
  connect(&document, &Document::saved, this, &Autosave::followDocument);
  connect(&document, &Document::aboutToSolve, this, &Autosave::guardAgainstSubroutines);
  connect(&document, &Document::replaced, this, [this] { hasReportedFailure_ = false; });
  connect(&viewport, &Viewport::cameraChanged, this, [this] {
    if (slot_) {
      schedule();
    }
  });
}

void Autosave::writeAndWait() {
  if (document_.isModified()) {
    write();
    writer_.waitForDone();
  }
}

void Autosave::discard() {
  pause_.stop();
  deadline_.stop();
  isAmidEdits_ = false;
  if (slot_) {
    writer_.start([slot = std::exchange(slot_, nullptr)] { slot->remove(); });
  }
}

void Autosave::continueIn(std::shared_ptr<AutosaveSlot> slot) {
  discard();
  slot_ = std::move(slot);
}

// A document gets another title or path only while it is unmodified, and so gets another slot too.
void Autosave::followDocument() {
  if (document_.isModified()) {
    schedule();
  } else {
    discard();
  }
}

void Autosave::schedule() {
  pause_.start();
  if (!deadline_.isActive()) {
    deadline_.start();
  }
}

// On a slow disk no writes pile up: the timers repeat until the writer is free.
void Autosave::writeWhenFree() {
  if (writer_.activeThreadCount() == 0) {
    isAmidEdits_ = false;
    write();
  }
}

void Autosave::write() {
  pause_.stop();
  deadline_.stop();
  if (!slot_) {
    slot_ = std::make_shared<AutosaveSlot>(originOf(document_));
  }
  writer_.start([this, slot = slot_, model = source_(), camera = viewport_.camera().settings()] {
    std::string error;
    try {
      slot->write(withCamera(model, camera));
    } catch (const InputError& failure) {
      error = failure.what();
    }
    QMetaObject::invokeMethod(
        this, [this, error] { hearOutcome(error); }, Qt::QueuedConnection);
  });
}

// The solver loads a subroutine when its coupler has changed, and at any edit if its file has been
// built again. So the first of a series of edits is waited for, and the rest of a drag is not.
void Autosave::guardAgainstSubroutines() {
  const std::vector<const Item*> owners = ownersOfTrustedSubroutines(document_.model());
  const bool haveOwnersChanged = owners != ownersOfTrustedSubroutines(guarded_);
  guarded_ = document_.model();
  if (owners.empty() || !document_.isModified()) {
    return;
  }
  if (!std::exchange(isAmidEdits_, true) || haveOwnersChanged) {
    writeAndWait();
  }
}

void Autosave::hearOutcome(const std::string& error) {
  const bool hasFailed = !error.empty();
  if (!std::exchange(hasReportedFailure_, hasFailed) && hasFailed) {
    document_.report({Severity::Warning, "",
                      "Autosave has failed, so a crash would lose the unsaved changes: " + error});
  }
}

}  // namespace pivotry
