#include "ui/commands/unit_commands.h"

#include <QMenu>

#include "ui/commands/commands.h"
#include "ui/display_units.h"
#include "ui/plain_text.h"
#include "ui/translation.h"

namespace pivotry {
namespace {

using Choice = DisplayUnits::Choice;

// It is ticked while choosing it would change nothing.
void addChoice(QMenu& menu, const QString& name, const QString& text,
               const std::function<Choice(Choice)>& change) {
  DisplayUnits& units = DisplayUnits::instance();
  QAction* action =
      addCommand(menu, name, text, {}, [&units, change] { units.choose(change(units.choice())); });
  action->setCheckable(true);
  const auto tick = [&units, action, change] {
    action->setChecked(change(units.choice()) == units.choice());
  };
  QObject::connect(&units, &DisplayUnits::changed, action, tick);
  tick();
}

}  // namespace

void addUnitCommands(QMenu& menu) {
  QMenu& units = *menu.addMenu(tr("Units"));
  const auto addPreset = [&](const char* name, const QString& text, const Choice& preset) {
    addChoice(units, name, text, [preset](const Choice& /*present*/) { return preset; });
  };
  addPreset("unitsMetres", tr("Metres and Degrees"), {"m", "deg", "deg/s", "kg", "N"});
  addPreset("unitsMillimetres", tr("Millimetres and Degrees"), {"mm", "deg", "rpm", "kg", "N"});
  addPreset("unitsInches", tr("Inches and Pounds"), {"in", "deg", "rpm", "lb", "lbf"});
  addPreset("unitsSi", tr("SI, with Radians"), {"m", "rad", "rad/s", "kg", "N"});
  units.addSeparator();

  const std::array titles = {tr("Length"), tr("Angle"), tr("Angular Speed"), tr("Mass"),
                             tr("Force")};
  for (int kind = 0; kind < DisplayUnits::KindCount; ++kind) {
    QMenu& list = *units.addMenu(titles.at(kind));
    for (const std::string& unit : DisplayUnits::offered(static_cast<DisplayUnits::Kind>(kind))) {
      addChoice(list, "unit " + toQt(unit), toQt(unit), [kind, unit](Choice choice) {
        choice.at(kind) = unit;
        return choice;
      });
    }
  }
}

}  // namespace pivotry
