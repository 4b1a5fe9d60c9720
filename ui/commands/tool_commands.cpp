#include <QActionGroup>
#include <QLabel>
#include <QMainWindow>
#include <QMenu>
#include <QStatusBar>

#include "engine/editing/attach.h"
#include "engine/items/registry.h"
#include "ui/commands/beam_commands.h"
#include "ui/commands/commands.h"
#include "ui/plain_text.h"
#include "ui/theme.h"
#include "ui/tools/motor_tool.h"
#include "ui/tools/pick_tool.h"
#include "ui/tools/tool_box.h"
#include "ui/tools/tool_strip.h"
#include "ui/translation.h"
#include "ui/viewport/loose_marks.h"
#include "ui/viewport/viewport.h"

namespace pivotry {
namespace {

QList<QKeySequence> keys(const char* key) {
  return *key != 0 ? QList<QKeySequence>{tr(key)} : QList<QKeySequence>();
}

// Makes the actions of the tools, of which one at most is checked.
class ToolActions {
 public:
  explicit ToolActions(ToolBox& box) : box_(box), group_(new QActionGroup(&box)) {
    group_->setExclusionPolicy(QActionGroup::ExclusionPolicy::ExclusiveOptional);
    QObject::connect(&box, &ToolBox::taken, group_, [group = group_](const QString& name) {
      for (QAction* action : group->actions()) {
        action->setChecked(action->objectName() == name);
      }
    });
    Document& document = box.stage().document();
    QObject::connect(&document, &Document::lendingChanged, group_,
                     [group = group_, &document] { group->setEnabled(!document.isLent()); });
  }

  QAction* add(QMenu& menu, const QString& name, const QString& text, const char* key,
               const std::function<void()>& take) {
    QAction* action = addCommand(menu, name, text, keys(key), take);
    action->setCheckable(true);
    return group_->addAction(action);
  }

  QAction* addRecipe(QMenu& menu, const QString& name, const QString& text, const char* key,
                     const std::function<std::unique_ptr<Recipe>()>& recipe) {
    return add(menu, name, text, key, [&box = box_, name, recipe] {
      box.take(name, [&] { return std::make_unique<PickTool>(box.stage(), recipe()); });
    });
  }

  QAction* addType(QMenu& menu, const ItemType& type, const char* key = "") {
    const std::string everyday = everydayName(type);
    const QString text = toQt(everyday).compare(toQt(type.label), Qt::CaseInsensitive) == 0
                             ? toQt(type.label)
                             : asSentence(everyday + " ").trimmed();
    const Document& document = box_.stage().document();
    QAction* action = addRecipe(menu, toQt(type.name), text, key, [&type, &document] {
      return isPointLoad(type) ? loadRecipe(type, document) : pairRecipe(type);
    });
    action->setStatusTip(toQt(type.help));
    added_.push_back(&type);
    return action;
  }

  /// Those of the registry that can be picked and have no entry yet.
  void addOtherTypes(QMenu& menu, Category category) {
    for (const ItemType& type : itemTypes()) {
      if (type.category == category && std::ranges::count(added_, &type) == 0 &&
          (isPointLoad(type) || isPickedPair(type))) {
        QAction* action = addType(menu, type);
        action->setToolTip(toQt(type.help));
        action->setIcon(icon(nameOf(category)));
      }
    }
  }

