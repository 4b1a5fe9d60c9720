#include <QMenu>

#include "engine/editing/coupler_presets.h"
#include "ui/commands/commands.h"
#include "ui/document.h"
#include "ui/translation.h"

namespace pivotry {
namespace {

void addItem(Document& document, const QString& label,
             const std::function<ItemId(ModelEdit&)>& create) {
  ItemId item;
  if (document.edit(label, [&](ModelEdit& edit) { item = create(edit); })) {
    document.select(item);
  }
}

}  // namespace

void addCouplerCommands(QMenu& menu, Document& document) {
  QMenu& couplers = *menu.addMenu(tr("Add Coupler"));
  couplers.setToolTipsVisible(true);
  const auto offer = [&](CouplerPreset preset, const char* name, const QString& text,
                         const QString& help) {
    addCommand(couplers, name, text, {}, [&document, preset] {
      addItem(document, tr("add coupler"),
              [&](ModelEdit& edit) { return createCoupler(edit, preset, document.selection()); });
    })->setToolTip(help);
  };
  offer(CouplerPreset::Gear, "addGear", tr("Gear"), tr("Two wheels turn against each other"));
  offer(CouplerPreset::Belt, "addBelt", tr("Belt"), tr("Two wheels turn the same way"));
  offer(CouplerPreset::RackAndPinion, "addRack", tr("Rack and Pinion"),
        tr("A wheel rolls on a slider"));
  offer(CouplerPreset::Differential, "addDifferential", tr("Differential"),
        tr("A third joint turns by the mean of two"));
  offer(CouplerPreset::Cam, "addCam", tr("Cam"),
        tr("A table gives a follower's lift in each turn"));
  couplers.addSeparator();
  offer(CouplerPreset::Linear, "addLinear", tr("Fixed Ratio"),
        tr("Any two joints move in proportion"));
  offer(CouplerPreset::VariableRatio, "addRatio", tr("Variable Ratio"),
        tr("A ratio of speeds that depends on speed, position or time"));
  offer(CouplerPreset::Expression, "addExpression", tr("Expression"),
        tr("A formula in q1, q2, q3 and t is held at zero"));
  offer(CouplerPreset::Subroutine, "addSubroutine", tr("Subroutine"),
        tr("Your own COUSUB, in C, Fortran, Python or MATLAB"));
  couplers.addSeparator();
  addCommand(couplers, "addSpline", tr("Spline for a Subroutine"), {}, [&document] {
    addItem(document, tr("add spline"), createSpline);
  })->setToolTip(tr("Points that a subroutine reads with CUBSPL or AKISPL"));
}

}  // namespace pivotry
