#include <QApplication>
#include <QCheckBox>
#include <QDialog>
#include <QDockWidget>
#include <QLabel>
#include <QListWidget>
#include <QMenuBar>
#include <QMessageBox>
#include <QMimeData>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QSettings>
#include <QTest>
#include <QTextBlock>
#include <QToolBar>
#include <QToolButton>
#include <QTreeWidget>

#include "engine/io/files.h"
#include "engine/io/model_file.h"
#include "support/mesh_files.h"
#include "ui/commands/commands.h"
#include "ui/examples.h"
#include "ui/plain_text.h"
#include "ui/real_input.h"
#include "ui/script_driver.h"
#include "ui/shell/example_gallery.h"
#include "ui/shell/menu_entries.h"
#include "ui/shell/recent_files.h"
#include "ui/studio_process.h"
#include "ui/theme.h"

namespace pivotry::test {
namespace {

class Shell : public ScriptedWindow {
 protected:
  void trigger(const QString& command) { window.findChild<QAction*>(command)->trigger(); }

  QString saveBlank(const std::string& name) {
    saveModel(blankModel(), folder / name);
    return toQt(folder / name);
  }

  void open(const QString& path) {
    window.files().open(path);
    waitUntil([&] { return document.path() == path; });
  }

  // Opens the command search with real keys, and returns its list.
  QTreeWidget& search(const QString& words) {
    window.activateWindow();
    waitUntil([this] { return window.isActiveWindow(); });
    real::key("ctrl+k");
    real::type(words);
    return find<QTreeWidget>({}, &find<QWidget>("commandSearch"));
  }

  // Returns whether the window took them.
  bool drop(const QStringList& paths) {
    QMimeData data;
    data.setUrls(QUrl::fromStringList(
        QStringList(paths).replaceInStrings(QRegularExpression("^/"), "file:///")));
    const QPoint place = viewport.geometry().center();
    QDragEnterEvent entry(place, Qt::CopyAction | Qt::MoveAction, &data, Qt::LeftButton, {});
    QApplication::sendEvent(window.windowHandle(), &entry);
    QDropEvent release(place, Qt::CopyAction | Qt::MoveAction, &data, Qt::LeftButton, {});
    if (entry.isAccepted()) {
      QApplication::sendEvent(window.windowHandle(), &release);
    }
    QCoreApplication::sendPostedEvents();
    return release.isAccepted() && release.dropAction() == Qt::CopyAction;
  }

  void showStartPage() {
    trigger("showStartPage");
    waitUntil([this] { return isInSight("Start"); });
  }

