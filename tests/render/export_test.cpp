#include <cstdlib>
#include <numbers>

#include <glm/geometric.hpp>
#include <stb_image.h>

#include "engine/io/files.h"
#include "render/export/exporter.h"
#include "render/export/png_file.h"
#include "render/export/vector_scene.h"
#include "render/live/quality_governor.h"
#include "render/renderer.h"
#include "render/scene/framing.h"
#include "support/checks.h"
#include "support/models.h"
#include "support/problems.h"
#include "support/recorded_run.h"

namespace pivotry::test {
namespace {

// With another decoder than the library that wrote it.
Image readPicture(const std::filesystem::path& path) {
  Image image;
  stbi_uc* pixels = stbi_load(path.c_str(), &image.width, &image.height, nullptr, 4);
  image.rgba.assign(pixels, pixels + std::ptrdiff_t{4} * image.width * image.height);
  stbi_image_free(pixels);
  return image;
}

// In pixels.
double coveredArea(const Image& image) {
  double area = 0;
  for (std::size_t alpha = 3; alpha < image.rgba.size(); alpha += 4) {
    area += image.rgba[alpha] / 255.0;
  }
  return area;
}

double shareThatDiffers(const Image& first, const Image& second, int tolerance) {
  double count = 0;
  for (std::size_t index = 0; index < first.rgba.size(); ++index) {
    count += std::abs(first.rgba[index] - second.rgba.at(index)) > tolerance ? 1 : 0;
  }
  return count / static_cast<double>(first.rgba.size());
}

class Export : public testing::Test {
 protected:
  ExportJob jobFor(const SystemPointer& system, const std::string& name, int width = 640,
                   int height = 360) {
    ExportJob job{std::make_shared<Snapshot>(RecordedRun(system).finish()),
                  View{system->settings.view}.resized(width, height), folder / name};
    job.view.camera = cameraOf(*job.snapshot, job.view.aspect());
    job.range = job.snapshot->recording->span();
    return job;
  }

  ExportJob sliderCrank(const std::string& name, int width = 640, int height = 360) {
    return jobFor(
        loadProblem("slider-crank", {"timeIntegration.endTime=0.2", "forces.reactions=true"}), name,
        width, height);
  }

  // From the front, with nothing else in the picture. 360 pixels are 0.9 m.
  static void makePlain(Workbench& bench) {
    for (const char* assignment :
         {"grid.show=false", "markers.show=false", "general.drawCoordinateSystem=false",
          "camera.azimuth=0", "camera.elevation=0", "camera.projection=orthographic",
          "camera.distance=0.45/tan(15 deg)", "openGL.edges=false"}) {
      bench.assign(assignment);
    }
  }

  std::ptrdiff_t fileCount() const {
    const std::filesystem::directory_iterator files(folder / "");
    return std::distance(begin(files), end(files));
  }

