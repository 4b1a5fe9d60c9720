#include <QMenu>
#include <QToolBar>
#include <QToolButton>

#include "engine/editing/spot.h"
#include "engine/editing/tracing.h"
#include "render/scene/magnification.h"
#include "ui/commands/beam_commands.h"
#include "ui/commands/commands.h"
#include "ui/document.h"
#include "ui/plots/plot_menu.h"
#include "ui/shell/docks.h"
#include "ui/theme.h"
#include "ui/translation.h"

namespace pivotry {
namespace {

const Item* selectedBody(const Document& document) {
  const Item* item = document.model().find(document.selection());
  return item != nullptr && item->type->category == Category::Body ? item : nullptr;
}

// A command whose tick follows the model and the selection.
QAction* addToggle(QMenu& menu, Document& document, const QString& name, const QString& text,
                   const QString& key, const std::function<bool(const ViewSettings&)>& isOn,
                   const std::function<void(bool)>& turn) {
  const auto state = [&document, isOn] { return isOn(document.system().settings.view); };
  QAction* action =
      addCommand(menu, name, text, key.isEmpty() ? QList<QKeySequence>() : QList<QKeySequence>{key},
                 [state, turn] { turn(!state()); });
  action->setCheckable(true);
  action->setIconVisibleInMenu(false);
  const auto tick = [action, state] { action->setChecked(state()); };
  QObject::connect(action, &QAction::triggered, action, tick);
  QObject::connect(&document, &Document::modelChanged, action, tick);
  QObject::connect(&document, &Document::selectionChanged, action, tick);
  return action;
}

// It counts as on unless another body is selected, so that one click moves it there.
bool namesSelection(ItemId named, const Document& document) {
  const Item* body = selectedBody(document);
  return named && (body == nullptr || body->id == named);
}

// Returns false if there is no body to name.
bool nameSelectedBody(Document& document, const char* setting, bool isOn, const QString& label) {
  const Item* body = selectedBody(document);
  if (isOn && body == nullptr) {
    return false;
  }
  const std::string name = isOn ? body->name : "";
  return document.edit(label, [&](ModelEdit& edit) { edit.setSetting(setting, name); });
}

void toggleTraceOfSelection(Document& document) {
  const SnapshotPointer snapshot = document.snapshot();
  const ItemId item = document.selection();
  document.edit(tr("trace"), [&](ModelEdit& edit) {
    const bool hasPoint =
        document.pointedAt() && snapshot && snapshot->system->model.find(item) != nullptr;
    std::optional<Vec3> p_BP;
    if (hasPoint) {
      const SnapshotPointer drawn = asDrawn(*snapshot, document.system().settings.view);
      const Spot spot = spotOnBody(*drawn, item, *document.pointedAt(), Spot::Kind::Surface);
      p_BP = spot.X_WB.inverse() * spot.p_W;
    }
    toggleTrace(edit, document.system(), item, p_BP);
  });
}

}  // namespace

void addResultCommands(QMenu& menu, QToolBar& toolBar, Document& document, Docks& docks) {
  QMenu* plot = menu.addMenu(icon("plot"), tr("Plot"));
  plot->menuAction()->setObjectName("plot");
  plot->menuAction()->setToolTip(tr("Plot an output of the selection, or of the whole model"));
  offerOutputs(*plot, document, docks.plots());
  toolBar.addAction(plot->menuAction());
  static_cast<QToolButton*>(toolBar.widgetForAction(plot->menuAction()))
      ->setPopupMode(QToolButton::InstantPopup);

  QAction* trace =
      addCommand(menu, "trace", tr("Trace"), {}, [&] { toggleTraceOfSelection(document); });
  const auto enableTrace = [trace, &document] {
    trace->setEnabled(canBeTraced(document.system(), document.selection()));
  };
  QObject::connect(&document, &Document::selectionChanged, trace, enableTrace);
  enableTrace();

  toolBar.addAction(addToggle(
      menu, document, "allForces", tr("Show All Forces"), tr("Shift+F"),
      [](const ViewSettings& view) {
        return view.forces.showReactions || view.forces.showSprings || view.forces.showMotors;
      },
      [&](bool isOn) {
        document.edit(tr("show forces"), [&](ModelEdit& edit) {
          for (const char* setting : {"forces.reactions", "forces.springs", "forces.motors"}) {
            edit.setSetting(setting, isOn);
          }
        });
      }));
  toolBar.addAction(addToggle(
      menu, document, "freeBodyDiagram", tr("Free-Body Diagram"), tr("Shift+B"),
      [&](const ViewSettings& view) { return namesSelection(view.forces.freeBody, document); },
      [&](bool isOn) {
        nameSelectedBody(document, "forces.freeBody", isOn, tr("choose the free body"));
        if (isOn) {
          document.select({});  // Its tint would hide the body's own colour.
          docks.show(Docks::Result::FreeBody);
        }
      }));
  menu.addSeparator();
  addCommand(menu, "peakLoads", tr("Peak Loads"), {}, [&] { docks.show(Docks::Result::Peaks); });
  addCommand(menu, "accuracy", tr("Energy Balance and Drift"), {},
             [&] { docks.show(Docks::Result::Accuracy); });
  QAction* finer = addCommand(menu, "finerRun", tr("Repeat More Finely"), {}, [&] {
    document.solver().compareFiner();
    docks.show(Docks::Result::Accuracy);
  });
  QObject::connect(&document, &Document::snapshotChanged, finer, [finer, &document] {
    finer->setEnabled(document.timeline().recording()->canBeSolvedAgain());
  });
}

void addStyleCommands(QMenu& menu, Document& document) {
  addToggle(
      menu, document, "follow", tr("Follow with the Camera"), {},
      [&](const ViewSettings& view) { return namesSelection(view.followedBody, document); },
      [&](bool isOn) {
        if (!nameSelectedBody(document, "general.followBody", isOn,
                              tr("choose what the camera follows"))) {
          document.report(
              {Severity::Note, "", "Select the body that the camera is to follow first."});
        }
      });
  addToggle(
      menu, document, "printStyle", tr("Print Style"), {},
      [](const ViewSettings& view) { return view.isPrintStyle; },
      [&](bool isOn) {
        document.edit(tr("change the style"), [&](ModelEdit& edit) {
          edit.setSetting("general.style", isOn ? "print" : "studio");
        });
      });
  addBeamViewCommands(menu, document);
}

}  // namespace pivotry