  // A dock behind another tab is moved out of the window.
  bool isInSight(const QString& name) {
    const auto& dock = *window.findChild<QDockWidget*>(name);
    return dock.isVisible() && window.rect().intersects(dock.geometry());
  }
};

std::string labelsOf(const QWidget& widget) {
  QStringList texts;
  for (const QLabel* label : widget.findChildren<QLabel*>()) {
    texts.append(label->text());
  }
  return texts.join('|').toStdString();
}

// Of the pixels that it covers fully.
double lightnessOf(const QIcon& picture) {
  const QImage image = picture.pixmap(48).toImage();
  double sum = 0;
  int count = 0;
  for (int y = 0; y < image.height(); ++y) {
    for (int x = 0; x < image.width(); ++x) {
      if (image.pixelColor(x, y).alpha() == 255) {
        sum += image.pixelColor(x, y).lightnessF();
        ++count;
      }
    }
  }
  return sum / count;
}

TEST_F(Shell, NewOpensAModelWithOnlyTheGround) {
  press(Qt::Key_N, Qt::ControlModifier);
  EXPECT_EQ(document.title(), "Untitled");
  EXPECT_TRUE(document.path().isEmpty());
  EXPECT_EQ(document.model().items().size(), 1);
  EXPECT_FALSE(document.isModified());
}

TEST_F(Shell, TheStartPageTakesNoRoomFromTheViewAndGivesWayToAModel) {
  const QSize room = viewport.size();
  EXPECT_FALSE(isInSight("Start"));
  showStartPage();
  EXPECT_EQ(viewport.size(), room);

  click(find<QWidget>("card cam"));
  EXPECT_EQ(document.title(), "Cam");
  EXPECT_FALSE(isInSight("Start"));
  waitUntil([this] { return isInSight("Inspector"); });

  showStartPage();
  click(find<QWidget>("startNew"));
  EXPECT_EQ(document.title(), "Untitled");
  EXPECT_FALSE(isInSight("Start"));
}

TEST(Examples, EachHasAThumbnail) {
  for (const QString& name : exampleNames()) {
    EXPECT_FALSE(thumbnailOf(name).isNull()) << name.toStdString() << ": run ./dev thumbnails";
  }
}

TEST_F(Shell, RecentFilesAreListedOnceWithTheNewestFirst) {
  const QString first = saveBlank("R&D.pivotry");
  const QString second = saveBlank("second.pivotry");
  open(first);
  open(second);
  open(first);
  answerFileDialog(toQt(folder / "third"));
  trigger("saveAs");
  EXPECT_EQ(RecentFiles::paths(), QStringList({toQt(folder / "third.pivotry"), first, second}));

  EXPECT_EQ(search("r&d").topLevelItem(0)->text(1), "File › Open Recent");
  real::key("Return");
  waitUntil([&] { return document.path() == first; });

  for (int number = 0; number < 12; ++number) {
    document.save(toQt(folder / (std::to_string(number) + ".pivotry")), {});
  }
  EXPECT_EQ(RecentFiles::paths().size(), 10);
}

TEST_F(Shell, AMissingRecentFileIsExplainedAndForgottenOnlyOnRequest) {
  const QString path = saveBlank("gone.pivotry");
  open(path);
  QFile::remove(path);
  trigger("showStartPage");
  for (const auto answer : {QMessageBox::No, QMessageBox::Yes}) {
    std::string explanation;
    onNextDialog([&](QWidget& dialog) {
      auto& box = dynamic_cast<QMessageBox&>(dialog);
      explanation = box.text().toStdString();
      click(*box.button(answer));
    });
    click(find<QPushButton>("recentFile"));
    EXPECT_TRUE(mentions(explanation, {"gone.pivotry", "moved, renamed or deleted"}));
    EXPECT_EQ(RecentFiles::paths().contains(path), answer == QMessageBox::No);
  }
}

TEST_F(Shell, ADroppedModelOrScriptOpensAndAnythingElseIsExplained) {
  const QString model = saveBlank("dropped.pivotry");
  EXPECT_FALSE(drop({"mailto:nobody"}));
  drop({toQt(folder / "notes.txt")});
  drop({model, model});
  EXPECT_TRUE(mentions(messagesText(), {"'notes.txt' was not opened", "2 files were dropped"}));
  drop({toQt(folder / "cam.CSV")});
  EXPECT_TRUE(mentions(messagesText(), {"'cam.CSV' is a table", "in the inspector"}));
  EXPECT_EQ(document.title(), "Loads");

  document.edit("describe", [](ModelEdit& edit) { edit.setDescription("unsaved"); });
  bool wasAsked = false;
  onNextDialog([&](QWidget& dialog) {
    wasAsked = true;
    click(*dynamic_cast<QMessageBox&>(dialog).button(QMessageBox::Discard));
  });
  EXPECT_TRUE(drop({model}));
  waitUntil([&] { return document.path() == model; });
  EXPECT_TRUE(wasAsked);

  writeFile(folder / "hello.py", "print('hello from a drop')\n");
  EXPECT_TRUE(drop({toQt(folder / "hello.py")}));
  waitForPython();
  EXPECT_TRUE(mentions(consoleText(), {"hello from a drop"}));
}

TEST_F(Shell, ADroppedMeshJoinsTheModelOnShowAndOtherwiseOpens) {
  const QString mesh = toQt(writeMeshFile(folder / "block.stl", textStl(boxMesh({1, 2, 3}))));
  EXPECT_TRUE(drop({mesh}));
  waitUntil([&] { return window.findChild<QDialog*>("addMeshDialog") != nullptr; });
  find<QDialog>("addMeshDialog").accept();
  EXPECT_EQ(document.title(), "Loads");
  EXPECT_NE(document.model().find("block"), nullptr);
  document.undo();

  showStartPage();
  EXPECT_TRUE(drop({mesh}));
  waitUntil([&] { return document.path() == mesh; });
  EXPECT_EQ(document.model().items(Category::Body).size(), 2U);
}

const char* const twoSliders = R"(<robot name="lift">
  <link name="a"><inertial><mass value="1"/><inertia ixx="1" iyy="1" izz="1"/></inertial></link>
  <link name="b"><inertial><mass value="2"/><inertia ixx="1" iyy="1" izz="1"/></inertial></link>
  <link name="c"><inertial><mass value="3"/><inertia ixx="1" iyy="1" izz="1"/></inertial></link>
  <joint name="up" type="prismatic"><parent link="a"/><child link="b"/><axis xyz="0 0 1"/></joint>
  <joint name="out" type="prismatic"><parent link="b"/><child link="c"/></joint>
</robot>)";

TEST_F(Shell, ADroppedRobotShowsItsReportAndOpensAgainWithOtherChoices) {
  const QString robot = toQt(folder / "lift.URDF");
  writeFile(folder / "lift.URDF", twoSliders);
  EXPECT_TRUE(drop({robot}));
  waitUntil([&] { return isInSight("Import Report"); });
  EXPECT_EQ(RecentFiles::paths().value(0), robot);
  const QListWidget& report = find<QListWidget>("importReport");
  ASSERT_EQ(report.count(), 4);
  EXPECT_TRUE(mentions(report.item(1)->text().toStdString(), {"'up': line 5"}));

  find<QCheckBox>("floatingBase").click();
  waitUntil([&] { return document.model().find("a mount") == nullptr; });
  EXPECT_TRUE(find<QCheckBox>("floatingBase").isChecked());

  writeFile(folder / "bad.urdf", "<robot>\n<link>\n</robot>");
  std::string complaint;
  onNextDialog([&](QWidget& dialog) {
    complaint = labelsOf(dialog);
    dialog.close();
  });
  drop({toQt(folder / "bad.urdf")});
  waitUntil([&] { return !complaint.empty(); });
  EXPECT_TRUE(mentions(complaint, {"bad.urdf", "Line 3"}));
  EXPECT_EQ(document.path(), robot);
  EXPECT_EQ(report.count(), 4);

  open(saveBlank("blank.pivotry"));
  waitUntil([&] { return !isInSight("Import Report"); });
}

TEST_F(Shell, ARobotIsHeldByOneButtonAndSavedBesideItsFile) {
  writeFile(folder / "lift.urdf", twoSliders);
  open(toQt(folder / "lift.urdf"));
  waitUntil([&] { return document.isCurrent(*document.snapshot()); });
  QCoreApplication::processEvents();
  click(find<QToolButton>("holdAllJoints"));
  waitUntil([&] { return document.isModified() && document.isCurrent(*document.snapshot()); });
  EXPECT_NEAR(document.snapshot()->readout.efforts[document.system().joints[0].effort].drive[0],
              5 * 9.81, 1e-9);

  onNextDialog([](QWidget& dialog) { dynamic_cast<QDialog&>(dialog).accept(); });
  trigger("save");
  EXPECT_EQ(document.path(), toQt(folder / "lift.pivotry"));
  EXPECT_TRUE(
      refuses([&] { document.save(toQt(folder / "lift.urdf"), {}); }, {"never saved over"}));
  EXPECT_EQ(textOf(folder / "lift.urdf"), twoSliders);
}

TEST_F(Shell, TheSearchFindsCommandsThatWereAddedLaterAndRunsTheChosenOne) {
  QMenu* menu = window.menuBar()->addMenu("&Later")->addMenu("Deep");
  QString ran;
  addCommand(*menu, "tune", "Tune the Zither", {QKeySequence("Ctrl+Alt+T")}, [&] { ran = "tune"; });
  addCommand(*menu, "zither", "Zither", {}, [&] { ran = "zither"; });
  const QTreeWidget& list = search("zith");
  ASSERT_EQ(list.topLevelItemCount(), 2);
  EXPECT_EQ(list.topLevelItem(0)->text(0), "Zither");
  EXPECT_EQ(list.topLevelItem(1)->text(1), "Later › Deep");
  EXPECT_EQ(list.topLevelItem(1)->text(2), "Ctrl+Alt+T");
  real::key("Down", 3);
  real::key("Return");
  EXPECT_EQ(ran, "tune");
  EXPECT_EQ(QApplication::activePopupWidget(), nullptr);

  // Neither its space nor its letters are taken as shortcuts.
  const QTreeWidget& again = search("later deep zither");
  EXPECT_FALSE(document.isRunning());
  real::click(again.viewport()->mapToGlobal(again.visualItemRect(again.topLevelItem(1)).center()));
  EXPECT_EQ(ran, "zither");
}

TEST_F(Shell, TheSearchRunsNothingInPlaceOfADisabledCommand) {
  EXPECT_TRUE(search("add gravity").topLevelItem(0)->isDisabled());
  real::key("Return");
  EXPECT_TRUE(mentions(labelsOf(find<QWidget>("commandSearch")), {"cannot be done now"}));
  real::type("xyz");
  real::key("Return");
  EXPECT_TRUE(mentions(labelsOf(find<QWidget>("commandSearch")), {"No command"}));
  real::key("Escape");
  EXPECT_EQ(QApplication::activePopupWidget(), nullptr);
  EXPECT_FALSE(document.isModified());
}

TEST_F(Shell, EveryShortcutIsUniqueAndShownInTheSheetAndInItsButtonsTip) {
  press(Qt::Key_F1);
  const std::string sheet = labelsOf(find<QDialog>("controlsSheet"));
  QSet<QKeySequence> taken;
  for (const MenuEntry& entry : menuEntries(*window.menuBar())) {
    for (const QKeySequence& shortcut : entry.action->shortcuts()) {
      const std::string keys = shortcut.toString(QKeySequence::NativeText).toStdString();
      EXPECT_TRUE(mentions(sheet, {keys}));
      EXPECT_FALSE(taken.contains(shortcut)) << keys;
      taken.insert(shortcut);
    }
  }
  EXPECT_TRUE(mentions(sheet, {"Save As|Ctrl+Shift+S", "Orbit"}));

  for (const QToolButton* button : window.findChildren<QToolButton*>()) {
    if (const QAction* action = button->defaultAction()) {
      const QString keys = action->shortcut().toString(QKeySequence::NativeText);
      EXPECT_TRUE(mentions(button->toolTip().toStdString(), {keys.toStdString()}));
    }
  }
}

TEST_F(Shell, TheThemeSwitchesLiveWithIconsAndPrintedTextAndIsRemembered) {
  const QIcon saveIcon = window.findChild<QAction*>("save")->icon();
  const auto& console = *window.findChild<QPlainTextEdit*>("consoleOutput");
  command("6 * 7");
  const auto expectTheme = [&](bool isDark) {
    const QImage picture = window.menuBar()->grab().toImage();
    EXPECT_EQ(picture.pixelColor(picture.width() - 2, 2).lightnessF() < 0.5, isDark);
    EXPECT_EQ(viewport.palette().window().color().lightnessF() < 0.5, isDark);
    EXPECT_EQ(window.findChild<QWidget*>("tree")->palette().text().color(), themeColor(Ink::Text));
    EXPECT_EQ(themeColor(Ink::Text).lightnessF() > 0.5, isDark);
    EXPECT_EQ(lightnessOf(saveIcon) > 0.5, isDark);
    EXPECT_EQ(console.document()->lastBlock().textFormats().at(0).format.foreground().color(),
              themeColor(Ink::Text));
  };
  trigger("darkTheme");
  expectTheme(true);
  EXPECT_EQ(QSettings().value("window/theme"), "dark");
  trigger("lightTheme");
  expectTheme(false);

  QSettings().setValue("window/theme", "dark");
  applyTheme(*qApp);
  expectTheme(true);
}

TEST_F(Shell, EverythingFitsOnASmallScreen) {
  window.showStartPage();
  EXPECT_LE(window.minimumSizeHint().width(), 960);  // Full HD, at double pixel density.
  EXPECT_LE(window.minimumSizeHint().height(), 500);
  window.resize(1366, 700);
  waitUntil([this] { return viewport.geometry().bottom() < 700; });
  EXPECT_GE(viewport.width(), 680);
  EXPECT_GE(viewport.height(), 440);
  const auto& toolBar = find<QToolBar>("toolBar");
  EXPECT_LE(toolBar.sizeHint().width(), toolBar.width());
}

// Only one window can draw at a time, so these follow each other.
struct Studio {
  Studio() {
    window.show();
    EXPECT_TRUE(QTest::qWaitForWindowExposed(&window));
    QCoreApplication::processEvents();
  }

