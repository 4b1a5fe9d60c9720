#include <QAction>
#include <QDirIterator>
#include <QMessageBox>
#include <QPushButton>
#include <QTest>

#include "engine/io/files.h"
#include "engine/io/model_file.h"
#include "engine/model/subroutine.h"
#include "support/joints.h"
#include "support/subroutines.h"
#include "ui/examples.h"
#include "ui/plain_text.h"
#include "ui/real_input.h"
#include "ui/script_driver.h"
#include "ui/shell/autosave_slot.h"
#include "ui/shell/preferences.h"
#include "ui/studio_process.h"

namespace pivotry::test {
namespace {

// The text of every autosave, whether it is in use or not.
std::string autosavedText() {
  QByteArray text;
  QDirIterator files(stateFolder(), {"*.pivotry"}, QDir::Files, QDirIterator::Subdirectories);
  while (files.hasNext()) {
    QFile file(files.next());
    text += file.open(QFile::ReadOnly) ? file.readAll() : QByteArray();
  }
  return text.toStdString();
}

bool isAutosaved(const std::string& part) {
  return mentions(autosavedText(), {part});
}

bool isNothingAutosaved() {
  return QDir(stateFolder() + "/autosave").isEmpty();
}

// Two wheels without gravity, which the subroutine "law" ties.
Model tiedWheels() {
  JointBench bench;
  bench.wheel("first", {});
  bench.wheel("second", {});
  bench.add(
      "Coupler", "tie",
      {{"form", "subroutine"}, {"joint1", "first"}, {"joint2", "second"}, {"subroutine", "law"}});
  return bench.result();
}

const std::string lawInC = routineInC("COUSUB", "*out = disp[1] - 3 * disp[0];");

TEST(AfterACrash, UnsavedWorkOfAKilledProcessIsRecoveredAndSaved) {
  StudioProcess first;
  first.focus("Loads - Pivotry");
  StudioProcess::command("intermediate axis");
  first.focus("Intermediate axis - Pivotry");
  StudioProcess::command("add gravity to all bodies");
  first.focus("Intermediate axis* - Pivotry");
  StudioProcess::waitUntil([] { return isAutosaved("box gravity"); });
  EXPECT_TRUE(findAbandonedWork().empty());
  first.kill();

  const ScratchFolder folder;
  StudioProcess second({}, toQt(folder / ""));
  second.focus("Loads - Pivotry");
  real::key("Return");
  second.focus("Intermediate axis* - Pivotry");
  real::key("ctrl+s");
  second.focus("Save As");
  real::enter("rescued");
  second.focus("rescued.pivotry - Pivotry");
  real::key("ctrl+q");
  EXPECT_TRUE(second.waitForEnd());

  const Model rescued = loadModel(folder / "rescued.pivotry");
  EXPECT_NE(rescued.find("box gravity"), nullptr);
  EXPECT_EQ(rescued.parameters(), loadExample("intermediate-axis").parameters());
  EXPECT_TRUE(isNothingAutosaved());
}

TEST(AfterACrash, TheEditThatLoadedACrashingSubroutineIsRecovered) {
  const SubroutineFolder folder;
  const auto buildLaw = [&](const std::string& onLoading) {
    folder.build("law.c",
                 "#include <signal.h>\n#include <stdio.h>\n"
                 "__attribute__((constructor)) static void onLoading(void) {" +
                     onLoading + "}\n" + lawInC);
  };
  buildLaw(R"(fclose(fopen(")" + (folder / "loaded").string() + R"(", "w"));)");
  const QString path = toQt(folder / "wheels.pivotry");
  saveModel(tiedWheels(), path.toStdString());

  StudioProcess first({path, "--trust"});
  first.focus("wheels.pivotry - Pivotry");
  StudioProcess::waitUntil([&] { return std::filesystem::exists(folder / "loaded"); });
  buildLaw("raise(SIGKILL);");  // The next edit loads it. This signal leaves no core file.
  StudioProcess::command("add gravity to all bodies");
  EXPECT_FALSE(first.waitForEnd());
  EXPECT_EQ(loadModel(path.toStdString()).find("first body gravity"), nullptr);

  saveModel(blankModel(), folder / "other.pivotry");
  StudioProcess second({toQt(folder / "other.pivotry")});
  second.focus("other.pivotry - Pivotry");
  real::key("Return");
  second.focus("wheels.pivotry* - Pivotry");
  real::key("ctrl+s");
  second.focus("wheels.pivotry - Pivotry");
  real::key("ctrl+q");
  EXPECT_TRUE(second.waitForEnd());
  EXPECT_TRUE(
      mentions(textOf(path.toStdString()), {"first body gravity", R"("subroutine": "law")"}));
  EXPECT_TRUE(isNothingAutosaved());
}

class Autosaving : public ScriptedWindow {
 protected:
  void describe(const std::string& text) {
    document.edit("describe", [&](ModelEdit& edit) { edit.setDescription(text); });
  }

