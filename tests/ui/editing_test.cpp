#include <QAction>
#include <QApplication>
#include <QCheckBox>
#include <QClipboard>
#include <QComboBox>
#include <QContextMenuEvent>
#include <QLabel>
#include <QLayout>
#include <QLineEdit>
#include <QListWidget>
#include <QMenu>
#include <QMessageBox>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QScrollBar>
#include <QSettings>
#include <QTest>
#include <QToolButton>
#include <QTreeWidget>

#include "engine/io/model_file.h"
#include "engine/model/value_text.h"
#include "support/checks.h"
#include "support/models.h"
#include "ui/display_units.h"
#include "ui/plain_text.h"
#include "ui/window_driver.h"

namespace pivotry::test {
namespace {

// Two boxes of 0.2 by 0.1 by 0.05 m, hinged to the ground and to each other.
class EditingInTheWindow : public Window {
 protected:
  EditingInTheWindow() {
    Workbench bench;
    bench.setParameter("reach", "20 cm");
    ItemId parent = bench.ground;
    for (const auto& [name, x] :
         {std::pair<std::string, double>("arm", 0.1), {"hand", 0.1 + 0.2}}) {
      const ItemId body = createRigidBody(
          bench, name,
          {{{"referencePosition", {x, 1e-17, 0}}}, {{"massFrom", "shapes"}}, {0, -g, 0}});
      bench.add("ShapeBox", name + " shape", {{"body", body}, {"size", {"reach", 0.1, 0.05}}});
      const ItemId joint = createJoint(bench, "JointRevolute", name == "arm" ? "shoulder" : "wrist",
                                       {parent, body, {x - 0.1, 0, 0}});
      for (const ItemId marker : bench.item(joint).references()) {
        bench.set(marker, "show", false);
      }
      parent = body;
    }
    document.replace(bench.compiled(), "Arm", {});
  }

  ~EditingInTheWindow() override { DisplayUnits::instance().choose(unitsBefore); }

  const Model& model() const { return document.model(); }
  ItemId idOf(const char* name) const { return model().at(name).id; }
  void trigger(const QString& command) { window.findChild<QAction*>(command)->trigger(); }

  std::string stored(const std::string& item, const char* parameter) const {
    const Record& values = model().at(item).values;
    return formatValue(values.table()[values.rowOf(parameter)], values.at(parameter));
  }

  QLineEdit& field(const QString& parameter, int component = 0) {
    return *find<QWidget>(parameter).findChildren<QLineEdit*>().at(component);
  }

  void choose(const QString& parameter, const QString& choice) {
    auto& list = find<QComboBox>({}, &find<QWidget>(parameter));
    list.setCurrentText(choice);
    Q_EMIT list.activated(list.currentIndex());
    Q_EMIT list.textActivated(choice);
  }

  static std::string textOf(const QWidget& panel) {
    QString text;
    for (const QLabel* label : panel.findChildren<QLabel*>()) {
      text += label->isVisible() ? label->text() + "\n" : QString();
    }
    return text.toStdString();
  }

  QTreeWidgetItem& rowOf(const QString& name) {
    return *tree.findItems(name, Qt::MatchRecursive).at(0);
  }

  void openFold(const QString& part) {
    auto& fold = find<QToolButton>("fold " + part);
    if (fold.parentWidget()->layout()->count() == 1) {
      click(fold);
    }
  }

  void closeFold(const QString& part) { click(find<QToolButton>("fold " + part)); }