  QDockWidget& dock(const QString& name) const { return *window.findChild<QDockWidget*>(name); }

  Document document;
  MainWindow window{document, *Window::interpreter};
};

TEST(Layout, IsRememberedAndCanBeReset) {
  int usualWidth = 0;
  {
    Studio first;
    usualWidth = first.dock("Inspector").width();
    first.window.showStartPage();
    first.window.resize(1200, 700);
    first.window.addDockWidget(Qt::BottomDockWidgetArea, &first.dock("Model"));
    first.dock("Solver").setFloating(true);
    first.dock("Joints").close();
    first.window.resizeDocks({&first.dock("Inspector")}, {usualWidth + 90}, Qt::Horizontal);
    QCoreApplication::processEvents();
    first.window.close();
  }
  Studio second;
  EXPECT_EQ(second.window.size(), QSize(1200, 700));
  EXPECT_EQ(second.window.dockWidgetArea(&second.dock("Model")), Qt::BottomDockWidgetArea);
  EXPECT_TRUE(second.dock("Solver").isFloating());
  EXPECT_TRUE(QTest::qWaitForWindowExposed(&second.dock("Solver")));
  EXPECT_TRUE(second.dock("Joints").isHidden());
  EXPECT_TRUE(second.dock("Start").isHidden());
  EXPECT_EQ(second.dock("Inspector").width(), usualWidth + 90);

  second.window.findChild<QAction*>("resetLayout")->trigger();
  QCoreApplication::processEvents();
  EXPECT_EQ(second.window.dockWidgetArea(&second.dock("Model")), Qt::LeftDockWidgetArea);
  EXPECT_FALSE(second.dock("Solver").isFloating());
  EXPECT_FALSE(second.dock("Joints").isHidden());
  EXPECT_EQ(second.dock("Inspector").width(), usualWidth);

  // A panel that loses the last tab beside it needs its title bar again.
  second.dock("Parameters").setFloating(true);
  QCoreApplication::processEvents();
  EXPECT_EQ(second.dock("Joints").titleBarWidget(), nullptr);
}

TEST(Layout, ThatIsDamagedGivesWayToTheDefault) {
  QSettings().setValue("window/geometry", "nonsense");
  QSettings().setValue("window/panels", QByteArray(40, '\xff'));
  const Studio studio;
  EXPECT_EQ(studio.window.dockWidgetArea(&studio.dock("Model")), Qt::LeftDockWidgetArea);
  EXPECT_TRUE(studio.dock("Inspector").isVisible());
}

TEST(AScriptsWindow, LeavesThePreferencesAlone) {
  const ScratchFolder folder;
  writeFile(folder / "show.py",
            "import exudyn as exu\nSC = exu.SystemContainer()\nSC.AddSystem().Assemble()\n"
            "SC.renderer.Start()\nSC.renderer.DoIdleTasks()\n");
  StudioProcess script({"run", toQt(folder / "show.py")});
  script.focus("show.py - Pivotry");
  real::key("ctrl+q");
  EXPECT_TRUE(script.waitForEnd());
  EXPECT_EQ(QSettings().allKeys(), QStringList());
}

TEST_F(Shell, StartedFromTheDesktopItShowsWhyAFileIsRefused) {
  const QString good = saveBlank("good.pivotry");
  const QString broken = toQt(folder / "broken.pivotry");
  QFile::copy(good, broken);
  QFile::resize(broken, 5);

  EXPECT_NO_THROW(StudioProcess({"--from-desktop", good}).focus("good.pivotry - Pivotry"));
  EXPECT_NO_THROW(StudioProcess({"--from-desktop", broken}).focus("Pivotry"));
}

}  // namespace
}  // namespace pivotry::test
