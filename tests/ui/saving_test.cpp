#include <QAction>
#include <QListWidget>
#include <QMenuBar>
#include <QMessageBox>
#include <QPushButton>
#include <QSettings>

#include "engine/io/files.h"
#include "engine/io/model_file.h"
#include "engine/system/compile.h"
#include "support/checks.h"
#include "ui/plain_text.h"
#include "ui/shell/preferences.h"
#include "ui/window_driver.h"

namespace pivotry::test {
namespace {

class Saving : public Window {
 protected:
  Saving() {
    document.save(toQt(file), viewport.camera().settings());
    document.edit("describe", [](ModelEdit& edit) { edit.setDescription("edited"); });
  }

  void fillTheDisk() {
    std::filesystem::remove(file);
    std::filesystem::create_symlink("/dev/full", file);
    document.replace(compile(document.model()), "model", toQt(file));
    document.markUnsaved();
  }

  // Keeps the next box's text, presses its button, and leaves further dialogs to `then`.
  void willPress(const QString& caption, const std::function<void()>& then = {}) {
    onNextDialog([=, this](QWidget& dialog) {
      auto& box = dynamic_cast<QMessageBox&>(dialog);
      said = box.text().toStdString();
      const QList<QAbstractButton*> buttons = box.buttons();
      const auto button = std::ranges::find_if(
          buttons, [&](QAbstractButton* each) { return each->text().remove('&') == caption; });
      ASSERT_NE(button, buttons.end()) << said;
      (*button)->click();
      if (then) {
        then();
      }
    });
  }

  void save() { window.findChild<QAction*>("save")->trigger(); }

  ScratchFolder folder;
  std::filesystem::path file = folder / "model.pivotry";
  std::string said;
};

TEST_F(Saving, ToAFullDiskKeepsTheChangesAndOffersAnotherPlace) {
  fillTheDisk();
  willPress("Cancel");
  save();
  EXPECT_TRUE(mentions(said, {"not saved", "model.pivotry", "No space left"}));
  EXPECT_TRUE(document.isModified());

  willPress("Save", [this] { willPress("Cancel"); });
  EXPECT_FALSE(window.close());

  willPress("Save As…", [this] { answerFileDialog(toQt(folder / "other")); });
  save();
  EXPECT_FALSE(document.isModified());
  EXPECT_EQ(loadModel(folder / "other.pivotry").description(), "edited");
}

TEST_F(Saving, AsksBeforeItReplacesWhatAnotherProgramWrote) {
  save();  // Its own saves need no question.
  save();
  const std::string theirs = R"({"format": 99})";
  writeFile(file, theirs);
  std::filesystem::last_write_time(file,
                                   std::filesystem::last_write_time(file) + std::chrono::hours(1));
  willPress("Save As…", [this] { answerFileDialog(toQt(folder / "mine")); });
  save();
  EXPECT_TRUE(mentions(said, {"model.pivotry has been changed"}));
  EXPECT_EQ(textOf(file), theirs);

  std::filesystem::last_write_time(folder / "mine.pivotry", std::filesystem::last_write_time(file));
  document.edit("describe", [](ModelEdit& edit) { edit.setDescription("again"); });
  willPress("Replace");
  save();
  EXPECT_EQ(loadModel(folder / "mine.pivotry").description(), "again");
}

TEST_F(Saving, AnAutosaveOfANewerPivotryIsRefusedAndKept) {
  const std::filesystem::path slot = stateFolder().toStdString() + "/autosave/newer";
  std::filesystem::create_directories(slot);
  writeFile(slot / "model.pivotry", R"({"future": 1, "format": 99})");
  document.undo();
  willPress("OK");
  Q_EMIT window.menuBar()->actions().front()->menu()->aboutToShow();
  window.findChild<QAction*>("recover")->trigger();
  waitUntil([this] { return !said.empty(); });
  EXPECT_TRUE(mentions(said, {"format 99", "newer Pivotry"}));
  EXPECT_TRUE(mentions(textOf(slot / "model.pivotry"), {"future"}));
}

TEST_F(Saving, PreferencesThatCannotBeWrittenAreNamedAtTheStart) {
  EXPECT_EQ(whyPreferencesAreNotKept(), "");

  // Permissions do not stop root, but a folder in the file's place does.
  QSettings().sync();
  const std::filesystem::path preferences = QSettings().fileName().toStdString();
  std::filesystem::remove(preferences);
  std::filesystem::create_directories(preferences);
  Document otherDocument;
  const MainWindow other(otherDocument, *interpreter);
  std::filesystem::remove(preferences);
  const auto& messages = *other.findChild<QListWidget*>("messages");
  waitUntil([&] { return messages.count() > 0; });
  EXPECT_TRUE(mentions(messages.item(0)->text().toStdString(), {"not kept", preferences.string()}));
}

}  // namespace
}  // namespace pivotry::test
