#include "ui/shell/recovery.h"

#include <QFileInfo>
#include <QMenu>

#include "engine/import/open_model.h"
#include "engine/model/code.h"
#include "ui/commands/commands.h"
#include "ui/commands/file_commands.h"
#include "ui/document.h"
#include "ui/plain_text.h"
#include "ui/scripting/interpreter.h"
#include "ui/shell/autosave.h"
#include "ui/shell/dialogs.h"

namespace pivotry {

void Recovery::addTo(QMenu& menu) {
  QMenu* list = menu.addMenu(tr("Recover Unsaved Work"));
  connect(&menu, &QMenu::aboutToShow, this, [this, list] {
    list->clear();
    for (const AbandonedWork& work : findAbandonedWork()) {
      const QString text = tr("%1, from %2").arg(work.origin.title, describeTime(work.time));
      addCommand(*list, "recover", asCaption(text), {}, [this, work] { recover(work); });
    }
    list->menuAction()->setVisible(!list->isEmpty());
  });
}

void Recovery::recover(const AbandonedWork& work) {
  const std::shared_ptr<AutosaveSlot> slot = claim(work);
  if (!slot || !files_.mayOpenAnother()) {
    return;
  }
  const QString failure = tr("The work on %1 cannot be recovered. It stays in %2, where a text "
                             "editor can mend it.")
                              .arg(work.origin.title, slot->modelPath());
  readInBackground(
      window_, failure, [slot](const Checkpoint& /*checkpoint*/) { return slot->read(); },
      [this, slot, work](const SystemPointer& system) {
        document_.replace(system, work.origin.title, work.origin.path);
        document_.markUnsaved();
        autosave_.continueIn(slot);
        reportOn(work);
        Q_EMIT recovered();
        Q_EMIT changed();
      });
}

void Recovery::discard(const AbandonedWork& work) {
  const QString question = tr("Delete the unsaved work on %1, from %2? It cannot be brought back.")
                               .arg(work.origin.title, describeTime(work.time));
  const std::shared_ptr<AutosaveSlot> slot = claim(work);
  if (slot && confirm(window_, question, tr("Delete"), tr("Keep"))) {
    slot->remove();
    Q_EMIT changed();
  }
}

std::shared_ptr<AutosaveSlot> Recovery::claim(const AbandonedWork& work) {
  std::shared_ptr<AutosaveSlot> slot = AutosaveSlot::claim(work);
  if (!slot) {
    document_.report({Severity::Warning, "",
                      tr("Another window has already recovered or discarded the work on %1.")
                          .arg(work.origin.title)
                          .toStdString()});
    Q_EMIT changed();
  }
  return slot;
}

void Recovery::reportOn(const AbandonedWork& work) {
  const auto say = [this](Severity severity, const QString& text) {
    document_.report({severity, "", text.toStdString()});
  };
  say(Severity::Note,
      tr("Recovered the work from %1. Save it to keep it.").arg(describeTime(work.time)));
  const QString& path = work.origin.path;
  if (!path.isEmpty() && !isScript(path.toStdString()) && !isForeignFile(path.toStdString()) &&
      QFileInfo(path).lastModified() > work.time) {
    say(Severity::Warning, tr("%1 has been changed since then, and Save would replace it. Save As "
                              "keeps both.")
                               .arg(path));
  }
  // The question is not put at once, since that code may be what ended the last window.
  if (hasUnloadedCode(document_.model())) {
    say(Severity::Note, tr("The model's code has not been loaded. Run asks whether it may be."));
  }
}

QString describeTime(const QDateTime& time) {
  const qint64 daysAgo = time.date().daysTo(QDate::currentDate());
  const QString day = daysAgo == 0   ? QObject::tr("today")
                      : daysAgo == 1 ? QObject::tr("yesterday")
                                     : time.toString("d MMMM yyyy");
  return QObject::tr("%1 at %2").arg(day, time.toString("HH:mm"));
}

}  // namespace pivotry
