#include <QApplication>
#include <QLineEdit>
#include <QMessageBox>
#include <QPushButton>
#include <QTimer>
#include <map>
#include <random>

#include "engine/io/model_file.h"
#include "ui/building_driver.h"

namespace pivotry::test {
namespace {

class RandomEdits : public Building {
 protected:
  using Edit = std::function<void()>;

  // The generator's own numbers are the same in every library, unlike those of a distribution.
  int below(std::size_t count) { return static_cast<int>(generator_() % count); }

  Vec3 anyPoint() { return {0.05 * below(13) - 0.05, 0.05 * below(9) + 0.05, 0}; }

  Vec3 pointOfABody() {
    const Snapshot& shown = settle();
    const Vec3 p_W = shown.X_WN[below(shown.X_WN.size())].position;
    const Eigen::AlignedBox3d inSight(Vec3(-0.1, 0.03, -1), Vec3(0.6, 0.48, 1));
    return inSight.contains(p_W) ? p_W : anyPoint();
  }

  Edit withTool(const char* key, int clicksOnBodies, int clicksAnywhere) {
    return [=, this] {
      real::key(key);
      for (int click = 0; click < clicksOnBodies + clicksAnywhere; ++click) {
        clickAt(click < clicksOnBodies ? pointOfABody() : anyPoint());
      }
      real::key("q");
    };
  }

  // Two clicks on nothing would fit the view, and the camera is in the file.
  Edit withSelection(const Edit& edit) {
    return [=, this] {
      hoverAt(pointOfABody());
      if (document.hovered()) {
        real::buttonDown();
        real::buttonUp();
        settle();
        edit();
      }
    };
  }

  Edit typing(const QString& keys) {
    return withSelection([=, this] {
      real::enter(keys.arg(below(9) + 1));
      real::key("Escape");
    });
  }

  void dragABody() {
    const Vec3 from_W = pointOfABody();
    hoverAt(from_W);
    const Item* item = document.model().find(document.hovered());
    if (item != nullptr && item->type->has(Feature::Mass)) {
      dragAlong({from_W, anyPoint(), anyPoint()});
    }
  }

  void deleteSelection() {
    QTimer agree;
    agree.callOnTimeout([&] {
      if (const auto* box = qobject_cast<QMessageBox*>(QApplication::activeModalWidget())) {
        agree.stop();
        for (const QAbstractButton* button : box->buttons()) {
          if (button->text().contains("Delete")) {
            real::click(real::centreOf(*button));
          }
        }
      }
    });
    agree.start(20);
    real::key("Delete");
    activate(window);
  }

  std::vector<std::pair<std::string, Edit>> kindsOfEdit() {
    return {
        {"link", withTool("l", 1, 1)},
        {"box", withTool("b", 0, 2)},
        {"point mass", withTool("shift+o", 0, 1)},
        {"pin", withTool("p", 1, 0)},
        {"hinge", withTool("j", 2, 0)},
        {"slider", withTool("shift+j", 1, 2)},
        {"spring", withTool("s", 1, 1)},
        {"force", withTool("n", 1, 1)},
        {"motor", withTool("m", 1, 0)},
        {"drag", [this] { dragABody(); }},
        {"move", typing("gy%1 mm")},
        {"rotate", typing("r%1")},
        {"duplicate", withSelection([] { real::key("ctrl+d"); })},
        {"delete", withSelection([this] { deleteSelection(); })},
        {"cut", withSelection([] { real::key("ctrl+x"); })},
        {"paste", [] { real::key("ctrl+v"); }},
        {"rename", withSelection([this] {
           typeInto(find<QLineEdit>("name"), QString("part %1").arg(below(1000)));
         })},
        {"value", withSelection([this] {
           if (document.model().at(document.selection()).type->name == "RigidBody") {
             typeInto("density", QString::number(500 + below(5000)));
           }
         })},
    };
  }

 private:
  std::mt19937 generator_{7};
};

TEST_F(RandomEdits, TwoHundredAreUndoneToTheIdenticalFileAndRedone) {
  constexpr std::size_t count = 200;
  drawCrankRocker();
  const std::filesystem::path path = folder / "model.pivotry";
  chooseFile("ctrl+s", path);
  const auto save = [&] {
    real::key("ctrl+s");
    EXPECT_FALSE(document.isModified());
    return textOf(path);
  };
  const std::string firstFile = textOf(path);

  const auto kinds = kindsOfEdit();
  std::map<std::string, int> counts;
  std::vector<std::string> steps = {writeModel(document.model())};
  for (int tries = 0; steps.size() <= count; ++tries) {
    ASSERT_LT(tries, 5 * count);
    const auto& [name, edit] = kinds[below(kinds.size())];
    const std::uint64_t before = document.model().revision();
    edit();
    settle();
    if (document.model().revision() != before) {
      steps.push_back(writeModel(document.model()));
      ++counts[name];
    }
  }
  for (const auto& kind : kinds) {
    EXPECT_GT(counts[kind.first], 0) << kind.first;
  }
  picture("random");
  const std::string lastFile = save();
  ASSERT_NE(lastFile, firstFile);

  for (std::size_t step = count; step-- > 0;) {
    real::key("ctrl+z");
    ASSERT_TRUE(writeModel(document.model()) == steps[step]) << "undoing to step " << step;
  }
  EXPECT_EQ(save(), firstFile);
  for (std::size_t step = 1; step <= count; ++step) {
    real::key("ctrl+shift+z");
    ASSERT_TRUE(writeModel(document.model()) == steps[step]) << "redoing step " << step;
  }
  EXPECT_EQ(save(), lastFile);
}

}  // namespace
}  // namespace pivotry::test
