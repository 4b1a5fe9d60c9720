#include <cstdlib>

#include "app/program.h"
#include "engine/io/files.h"

namespace pivotry::test {
namespace {

// A black ball that crosses a white picture at 100 pixels a second.
constexpr const char* ballModel = R"json({
  "format": 1,
  "solver": {"timeIntegration.endTime": 1, "solutionSettings.sensorsWritePeriod": 0.5},
  "view": {"general.style": "print", "general.drawCoordinateSystem": false},
  "camera": {"camera.target": [0.5, 0, 0], "camera.azimuth": 0, "camera.elevation": 0,
             "camera.projection": "orthographic", "camera.distance": "0.4/tan(15 deg)"},
  "items": [
    {"type": "NodePoint", "name": "node", "initialVelocity": [1, 0, 0]},
    {"type": "MassPoint", "name": "ball", "node": "node", "color": [0, 0, 0, 1]},
    {"type": "ShapeSphere", "name": "shape", "body": "ball", "radius": 0.1}]})json";

class Render : public Program {
 protected:
  static constexpr std::size_t width = 160;
  static constexpr std::size_t height = 80;

  Render() { writeFile(folder / "ball.pivotry", ballModel); }

  int render(const std::string& arguments, const std::string& launcher = {}) {
    return pivotry("render ball.pivotry --size 160x80 " + arguments, launcher);
  }

  // The ball's x in each frame, as ffmpeg decodes them.
  std::vector<double> placesIn(const std::string& name) {
    const std::string command = "cd '" + (folder / "").string() + "' && ffmpeg -v error -y -i " +
                                name +
                                " -fps_mode passthrough -f rawvideo -pix_fmt gray frames.raw";
    EXPECT_EQ(std::system(command.c_str()), 0);
    const std::string pixels = textOf(folder / "frames.raw");
    std::vector<double> places;
    for (std::size_t first = 0; first < pixels.size(); first += width * height) {
      double count = 0;
      double sum = 0;
      for (std::size_t index = 0; index < width * height; ++index) {
        if (static_cast<unsigned char>(pixels[first + index]) < 220) {
          ++count;
          sum += static_cast<double>(index % width) + 0.5;
        }
      }
      places.push_back((sum / count - 30) / 100);
    }
    return places;
  }
};

TEST_F(Render, AVideoHasThirtyFramesForEachSimulatedSecond) {
  for (const std::string name : {"ball.mp4", "ball.gif"}) {
    ASSERT_EQ(render("-o " + name), 0) << errors;
    const std::vector<double> places = placesIn(name);
    ASSERT_EQ(places.size(), 30U);
    for (std::size_t frame = 0; frame < places.size(); ++frame) {
      EXPECT_NEAR(places[frame], static_cast<double>(frame) / 30, 0.005) << name;
    }
  }
}

TEST_F(Render, AVideoTakesItsRangeItsRateAndItsSpeed) {
  ASSERT_EQ(render("-o ball.mp4 --time 0.2 --end '600 ms' --fps 10 --speed 0.5"), 0) << errors;
  const std::vector<double> places = placesIn("ball.mp4");
  ASSERT_EQ(places.size(), 8U);
  EXPECT_NEAR(places.front(), 0.2, 0.005);
  EXPECT_NEAR(places.back(), 0.55, 0.005);
}

TEST_F(Render, WithoutFfmpegItSaysSoAndLeavesNoFile) {
  EXPECT_EQ(render("-o ball.mp4", "env PATH=/nonexistent"), 2);
  EXPECT_TRUE(mentions(errors, {"ffmpeg", "not found", "install"}));
  for (const auto& entry : std::filesystem::directory_iterator(folder / "")) {
    EXPECT_NE(entry.path().extension(), ".mp4");
    EXPECT_NE(entry.path().extension(), ".part");
  }
}

TEST_F(Render, APngWithItsSceneIsAModelThatGivesTheSamePicture) {
  ASSERT_EQ(render("-o first.png --time 0.37 --with-scene"), 0) << errors;
  ASSERT_EQ(pivotry("render first.png --size 160x80 -o second.png"), 0) << errors;
  EXPECT_NEAR(placesIn("second.png").at(0), 0.37, 0.005);
  EXPECT_EQ(pivotry("convert first.png again.pivotry"), 0) << errors;
  EXPECT_EQ(pivotry("check second.png"), 2);
  EXPECT_TRUE(mentions(errors, {"carries no scene"}));
}

TEST_F(Render, RefusesChoicesThatDoNotSuitTheFormat) {
  const std::vector<std::pair<std::string, std::string>> refusals = {
      {"-o a.jpg --transparent", "only PNG and SVG"},
      {"-o a.svg --with-scene", "only a PNG"},
      {"-o a.mp4 --strobe 5", "strobe"},
      {"-o a.png --strobe 1", "from 2 to 100"},
      {"-o a.gif --fps 60", "from 1 to 50"},
      {"-o a.mp4 --time 2", "later end"},
      {"-o a.mp4 --static", "--static"},
      {"-o a.mp4 --speed 1e-9", "frames"},
      {"-o a.png --time soon", "--time"},
      {"-o a.tiff", ".svg"}};
  for (const auto& [arguments, reason] : refusals) {
    EXPECT_EQ(render(arguments), 2) << arguments;
    EXPECT_TRUE(mentions(errors, {reason}));
  }
}

}  // namespace
}  // namespace pivotry::test
