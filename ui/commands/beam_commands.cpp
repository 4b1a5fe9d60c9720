#include "ui/commands/beam_commands.h"

#include <QMenu>

#include "engine/editing/flexible_link.h"
#include "engine/editing/relations.h"
#include "ui/commands/commands.h"
#include "ui/document.h"
#include "ui/translation.h"

namespace pivotry {
namespace {

// A shape stands for its body.
std::vector<ItemId> selectedRigidBodies(const Document& document) {
  std::vector<ItemId> bodies;
  for (const ItemId id : document.selected()) {
    const Item& item = document.model().at(id);
    const Item& body = isA(item, Category::Shape) ? carrierOf(document.model(), item) : item;
    if (isA(body, Category::Body) && !isGround(body) && !body.type->has(Feature::Sections) &&
        std::ranges::count(bodies, body.id) == 0) {
      bodies.push_back(body.id);
    }
  }
  return bodies;
}

// A beam's frame lies elsewhere than its link's, so a run cannot go on across the change.
void makeSelectionFlexible(Document& document) {
  const std::vector<ItemId> links = selectedRigidBodies(document);
  std::vector<Diagnostic> notes;
  const auto change = [&](ModelEdit& edit) {
    for (const ItemId link : links) {
      notes.push_back({Severity::Note, document.system().nameOf(link),
                       makeFlexible(edit, document.system(), link)});
    }
    document.solver().reset();
    document.timeline().goLive();
  };
  if (document.edit(tr("make flexible"), change)) {
    document.selectAll(links);
    for (const Diagnostic& note : notes) {
      document.report(note);
    }
  }
}

// It is ticked while the setting has its value.
void addChoice(QMenu& menu, Document& document, const QString& name, const QString& text,
               const char* setting, const Value& value) {
  QAction* action = addCommand(menu, name, text, {}, [&document, setting, value] {
    document.edit(tr("change how beams are drawn"),
                  [&](ModelEdit& edit) { edit.setSetting(setting, value); });
  });
  action->setCheckable(true);
  const auto tick = [&document, action, setting, value] {
    action->setChecked(document.model().settings(SettingsGroup::View).at(setting) == value);
  };
  QObject::connect(action, &QAction::triggered, action, tick);
  QObject::connect(&document, &Document::modelChanged, action, tick);
}

}  // namespace

void addMakeFlexibleCommand(QMenu& menu, Document& document) {
  QAction* action = addCommand(menu, "makeFlexible", tr("Make Flexible"), {},
                               [&document] { makeSelectionFlexible(document); });
  action->setStatusTip(
      tr("Put a beam of the same shape and mass in the place of the selected link"));
  const auto enable = [action, &document] {
    action->setEnabled(!selectedRigidBodies(document).empty());
  };
  action->setEnabled(false);
  QObject::connect(&document, &Document::selectionChanged, action, enable);
  QObject::connect(&document, &Document::modelChanged, action, enable, Qt::QueuedConnection);
}

void addBeamViewCommands(QMenu& menu, Document& document) {
  QMenu& colors = *menu.addMenu(tr("Colour Beams By"));
  colors.menuAction()->setObjectName("beamColors");
  for (const auto& [choice, text] : {std::pair("none", "Their Own Colour"),
                                     {"axialForce", "Axial Force"},
                                     {"shearForce", "Shear Force"},
                                     {"bendingMoment", "Bending Moment"},
                                     {"torsion", "Torsion"},
                                     {"stress", "Stress"}}) {
    addChoice(colors, document, QString("colorBy ") + choice, tr(text), "beams.colorBy", choice);
  }
  QMenu& scales = *menu.addMenu(tr("Magnify Deflection"));
  scales.menuAction()->setObjectName("deflectionScales");
  for (const int scale : {1, 2, 5, 10, 20, 50, 100, 200, 500, 1000}) {
    addChoice(scales, document, QString("magnify %1").arg(scale),
              scale == 1 ? tr("To Scale") : QString("× %1").arg(scale), "beams.deflectionScale",
              scale);
  }
}

}  // namespace pivotry