  const DisplayUnits::Choice unitsBefore = DisplayUnits::instance().choice();
  QTreeWidget& tree = find<QTreeWidget>("tree");
};

TEST_F(EditingInTheWindow, ParametersAreAddedChangedRenamedAndDeleted) {
  openTab("Parameters");
  const auto panelText = [this] { return textOf(find<QWidget>("parameters")); };
  enter("new parameter", 0, "width");
  enter("new parameter", 1, "reach/2");
  EXPECT_TRUE(mentions(panelText(), {"0.2 m", "0.1 m"}));
  EXPECT_EQ(field("new parameter").text(), "");

  enter("parameter reach", 1, "3 kg");
  EXPECT_TRUE(mentions(panelText(), {"arm shape", "a mass", "0.2 m"}));
  EXPECT_EQ(field("parameter reach", 1).text(), "3 kg");
  press(Qt::Key_Escape);
  EXPECT_EQ(field("parameter reach", 1).text(), "20 cm");
  enter("parameter reach", 1, "0.3");
  enter("parameter reach", 0, "span");
  EXPECT_EQ(model().parameters(),
            std::vector<NamedParameter>({{"span", "0.3 m"}, {"width", "span/2"}}));
  EXPECT_EQ(stored("hand shape", "size"), "span, 0.1, 0.05");

  click(find<QToolButton>("remove", &find<QWidget>("parameter span")));
  EXPECT_TRUE(mentions(panelText(), {"'width', 'arm shape' and 'hand shape'"}));
  click(find<QToolButton>("remove", &find<QWidget>("parameter width")));
  EXPECT_EQ(model().parameters().size(), 1);
}

TEST_F(EditingInTheWindow, AFieldMakesAParameterInOneStep) {
  selectInTree("arm");
  enter("size", 1, "width = 120 mm");
  EXPECT_EQ(field("size", 1).text(), "width");
  EXPECT_EQ(model().parameters().back(), NamedParameter("width", "120 mm"));
  press(Qt::Key_Z, Qt::ControlModifier);
  EXPECT_FALSE(document.isModified());
  enter("size", 2, "depth =");
  EXPECT_EQ(model().parameters().back(), NamedParameter("depth", "0.05 m"));
}

TEST_F(EditingInTheWindow, FieldsAreInDisplayUnitsAndFilesAreNot) {
  selectInTree("hand");
  openFold("hand node");
  EXPECT_EQ(field("referencePosition", 0).text(), "0.3");
  EXPECT_EQ(field("referencePosition", 1).text(), "0");
  trigger("unit mm");
  EXPECT_EQ(QSettings().value("units/length"), "mm");
  EXPECT_EQ(field("referencePosition", 0).text(), "300");
  EXPECT_FALSE(document.isModified());

  enter("initialVelocity", 1, "25");
  enter("initialAngularVelocity", 2, "90");
  EXPECT_EQ(stored("hand node", "initialVelocity"), "0, 25 mm/s, 0");
  EXPECT_EQ(stored("hand node", "initialAngularVelocity"), "0, 0, 90 deg/s");
  EXPECT_EQ(field("initialVelocity", 1).text(), "25");
  closeFold("hand node");

  document.edit("", [&](ModelEdit& edit) {
    edit.set(idOf("hand shape"), "size", {1.0 / 3, 1, 1});
  });
  EXPECT_EQ(field("size", 0).text(), "333.333");
  enter("size", 1, "2 in");
  EXPECT_EQ(model().at("hand shape").values.at("size"), Value({1.0 / 3, "2 in", 1}));

  trigger("unitsInches");
  EXPECT_EQ(describeQuantity(0.45359237 * 9.80665 * 0.0254, "N*m"), "1.000 lbf·in");
  EXPECT_EQ(scalarFromEntry("2", "kg*m^2"), Scalar("2 lb*in^2"));
}

TEST_F(EditingInTheWindow, DeleteAsksOnlyAboutWhatDepends) {
  std::string question;
  const auto answer = [&](QMessageBox::StandardButton button) {
    onNextDialog([&question, button](QWidget& dialog) {
      question = dynamic_cast<QMessageBox&>(dialog).text().toStdString();
      click(*dynamic_cast<QMessageBox&>(dialog).button(button));
    });
  };
  selectInTree("hand");
  answer(QMessageBox::Cancel);
  press(Qt::Key_Delete);
  EXPECT_TRUE(question.ends_with("too:\n\n•  wrist (revolute joint)")) << question;
  EXPECT_FALSE(document.isModified());
  answer(QMessageBox::Ok);
  press(Qt::Key_Delete);
  EXPECT_EQ(model().items().size(), 9);
  EXPECT_TRUE(tree.findItems("wrist", Qt::MatchRecursive).empty());

  press(Qt::Key_A, Qt::ControlModifier);
  press(Qt::Key_Delete);
  EXPECT_EQ(model().items().size(), 1);
  press(Qt::Key_Z, Qt::ControlModifier);
  press(Qt::Key_Z, Qt::ControlModifier);
  EXPECT_FALSE(document.isModified());
  EXPECT_EQ(rowOf("hand shape").parent(), &rowOf("hand"));
}

TEST_F(EditingInTheWindow, CopiesGoThroughTheClipboardAndBecomeTheSelection) {
  selectInTree("arm");
  press(Qt::Key_C, Qt::ControlModifier);
  EXPECT_NE(readModel(QApplication::clipboard()->text().toStdString()).find("shoulder"), nullptr);
  press(Qt::Key_V, Qt::ControlModifier);
  EXPECT_EQ(document.selected(), std::vector({idOf("arm 2"), idOf("shoulder 2")}));
  press(Qt::Key_D, Qt::ControlModifier);
  const std::string place = stored("arm 3 node", "referencePosition");
  EXPECT_NE(place, stored("arm 2 node", "referencePosition"));
  press(Qt::Key_X, Qt::ControlModifier);
  EXPECT_EQ(model().find("arm 3"), nullptr);
  press(Qt::Key_V, Qt::ControlModifier);
  EXPECT_EQ(stored("arm 3 node", "referencePosition"), place);

  QApplication::clipboard()->setText("milk, eggs");
  press(Qt::Key_V, Qt::ControlModifier);
  EXPECT_EQ(find<QListWidget>("messages").findItems("no Pivotry items", Qt::MatchContains).size(),
            1);
}

TEST_F(EditingInTheWindow, TextKeepsItsOwnKeys) {
  selectInTree("arm");
  click(field("size"));
  press(Qt::Key_A, Qt::ControlModifier);
  press(Qt::Key_C, Qt::ControlModifier);
  press(Qt::Key_Delete);
  press(Qt::Key_H);
  EXPECT_EQ(QApplication::clipboard()->text(), "reach");
  EXPECT_EQ(field("size").text(), "h");
  press(Qt::Key_Escape);

  openTab("Python");
  auto& output = find<QPlainTextEdit>("consoleOutput");
  output.setPlainText("printed");
  output.setFocus();
  press(Qt::Key_A, Qt::ControlModifier);
  press(Qt::Key_C, Qt::ControlModifier);
  press(Qt::Key_Delete);
  EXPECT_EQ(QApplication::clipboard()->text(), "printed");
  EXPECT_FALSE(document.isModified());
}

TEST_F(EditingInTheWindow, AnItemIsRenamedInPlaceAndItsMessageStillFindsIt) {
  document.report({Severity::Warning, "hand", "it trembles."});
  selectInTree("hand");
  press(Qt::Key_F2);
  QTest::keyClicks(&find<QLineEdit>({}, &tree), "claw");
  press(Qt::Key_Return);
  waitUntil([&] { return model().find("wrist on claw") != nullptr; });
  EXPECT_EQ(rowOf("claw shape").parent(), &rowOf("claw"));

  selectInTree("arm");
  auto& messages = find<QListWidget>("messages");
  const QListWidgetItem* message = messages.findItems("trembles", Qt::MatchContains).at(0);
  click(*messages.viewport(), messages.visualItemRect(message).center());
  EXPECT_EQ(document.selection(), idOf("claw"));
}

// A script or a file that was on its way can bring one at any time.
TEST_F(EditingInTheWindow, WhatIsBeingTypedNeverReachesAnotherModel) {
  const SystemPointer other = compile(model());
  const auto expectUntouchedAfterReplacing = [&] {
    document.replace(other, "Other", {});
    QTest::qWait(1);
    EXPECT_FALSE(document.history().canUndo());
  };
  selectInTree("hand");
  press(Qt::Key_F2);
  QTest::keyClicks(&find<QLineEdit>({}, &tree), "claw");
  expectUntouchedAfterReplacing();

  const auto typeADensity = [&] {
    selectInTree("hand");
    click(field("density"));
    field("density").selectAll();
    QTest::keyClicks(&field("density"), "123");
  };
  typeADensity();
  expectUntouchedAfterReplacing();

  typeADensity();
  document.push("load", other, true);
  EXPECT_EQ(writeModel(model()), writeModel(other->model));
  document.undo();
  EXPECT_EQ(stored("hand", "density"), "123");
}

TEST_F(EditingInTheWindow, TheTreeSharesSelectionAndHoverAndHasAMenu) {
  selectInTree("hand");
  const QPoint arm = tree.visualItemRect(&rowOf("arm")).center();
  QTest::mouseClick(tree.viewport(), Qt::LeftButton, Qt::ControlModifier, arm);
  EXPECT_EQ(document.selected(), std::vector({idOf("hand"), idOf("arm")}));
  QMouseEvent move(QEvent::MouseMove, arm, arm, Qt::NoButton, {}, {});
  QApplication::sendEvent(tree.viewport(), &move);
  EXPECT_EQ(document.hovered(), idOf("arm"));

  QContextMenuEvent request(QContextMenuEvent::Mouse, arm, tree.mapToGlobal(arm));
  QApplication::sendEvent(tree.viewport(), &request);
  auto& menu = find<QMenu>("treeMenu");
  click(menu, menu.actionGeometry(window.findChild<QAction*>("hide")).center());
  EXPECT_EQ(stored("arm", "show") + stored("hand", "show"), "falsefalse");
  trigger("showAll");
  EXPECT_EQ(stored("arm", "show") + stored("wrist on arm", "show"), "truefalse");

  document.selectAll({idOf("wrist"), idOf("arm shape")});
  const QList<QTreeWidgetItem*> rows = tree.selectedItems();
  EXPECT_TRUE(rows.size() == 2 && rowOf("wrist").isSelected() && rowOf("arm shape").isSelected());
}

TEST_F(EditingInTheWindow, TheTreeScrollsToASelectionAndStaysPutOverEdits) {
  document.replace(compile(chainModel(80)), "Chain", {});
  document.select(idOf("link 60"));
  EXPECT_TRUE(tree.viewport()->rect().contains(tree.visualItemRect(&rowOf("link 60")).center()));
  tree.verticalScrollBar()->setValue(7);
  document.edit("", [&](ModelEdit& edit) { edit.remove(idOf("link 3 gravity")); });
  document.undo();
  QTest::qWait(1);
  EXPECT_EQ(tree.verticalScrollBar()->value(), 7);
  EXPECT_TRUE(rowOf("Bodies").isExpanded() && rowOf("link 60").isSelected());
  EXPECT_EQ(rowOf("Loads").child(3), &rowOf("link 3 gravity"));
}

TEST_F(EditingInTheWindow, SeveralItemsAreEditedAtOnce) {
  document.edit("", [&](ModelEdit& edit) {
    edit.set(idOf("arm shape"), "size", {0.4, 0.1, 0.07});
  });
  document.selectAll({idOf("arm"), idOf("hand")});
  EXPECT_EQ(field("size", 0).placeholderText(), "mixed");
  EXPECT_EQ(field("size", 1).text(), "0.1");
  enter("size", 2, "3 cm");
  EXPECT_EQ(stored("arm shape", "size"), "0.4, 0.1, 3 cm");
  EXPECT_EQ(stored("hand shape", "size"), "reach, 0.1, 3 cm");
  press(Qt::Key_Z, Qt::ControlModifier);
  EXPECT_EQ(stored("arm shape", "size") + stored("hand shape", "size"),
            "0.4, 0.1, 0.07reach, 0.1, 0.05");

  document.selectAll({idOf("arm"), idOf("wrist")});
  EXPECT_THROW(find<QWidget>("density"), std::runtime_error);
  click(find<QCheckBox>({}, &find<QWidget>("show")), {8, 8});
  EXPECT_EQ(stored("arm", "show") + stored("wrist", "show"), "falsefalse");
}

TEST_F(EditingInTheWindow, ABodyHasAMaterialAndItsMassCarriesOverToValues) {
  selectInTree("arm");
  EXPECT_THROW(find<QWidget>("referencePosition"), std::runtime_error);
  choose("material", "Steel");
  EXPECT_TRUE(find<QLabel>("massOfShapes").text().startsWith("Mass 7.85 kg"));
  enter("density", 0, "2.7 g/cm^3");
  EXPECT_EQ(find<QComboBox>({}, &find<QWidget>("material")).currentText(), "Aluminium");
  choose("massFrom", "values");
  EXPECT_EQ(field("mass").text(), "2.7");
  EXPECT_EQ(field("inertia", 2).text(), "0.01125");
}

TEST_F(EditingInTheWindow, PickAsksTheViewAndTheDescriptionIsEdited) {
  auto& description = find<QPlainTextEdit>("description");
  click(*description.viewport());
  QTest::keyClicks(&description, "A short arm.");
  press(Qt::Key_Return, Qt::ControlModifier);
  EXPECT_EQ(model().description(), "A short arm.");

  std::string request;
  const QObject receiver;
  QObject::connect(
      &document, &Document::pickRequested, &receiver,
      [&](ItemId item, const std::string& key) { request = model().at(item).name + " " + key; });
  selectInTree("wrist");
  click(find<QToolButton>("pick marker1"));
  EXPECT_EQ(request, "wrist marker1");
}

TEST_F(EditingInTheWindow, AddItemExplainsARefusalAndStaysOpen) {
  selectInTree("hand");
  press(Qt::Key_A, Qt::ShiftModifier);
  auto& dialog = find<QDialog>("addItemDialog");
  QTest::keyClicks(&find<QLineEdit>("search", &dialog), "spherical");
  auto& first = find<QComboBox>("marker0", &dialog);
  EXPECT_EQ(first.currentText(), "on ground");
  first.setCurrentText("on hand");
  QTest::keyClick(&dialog, Qt::Key_Return);
  EXPECT_TRUE(mentions(textOf(dialog), {"both its markers move with 'hand'"}));
  EXPECT_FALSE(document.isModified());
  dialog.reject();
}

TEST_F(EditingInTheWindow, EveryTypeIsAddedEditedAndDeleted) {
  // It is free to follow whatever it is tied to.
  document.edit("", [](ModelEdit& edit) {
    createRigidBody(edit, "loose", {{{"referencePosition", {0.2, 0.1, 0}}}});
  });
  const std::size_t itemCount = model().items().size();
  for (const ItemType& type : itemTypes()) {
    SCOPED_TRACE(type.name);
    document.select(idOf("loose"));
    trigger("addItem");
    auto& dialog = find<QDialog>("addItemDialog");
    find<QLineEdit>("search", &dialog).setText(toQt(type.name));
    QTest::keyClick(&dialog, Qt::Key_Return);
    ASSERT_FALSE(dialog.isVisible()) << textOf(dialog);
    const ItemId id = document.selection();
    ASSERT_EQ(model().at(id).type, &type);

    // Some types have no number and no flag, but each has its name.
    auto& inspector = find<QWidget>("inspector");
    const Record added = model().at(id).values;
    for (std::size_t row = 0; row < added.size(); ++row) {
      const Parameter& parameter = type.parameters[row];
      if ((parameter.kind == Parameter::Kind::Number ||
           parameter.kind == Parameter::Kind::Vector) &&
          added.applies(row) && parameter.whenEmpty.empty()) {
        enter(toQt(parameter.name), 0, "0.25");
        EXPECT_NE(model().at(id).values[row], added[row]) << textOf(inspector);
        break;
      }
    }
    auto& name = find<QLineEdit>("name", &inspector);
    click(name);
    press(Qt::Key_A, Qt::ControlModifier);
    QTest::keyClicks(&name, "subject");
    press(Qt::Key_Return);
    EXPECT_EQ(model().at(id).name, "subject");

    trigger("delete");
    ASSERT_EQ(model().find(id), nullptr);
    ASSERT_EQ(model().items().size(), itemCount);
  }
}

TEST_F(EditingInTheWindow, ListsWhatAnExpressionUsesByNumber) {
  ModelEdit edit(model());
  const ItemId sensor = edit.add(itemType("SensorExpression"), "gauge");
  document.replace(compile(edit.result()), "Gauge", {});
  selectInTree("gauge");
  const auto choose = [&](const QString& row, const QString& choice) {
    auto& list = find<QComboBox>(row);
    list.showPopup();
    list.hidePopup();
    ASSERT_GE(list.findText(choice), 0);
    Q_EMIT list.activated(list.findText(choice));
    QTest::qWait(50);
  };
  const Item& joint = *model().items(Category::Joint).front();
  const ItemIds both = {joint.values.at("marker1").as<ItemId>(), joint.id};
  const QStringList names = {toQt(model().at(both[0]).name), toQt(joint.name)};
  choose("uses 1", names[0]);
  choose("uses 2", names[1]);
  EXPECT_EQ(model().at(sensor).values.at("uses"), Value(both));
  choose("uses 2", "(remove)");
  EXPECT_EQ(model().at(sensor).values.at("uses"), Value(ItemIds{both[0]}));
}

}  // namespace
}  // namespace pivotry::test