  ScratchFolder folder;
};

TEST_F(Export, TilesGiveThePictureThatOnePieceDoes) {
  const ExportJob job = sliderCrank("wide.png", 4400, 1100);
  exportView(job);
  const Image whole = Renderer().render(*job.snapshot, job.view).image;
  EXPECT_LT(shareThatDiffers(whole, readPicture(job.path), 12), 2e-4);
}

TEST_F(Export, MovingFramesShowTheSameSceneInLessDetail) {
  ExportJob job = sliderCrank("unused.png");
  job.view.settings.forces.showLabels = false;
  Renderer renderer;
  const Image best = renderer.render(*job.snapshot, job.view).image;
  for (const Quality quality : {Quality::Quick, Quality::Rough}) {
    job.view.quality = quality;
    const Image moving = renderer.render(*job.snapshot, job.view).image;
    EXPECT_GT(shareThatDiffers(best, moving, 0), 0);
    EXPECT_LT(shareThatDiffers(best, moving, 80), 0.005);
  }
}

TEST_F(Export, TheLargestSideIsDrawnToItsEnd) {
  Workbench bench(0);
  makePlain(bench);
  bench.add("ShapeBox", "beam", {{"body", bench.ground}, {"size", {1000, 0.45, 0.1}}});
  ExportJob job = jobFor(bench.compiled(), "long.png", largestImageSide, 64);
  job.view.isTransparent = true;
  exportView(job);
  const Image image = readPicture(job.path);
  EXPECT_EQ(image.width, 16384);
  EXPECT_NEAR(coveredArea(image), 16384.0 * 32, 16384 * 0.05);
}

TEST_F(Export, LinesHaveTheirWidthAndTheyAndTextGrowWithThePicture) {
  Workbench bench(0);
  makePlain(bench);
  bench.assign("openGL.lineWidth=5");
  const ItemId line = bench.add(
      "ShapeLines", "line", {{"body", bench.ground}, {"segments", "-0.3, -0.2, 0, 0.3, 0.25, 0"}});
  const auto areaAt = [&](int width) {
    ExportJob job = jobFor(bench.compiled(), "line.png", width, width * 9 / 16);
    job.view.isTransparent = true;
    return coveredArea(drawPicture(job));
  };
  EXPECT_NEAR(areaAt(1280), 600 * 5 + std::numbers::pi * 2.5 * 2.5, 30);
  EXPECT_NEAR(areaAt(3840) / areaAt(1280), 9, 0.1);

  bench.remove(line);
  createForce(bench, "a long name", {bench.point("ball", 1, Vec3::Zero())},
              {{"loadVector", {1, 0, 0}}});
  bench.assign("bodies.show=false");
  bench.assign("forces.reactions=true");
  EXPECT_NEAR(areaAt(3840) / areaAt(1280), 9, 0.3);
}

TEST_F(Export, ATranslucentBodyKeepsItsColourOnATransparentBackground) {
  Workbench bench(0);
  makePlain(bench);
  bench.add("ShapeBox", "block", {{"body", bench.ground}, {"size", {0.4, 0.4, 0.4}}});
  const auto middleOf = [&] {
    ExportJob job = jobFor(bench.compiled(), "block.png");
    job.view.isTransparent = true;
    const Image image = drawPicture(job);
    EXPECT_EQ(image.rgba[3], 0);
    const std::uint8_t* pixel = &image.rgba[std::size_t{4} * (180 * 640 + 320)];
    return Eigen::Vector4i(pixel[0], pixel[1], pixel[2], pixel[3]);
  };
  const Eigen::Vector4i opaque = middleOf();
  bench.assign("bodies.opacity=0.4");
  EXPECT_LE((middleOf() - opaque).head<3>().cwiseAbs().maxCoeff(), 3);
  EXPECT_NEAR(middleOf()[3], 0.4 * 255, 1);
}

TEST_F(Export, AShadowFallsOnABodyAndHasASoftRim) {
  Workbench bench(0);
  makePlain(bench);
  bench.assign("camera.elevation=30 deg");
  bench.add("ShapeBox", "floor", {{"body", bench.ground}, {"size", {3, 0.02, 3}}});
  bench.add("ShapeBox", "roof",
            {{"body", bench.ground}, {"size", {0.4, 0.02, 0.6}}, {"localPosition", {0, 0.3, 0}}});
  const Image image = drawPicture(jobFor(bench.compiled(), "shadow.png"));
  std::vector<int> row;
  for (std::size_t x = 0; x < 320; ++x) {
    row.push_back(image.rgba[4 * (std::size_t{190} * 640 + x)]);
  }
  EXPECT_LT(row.back(), row.front() - 20);
  EXPECT_GE(std::ranges::count_if(
                row, [&](int red) { return red < row.front() - 1 && red > row.back() + 1; }),
            2);
}

TEST_F(Export, AStrobeShowsItsPosesAtEvenTimes) {
  Workbench bench(1);
  makePlain(bench);
  const ItemId ball = createMassPoint(bench, "ball", {{{"initialVelocity", {0.6, 0, 0}}}});
  bench.add("ShapeSphere", "shape", {{"body", ball}, {"radius", 0.03}});
  ExportJob job = jobFor(bench.compiled(), "strobe.png");
  job.view.isTransparent = true;
  job.strobePoses = 4;
  const Image image = drawPicture(job);
  const auto alphaAt = [&](std::size_t x) {
    return image.rgba[4 * (std::size_t{180} * 640 + 320 + x) + 3];
  };
  EXPECT_GT(alphaAt(0), 20);
  EXPECT_GT(alphaAt(80), alphaAt(0));
  EXPECT_GT(alphaAt(160), alphaAt(80));
  EXPECT_EQ(alphaAt(240), 255);
  EXPECT_EQ(alphaAt(40) + alphaAt(120) + alphaAt(200), 0);
}

// Neither can be painted over the other: the tilted plate is in front on the left, and behind on
// the right.
TEST_F(Export, VectorsHideWhatLiesBehindEvenWhereBodiesCross) {
  Workbench bench(0);
  makePlain(bench);
  bench.assign("general.style=print");
  bench.add("ShapeMesh", "flat",
            {{"body", bench.ground},
             {"useBodyColor", false},
             {"color", {1, 0, 0}},
             {"points", "-0.2, -0.1, 0; 0.2, -0.1, 0; 0.2, 0.1, 0; -0.2, 0.1, 0"},
             {"triangles", "0, 1, 2; 0, 2, 3"}});
  bench.add("ShapeMesh", "tilted",
            {{"body", bench.ground},
             {"useBodyColor", false},
             {"color", {0, 0, 1}},
             {"points", "-0.3, -0.05, 0.3; 0.4, -0.05, -0.4; 0.4, 0.05, -0.4; -0.3, 0.05, 0.3"},
             {"triangles", "0, 1, 2; 0, 2, 3"}});
  bench.add("ShapeLines", "wire",
            {{"body", bench.ground}, {"segments", "-0.5, 0.08, -1, 0.5, 0.08, -1"}});
  const ExportJob job = jobFor(bench.compiled(), "cross.svg");
  EdgeFinder edges;
  const Staging staging(*job.snapshot, job.view, edges);
  const VectorScene scene = flatten(staging, staging.scene, staging.clipFromScene, [](double) {});
  ASSERT_EQ(scene.bodies.size(), 2U);
  double upperArea = 0;
  for (const convex::Polygon& outline : scene.bodies[1].patches.at(0).outlines) {
    upperArea += convex::areaOf(outline);
  }
  EXPECT_GT(scene.bodies[1].patches[0].color.r, scene.bodies[1].patches[0].color.b);
  EXPECT_NEAR(upperArea, 160 * 80 - 80 * 40, 5);
  double length = 0;
  for (const convex::Polygon& path : scene.lines.at(0).paths) {
    length += glm::distance(path.front(), path.back());
  }
  EXPECT_NEAR(length, 400 - 160, 0.01);
}

TEST_F(Export, SvgHasItsLabelsAsTextAndEscapesNames) {
  ModelEdit edit(
      loadProblem("slider-crank", {"timeIntegration.endTime=0.125", "forces.motors=true"})->model);
  edit.rename(edit.result().at("load").id, "<load> & Größe");
  const ExportJob job = jobFor(compile(edit.result()), "figure.svg");
  exportView(job);
  const std::string text = textOf(job.path);
  EXPECT_TRUE(
      mentions(text, {"&#60;load&#62; &#38; Größe  60.0 N</text>", "rod gravity  7.85 N</text>"}));
  EXPECT_EQ(text.find("<image"), std::string::npos);
}

TEST_F(Export, APngCarriesItsSceneOnlyIfAskedAndADamagedOneIsRefused) {
  ExportJob job = sliderCrank("scene.png", 64, 64);
  exportView(job);
  EXPECT_TRUE(refuses([&] { loadScene(job.path); }, {"carries no scene"}));

  job.carriedModel = job.snapshot->system->model;
  job.view.camera.orbit(0.25, 0);
  exportView(job);
  const StoredScene scene = loadScene(job.path);
  EXPECT_EQ(scene.time, 0.2);
  EXPECT_EQ(scene.state, "");
  EXPECT_EQ(scene.model.items().size(), job.carriedModel->items().size());
  EXPECT_NEAR(resolveSettings(scene.model).camera.azimuth, job.view.camera.settings().azimuth,
              1e-5);

  std::string bytes = textOf(job.path);
  bytes[bytes.find("Pivotry scene") + 100] ^= 1;
  writeFile(job.path, bytes);
  EXPECT_TRUE(refuses([&] { loadScene(job.path); }, {"damaged"}));
  writeFile(job.path, bytes.substr(0, 200));
  EXPECT_TRUE(refuses([&] { loadScene(job.path); }, {"not a sound PNG"}));
}

TEST_F(Export, TheFirstFormatOfSceneStillOpens) {
  const StoredScene scene = loadScene(sourcePath("tests/data/scene-1.png"));
  EXPECT_EQ(scene.time, 0.125);
  EXPECT_EQ(compile(scene.model)->joints.size(), 4U);
}

TEST_F(Export, WhatIsCancelledLeavesTheOldFileAndNothingElse) {
  for (const char* name : {"a.png", "a.jpg", "a.svg", "a.mp4", "a.gif"}) {
    const ExportJob job = sliderCrank(name, 160, 90);
    writeFile(job.path, "old");
    const auto cancel = [](double share) {
      if (share > 0.5) {
        throw Interrupted();
      }
    };
    EXPECT_THROW(exportView(job, cancel), Interrupted) << name;
    EXPECT_EQ(textOf(job.path), "old");
    EXPECT_EQ(fileCount(), 1);
    std::filesystem::remove(job.path);
  }
}

TEST_F(Export, AFullDiskIsNamed) {
  for (const char* name : {"a.png", "a.jpg", "a.svg", "a.mp4", "a.gif"}) {
    const ExportJob job = sliderCrank(name, 160, 90);
    std::filesystem::create_symlink("/dev/full", job.path);
    EXPECT_TRUE(refuses([&] { exportView(job); }, {name, "No space left"}));
  }
}

TEST(QualityGovernor, GivesUpQualityWhileFramesAreSlowAndTakesItBack) {
  QualityGovernor governor;
  const auto draw = [&](int count, double seconds) {
    for (int frame = 0; frame < count; ++frame) {
      governor.noteFrame(std::chrono::duration<double>(seconds));
    }
    return governor.quality();
  };
  EXPECT_EQ(draw(3, 0.1), Quality::Best);
  EXPECT_EQ(draw(1, 0.1), Quality::Quick);
  EXPECT_EQ(draw(100, 0.02), Quality::Quick);
  EXPECT_EQ(draw(100, 0.1), Quality::Rough);
  EXPECT_EQ(draw(100, 0.001), Quality::Best);

  // No step down would be enough for these.
  EXPECT_EQ(draw(1, 1), Quality::Best);
  EXPECT_EQ(draw(1, 1), Quality::Rough);
  governor.noteStillFrame(std::chrono::milliseconds(50));
  EXPECT_EQ(governor.quality(), Quality::Rough);
  governor.noteStillFrame(std::chrono::milliseconds(30));
  EXPECT_EQ(governor.quality(), Quality::Best);
}

}  // namespace
}  // namespace pivotry::test
