#include <QAction>
#include <QComboBox>
#include <QDialog>
#include <QLabel>
#include <QLineEdit>
#include <QMessageBox>

#include "engine/mesh/file_mesh.h"
#include "support/mesh_files.h"
#include "support/models.h"
#include "ui/plain_text.h"
#include "ui/script_driver.h"
#include "ui/shell/autosave_slot.h"

namespace pivotry::test {
namespace {

class MeshesInTheWindow : public ScriptedWindow {
 protected:
  MeshesInTheWindow() { document.replace(Workbench().compiled(), "Empty", {}); }

  // A block of 100 by 200 by 300, with no unit.
  QDialog& beginToAddBlock() {
    answerFileDialog(toQt(path));
    window.findChild<QAction*>("addMesh")->trigger();
    waitUntil([this] { return window.findChild<QDialog*>("addMeshDialog") != nullptr; });
    return find<QDialog>("addMeshDialog");
  }

  double mass() const { return document.system().nodes.at(1).mass_N.mass; }

  std::string path = writeMeshFile(folder / "block.stl", binaryStl(boxMesh({100, 200, 300})));
};

TEST_F(MeshesInTheWindow, AreAddedInTheChosenUnitAsOneStep) {
  QDialog& dialog = beginToAddBlock();
  EXPECT_EQ(find<QLabel>("meshSize", &dialog).text(), "0.1 m × 0.2 m × 0.3 m");
  find<QComboBox>("meshUnit", &dialog).setCurrentText("centimetres");
  EXPECT_EQ(find<QLabel>("meshSize", &dialog).text(), "1 m × 2 m × 3 m");
  dialog.accept();
  EXPECT_NEAR(mass(), 6 * 2700, 1e-9);
  EXPECT_EQ(document.selection(), document.model().at("block").id);
  waitUntil([this] { return window.findChild<QDialog*>("addMeshDialog") == nullptr; });

  QDialog& again = beginToAddBlock();
  find<QComboBox>("meshHost", &again).setCurrentText("a shape of block");
  again.accept();
  EXPECT_NEAR(mass(), 6.006 * 2700, 1e-9);
  document.undo();
  document.undo();
  EXPECT_EQ(document.model().items().size(), 1U);
}

TEST_F(MeshesInTheWindow, GetAnotherFileInTheInspectorOnlyIfItCanBeRead) {
  beginToAddBlock().accept();
  document.save(toQt(folder / "model.pivotry"), {});
  document.select(document.model().at("block shape").id);
  const auto shownName = [this] { return find<QLineEdit>({}, &find<QWidget>("file")).text(); };
  waitUntil([this] { return window.findChild<QLabel*>("fileStatus") != nullptr; });
  EXPECT_EQ(shownName(), "block.stl");
  EXPECT_EQ(find<QLabel>("fileStatus").text(), "12 triangles, closed");

  writeMeshFile(folder / "parts/cube.stl", textStl(boxMesh({100, 100, 100})));
  enter("file", 0, "parts/cube.stl");
  waitUntil([this] { return std::abs(mass() - 2.7) < 1e-9; });

  QString refusal;
  writeMeshFile(folder / "bad.stl", "solid\nfacet");
  onNextDialog([&](QWidget& box) {
    refusal = static_cast<QMessageBox&>(box).text();
    box.close();
  });
  enter("file", 0, "bad.stl");
  waitUntil([&] { return !refusal.isEmpty(); });
  EXPECT_TRUE(mentions(refusal.toStdString(), {"'bad.stl'", "Line 2"}));
  EXPECT_EQ(shownName(), "parts/cube.stl");
}

TEST_F(MeshesInTheWindow, KeepTheirFilesWhenPastedOrRecovered) {
  beginToAddBlock().accept();
  window.findChild<QAction*>("copy")->trigger();
  document.replace(Workbench().compiled(), "Another", "/elsewhere/another.pivotry");
  window.findChild<QAction*>("paste")->trigger();
  EXPECT_NEAR(mass(), 0.006 * 2700, 1e-9);

  AutosaveSlot slot({.folder = toQt(folder / "")});
  slot.write(document.model());
  EXPECT_EQ(slot.read().at("block shape").values.at("file"), Value(path));
  slot.remove();
}

TEST_F(MeshesInTheWindow, RefuseAnUndoThatNeedsAFileWhichHasGone) {
  Workbench bench;
  const ItemId body = createRigidBody(bench, "body", {{}, {{"massFrom", "shapes"}}});
  const ItemId shape = bench.add("ShapeMeshFile", "block", {{"body", body}, {"file", path}});
  document.replace(bench.compiled(), "Block", {});
  const std::string cube = writeMeshFile(folder / "cube.stl", textStl(boxMesh({1, 1, 1})));
  document.edit("", [&](ModelEdit& edit) { edit.set(shape, "file", cube); });
  std::filesystem::remove(path);
  waitUntil([this] { return !findMesh(path).mesh; });
  document.undo();
  EXPECT_NEAR(mass(), 1000, 1e-9);
  EXPECT_TRUE(document.history().canUndo());
  waitUntil([this] { return messagesText().find("missing") != std::string::npos; });
}

}  // namespace
}  // namespace pivotry::test