  void describeAndWait(const std::string& text) {
    describe(text);
    waitUntil([&] { return isAutosaved(text); });
  }

  // As a window that was killed leaves it. Returns the path of the copy.
  static QString abandon(const Model& model, const Origin& origin) {
    AutosaveSlot slot(origin);
    slot.write(model);
    return slot.modelPath();
  }

  void clickOnStartPage(const QString& name) {
    window.showStartPage();
    click(find<QPushButton>(name));
  }

  static void answer(QMessageBox::StandardButton button) {
    onNextDialog(
        [button](QWidget& dialog) { click(*dynamic_cast<QMessageBox&>(dialog).button(button)); });
  }
};

TEST_F(Autosaving, TheCopyGoesWithTheLastUnsavedChange) {
  describeAndWait("undone");
  press(Qt::Key_Z, Qt::ControlModifier);
  waitUntil(isNothingAutosaved);

  describeAndWait("saved");
  answerFileDialog(toQt(folder / "mine"));
  press(Qt::Key_S, Qt::ControlModifier);
  waitUntil(isNothingAutosaved);

  describeAndWait("left for another");
  answer(QMessageBox::Cancel);
  press(Qt::Key_N, Qt::ControlModifier);
  EXPECT_TRUE(isAutosaved("left for another"));
  answer(QMessageBox::Discard);
  press(Qt::Key_N, Qt::ControlModifier);
  waitUntil(isNothingAutosaved);

  describeAndWait("left by quitting");
  answer(QMessageBox::Discard);
  press(Qt::Key_Q, Qt::ControlModifier);
  waitUntil(isNothingAutosaved);
}

TEST_F(Autosaving, EditsThatNeverPauseAreWrittenToo) {
  int count = 0;
  waitUntil([&] {
    describe("restless " + std::to_string(++count));
    return isAutosaved("restless");
  });
  EXPECT_GT(count, 1);
}

// No events are handled here, so whatever is on disk was written within an edit.
TEST_F(Autosaving, AnEditIsOnDiskBeforeASubroutineMayBeLoadedButADragDoesNotWait) {
  const SubroutineFolder files;
  files.build("law.c", lawInC);
  const Model model = withSubroutinesIn(tiedWheels(), files / "");
  document.replace(compile(model), "Wheels", {});
  describe("not trusted");
  EXPECT_FALSE(isAutosaved("not trusted"));
  document.trustSubroutinesOf(model);
  EXPECT_TRUE(isAutosaved("not trusted"));

  describe("in the midst of a drag");
  EXPECT_FALSE(isAutosaved("in the midst of a drag"));
  document.edit("change par",
                [&](ModelEdit& edit) { edit.set(model.at("tie").id, "par", {77.5}); });
  EXPECT_TRUE(isAutosaved("77.5"));
}

TEST_F(Autosaving, ChangesAreOnDiskBeforeAPythonCommandRuns) {
  describe("before the command");
  window.scripts().runCommand("1 + 1");
  EXPECT_TRUE(isAutosaved("before the command"));
}

TEST_F(Autosaving, AFailureIsReportedOnce) {
  QDir().mkpath(stateFolder());
  writeFile(stateFolder().toStdString() + "/autosave", "a file where the folder should be");
  int reportCount = 0;
  const QObject listener;
  QObject::connect(&document, &Document::reported, &listener, [&](const Diagnostic& message) {
    reportCount += message.message.starts_with("Autosave") ? 1 : 0;
  });
  for (const char* text : {"first", "second"}) {
    describe(text);
    command("1 + 1");
  }
  EXPECT_EQ(reportCount, 1);
  EXPECT_TRUE(mentions(messagesText(), {"would lose", "/autosave", "permissions"}));

  QFile::remove(stateFolder() + "/autosave");
  describeAndWait("third");
}

TEST_F(Autosaving, TheCopyHasTheCameraOnShow) {
  describeAndWait("seen from above");
  press(Qt::Key_5);
  waitUntil([] { return isAutosaved("orthographic"); });
  EXPECT_TRUE(viewport.camera().isOrthographic());
}

TEST_F(Autosaving, RecoveryBringsBackThePathTheCameraAndSubroutinesWithoutTrust) {
  const SubroutineFolder files;
  files.build("law.c", lawInC);
  ModelEdit work(withSubroutinesTrusted(withSubroutinesIn(tiedWheels(), files / "")));
  work.assign("camera.distance=4.25");
  const QString path = toQt(files / "wheels.pivotry");
  const QString copy = abandon(work.result(), {"wheels.pivotry", path, toQt(files / "")});
  saveModel(blankModel(), path.toStdString());
  std::filesystem::last_write_time(
      path.toStdString(),
      std::filesystem::last_write_time(copy.toStdString()) + std::chrono::hours(1));

  clickOnStartPage("recover");
  waitUntil([&] { return document.path() == path; });
  EXPECT_TRUE(window.isWindowModified());
  EXPECT_EQ(viewport.camera().settings().distance, 4.25);
  const NamedSubroutine named = untrustedSubroutines(document.model()).at(0);
  EXPECT_EQ(named.file->name(), "law");
  EXPECT_TRUE(std::filesystem::exists(named.file->folders().at(0) / "law.so"));
  EXPECT_TRUE(mentions(messagesText(), {"has been changed since", "Run asks"}));

  // A second crash would lose nothing, and no other window is offered the work meanwhile.
  EXPECT_TRUE(QFile::exists(copy));
  EXPECT_TRUE(findAbandonedWork().empty());
}

TEST_F(Autosaving, AbandonedWorkStaysUntilTheUserDeletesIt) {
  const QString copy = abandon(blankModel(), {"Untitled", "", "/"});
  press(Qt::Key_N, Qt::ControlModifier);
  answer(QMessageBox::No);
  clickOnStartPage("discard");
  EXPECT_TRUE(QFile::exists(copy));
  answer(QMessageBox::Yes);
  clickOnStartPage("discard");
  EXPECT_TRUE(isNothingAutosaved());
}

TEST_F(Autosaving, WorkThatAnotherWindowHasTakenIsLeftToIt) {
  abandon(blankModel(), {"Shared", "", "/"});
  window.showStartPage();
  const std::shared_ptr<AutosaveSlot> taken = AutosaveSlot::claim(findAbandonedWork().at(0));
  click(find<QPushButton>("recover"));
  EXPECT_TRUE(mentions(messagesText(), {"Another window", "Shared"}));
  EXPECT_EQ(document.title(), "Loads");
  EXPECT_TRUE(QFile::exists(taken->modelPath()));
}

TEST_F(Autosaving, ADamagedCopyIsExplainedAndKept) {
  const QString copy = abandon(blankModel(), {"Damaged", "", "/"});
  writeFile(copy.toStdString(), R"({"format": 1, "itemz": []})");
  std::string complaint;
  onNextDialog([&](QWidget& box) {
    complaint = dynamic_cast<QMessageBox&>(box).text().toStdString();
    box.close();
  });
  clickOnStartPage("recover");
  waitUntil([&] { return !complaint.empty(); });
  EXPECT_TRUE(mentions(complaint, {"Damaged", copy.toStdString(), "Did you mean 'items'?"}));
  EXPECT_EQ(document.title(), "Loads");
  waitUntil([] { return findAbandonedWork().size() == 1; });
}

}  // namespace
}  // namespace pivotry::test