 private:
  ToolBox& box_;
  QActionGroup* group_;
  std::vector<const ItemType*> added_;
};

QMenu& addGroupMenu(QMenu& parent, const QString& name, const QString& title) {
  QMenu& menu = *parent.addMenu(icon(name), title);
  menu.setObjectName(name);
  menu.setToolTipsVisible(true);
  return menu;
}

void addBodyTools(QMenu& menu, ToolStrip& strip, ToolActions& tools, Document& document) {
  strip.addAction(tools.addRecipe(menu, "link", tr("Link"), "L", linkRecipe));
  QMenu& flexible = addGroupMenu(menu, "beams", tr("Flexible Bodies"));
  tools.addRecipe(flexible, "beam", tr("Beam"), "Shift+L", beamRecipe);
  tools.addRecipe(flexible, "cable", tr("Cable"), "Shift+C", cableRecipe);
  flexible.addSeparator();
  addMakeFlexibleCommand(flexible, document);
  strip.addGroup(flexible);
  QMenu& bodies = addGroupMenu(menu, "bodies", tr("Other Bodies"));
  const auto offer = [&](const char* name, const char* text, const char* key, Primitive primitive) {
    tools.addRecipe(bodies, name, tr(text), key,
                    [primitive] { return primitiveRecipe(primitive); });
  };
  offer("box", "Box", "B", Primitive::Box);
  offer("cylinder", "Cylinder", "C", Primitive::Cylinder);
  offer("sphere", "Sphere", "O", Primitive::Sphere);
  offer("disc", "Disc", "D", Primitive::Disc);
  offer("pointMass", "Point Mass", "Shift+O", Primitive::PointMass);
  strip.addGroup(bodies);
}

void addJointTools(QMenu& menu, ToolStrip& strip, ToolActions& tools) {
  strip.addAction(tools.addRecipe(menu, "pin", tr("Pin to Ground"), "P", groundRecipe));
  strip.addAction(tools.addType(menu, itemType("JointRevolute"), "J"));
  strip.addAction(tools.addType(menu, itemType("JointPrismatic"), "Shift+J"));
  strip.addAction(tools.addType(menu, itemType("SpringDamper"), "S"));
  QMenu& others = addGroupMenu(menu, "joints", tr("Other Joints and Springs"));
  tools.addOtherTypes(others, Category::Joint);
  others.addSeparator();
  tools.addOtherTypes(others, Category::Connector);
  strip.addGroup(others);
}

void addLoadTools(QMenu& menu, ToolStrip& strip, ToolActions& tools, ToolBox& box) {
  strip.addAction(tools.add(menu, "motor", tr("Motor"), "M", [&box] {
    box.take("motor", [&] { return std::make_unique<MotorTool>(box.stage()); });
  }));
  strip.addAction(tools.addType(menu, itemType("Force"), "N"));
  strip.addAction(tools.addType(menu, itemType("Torque"), "T"));
  tools.addOtherTypes(menu, Category::Load);
  strip.addAction(tools.addRecipe(menu, "sensor", tr("Sensor"), "", sensorRecipe));
}

void showContextMenu(QMainWindow& window, const Document& document, const QPoint& position) {
  auto* menu = new QMenu(&window);
  menu->setAttribute(Qt::WA_DeleteOnClose);
  QStringList names =
      document.selected().empty()
          ? QStringList{"plot", "", "link", "paste", "selectAll", "", "fit"}
          : QStringList{"plot", "trace",  "freeBodyDiagram", "follow", "",     "move", "rotate",
                        "",     "rename", "duplicate",       "copy",   "hide", "",     "delete"};
  if (document.system().strandOf(document.selection()) != nullptr) {
    names.insert(names.indexOf("follow"), "beamColors");
    names.insert(names.indexOf("follow"), "deflectionScales");
  } else if (window.findChild<QAction*>("makeFlexible")->isEnabled()) {
    names.insert(names.indexOf("rename"), "makeFlexible");
  }
  for (const QString& name : names) {
    if (name.isEmpty()) {
      menu->addSeparator();
    } else if (auto* action = window.findChild<QAction*>(name)) {
      menu->addAction(action);
    }
  }
  menu->popup(position);
}

void addMouseHelp(QStatusBar& bar, Document& document) {
  auto* label = new QLabel;
  label->setObjectName("mouseHelp");
  label->setTextFormat(Qt::PlainText);
  label->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
  bar.addWidget(label, 1);
  const auto show = [label, &document] {
    const Item* item = document.model().find(document.hovered());
    label->setText(item != nullptr ? toQt(item->type->label + ": " + item->name)
                                   : tr("Drag a body to move it, or the background to orbit  ·  "
                                        "Right-drag to pan  ·  Shift-drag to select  ·  F to fit"));
  };
  show();
  QObject::connect(&document, &Document::hoverChanged, label, show);
}

}  // namespace

void addToolCommands(QMenu& menu, QMainWindow& window, Document& document, Viewport& viewport) {
  markLooseBodies(document, viewport);  // First, so that a tool paints over its tags.
  auto& box = *new ToolBox(document, viewport);
  auto& strip = *new ToolStrip(viewport);
  ToolActions tools(box);
  QAction* select =
      tools.add(menu, "select", tr("Select and Drag"), "Q", [&box] { box.takeSelectTool(false); });
  select->setChecked(true);
  strip.addAction(select);
  strip.addAction(tools.add(menu, "gizmo", tr("Move and Rotate Handles"), "W",
                            [&box] { box.takeSelectTool(true); }));
  addCommand(menu, "move", tr("Move"), keys("G"), [&box] { box.transform(Motion::Shift); });
  addCommand(menu, "rotate", tr("Rotate"), keys("R"), [&box] { box.transform(Motion::Turn); });
  const auto separate = [&] {
    menu.addSeparator();
    strip.addSeparator();
  };
  separate();
  addBodyTools(menu, strip, tools, document);
  separate();
  addJointTools(menu, strip, tools);
  separate();
  addLoadTools(menu, strip, tools, box);
  strip.place();
  viewport.setCoveredAtRight(viewport.width() - strip.x());

  QObject::connect(&box, &ToolBox::menuRequested, &window,
                   [&](const QPoint& position) { showContextMenu(window, document, position); });
  addMouseHelp(*window.statusBar(), document);
}

}  // namespace pivotry
