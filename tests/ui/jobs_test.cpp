// The two jobs of docs/results.md and docs/pictures.md.

#include <QApplication>
#include <QCheckBox>
#include <QComboBox>
#include <QDialog>
#include <QDropEvent>
#include <QImage>
#include <QLabel>
#include <QLineEdit>
#include <QMimeData>
#include <QPainter>
#include <QPushButton>
#include <QSpinBox>
#include <QSvgRenderer>
#include <QTest>
#include <QTimer>
#include <QToolButton>
#include <numbers>

#include <fmt/core.h>

#include "render/export/exporter.h"
#include "support/slider_crank.h"
#include "ui/examples.h"
#include "ui/plain_text.h"
#include "ui/results_driver.h"

namespace pivotry::test {
namespace {

using std::numbers::pi;

class Jobs : public Results {
 protected:
  // The tables follow a moment later.
  void expectCell(const QString& table, const QString& row, const QString& column, double value,
                  double tolerance) {
    std::ignore = QTest::qWaitFor(
        [&] { return std::abs(cellOf(table, row, column).order - value) <= tolerance; }, 30000);
    EXPECT_NEAR(cellOf(table, row, column).order, value, tolerance)
        << (row + ", " + column).toStdString();
  }

  void exportPicture(const QString& name, const std::function<void(QWidget&)>& makeChoices) {
    onNextDialog([&](QWidget& dialog) {
      activate(dialog);
      makeChoices(dialog);
      waitUntil([&] { return !dialog.findChild<QLabel*>("preview")->pixmap().isNull(); });
      picture("dialog", &dialog);
      willSaveAsAfter(dialog, name);
      real::click(real::centreOf(*dialog.findChild<QPushButton*>("exportButton")));
    });
    real::key("ctrl+p");
    waitForMessage(name);
  }

  void drop(const std::filesystem::path& path) {
    QMimeData data;
    data.setUrls({QUrl::fromLocalFile(toQt(path))});
    const QPoint place = viewport.mapTo(&window, viewport.rect().center());
    QDragEnterEvent entry(place, Qt::CopyAction, &data, Qt::LeftButton, {});
    QDropEvent release(place, Qt::CopyAction, &data, Qt::LeftButton, {});
    QApplication::sendEvent(window.windowHandle(), &entry);
    QApplication::sendEvent(window.windowHandle(), &release);
  }

 private:
  void willSaveAsAfter(QWidget& dialog, const QString& name) {
    QObject::connect(&dynamic_cast<QDialog&>(dialog), &QDialog::accepted,
                     [this, name] { willSaveAs(name); });
  }
};

double shareThatDiffers(const QImage& first, const QImage& second) {
  double count = 0;
  for (int y = 0; y < first.height(); ++y) {
    for (int x = 0; x < first.width(); ++x) {
      count += std::abs(qGray(first.pixel(x, y)) - qGray(second.pixel(x, y))) > 60 ? 1 : 0;
    }
  }
  return count / first.width() / first.height();
}

QImage onWhite(const QSize& size, const std::function<void(QPainter&)>& paint) {
  QImage image(size, QImage::Format_RGB32);
  image.fill(Qt::white);
  QPainter painter(&image);
  paint(painter);
  return image;
}

TEST_F(Jobs, AMotorIsSizedFromItsTorqueAndThePinForcesAreReadAtThePeak) {
  ModelEdit undriven(sliderCrank());
  const ItemId bearing = undriven.result().at("crank bearing").id;
  undriven.clear(bearing, "target");
  undriven.clear(bearing, "control");
  open(undriven.result());
  takeTool("motor");
  clickAt(Vec3::Zero());
  typeInto("target", "120 rpm");
  runToEnd();

  rightClickInTree("crank bearing");
  choose({"Plot", "Joint effort"});
  typeInto(find<QLineEdit>("rangeFrom"), "1");
  typeInto(find<QLineEdit>("rangeTo"), "1.5");
  double peak = 0;
  double timeOfPeak = 0;
  double meanSquare = 0;
  double losses = 0;
  for (int sample = 500; sample < 750; ++sample) {
    const slider_crank::Solution exact = slider_crank::solutionAt(0.002 * sample);
    if (exact.motorTorque > peak) {
      peak = exact.motorTorque;
      timeOfPeak = 0.002 * sample;
    }
    meanSquare += exact.motorTorque * exact.motorTorque / 250;
    losses += 0.002 * slider_crank::drag * exact.sliderSpeed * exact.sliderSpeed;
  }
  const QString torque = "crank bearing: joint effort [N·m]";
  expectCell("curves", torque, "Maximum", peak, 1e-5);
  expectCell("curves", torque, "RMS", std::sqrt(meanSquare), 1e-5);
  EXPECT_EQ(cellOf("curves", torque, "Maximum").text, QString::number(peak, 'f', 3));

  // In one turn the motor does the load's work, π F r, and makes up the losses.
  const double loadsWork = pi * slider_crank::thrust * slider_crank::crank;
  expectCell("curves", torque, "Mean", (loadsWork + losses) / (2 * pi), 1e-5);
  waitUntil(
      [&] { return std::abs(*cellOf("curves", torque, "Maximum").time - timeOfPeak) < 1e-9; });
  clickCell("curves", torque, "Maximum");
  waitForFrameAt(timeOfPeak);
  picture("torque");

  willSaveAs("torque.csv");
  QTimer::singleShot(0, [&] { real::click(real::centreOf(find<QToolButton>("exportPlots"))); });
  QTimer menuWatch;
  menuWatch.callOnTimeout([&] {
    if (QApplication::activePopupWidget() != nullptr) {
      menuWatch.stop();
      choose({"CSV…"});
    }
  });
  menuWatch.start(50);
  waitForMessage("torque.csv");
  EXPECT_TRUE(textOf(folder / "torque.csv").starts_with("t [s],crank bearing.JointEffort [N*m]\n"));
  const std::vector<std::vector<double>> rows = readCsv(folder / "torque.csv");
  ASSERT_EQ(rows.size(), 1001U);
  for (const std::vector<double>& row : rows) {
    ASSERT_NEAR(row[1], slider_crank::solutionAt(row[0]).motorTorque, 1e-5);
  }

  rightClickInTree("rod");
  choose({"Free-Body Diagram"});
  const slider_crank::Solution exact = slider_crank::solutionAt(timeOfPeak);
  expectCell("freeBody", "crank pin", "Fx", exact.crankPinOnRod_W.x(), 1e-4);
  expectCell("freeBody", "crank pin", "Fy", exact.crankPinOnRod_W.y(), 1e-4);
  expectCell("freeBody", "wrist pin", "Force", exact.wristPinOnRod_W.norm(), 1e-4);
  expectCell("freeBody", "Difference", "Force", 0, 1e-9);
  expectCell("freeBody", "Difference", "Mz", 0, 1e-9);
  EXPECT_NEAR(document.snapshot()->time, timeOfPeak, 1e-12);
  real::key("f");
  picture("free-body");

  clickTab("Peak Loads");
  expectCell("peaks", "crank bearing", "Motor", peak, 1e-5);
  clickTab("Accuracy");
  const auto& balance = *window.findChild<QLabel*>("balance");
  waitUntil([&] { return balance.text().contains("motors"); });
  EXPECT_TRUE(
      mentions(balance.text().toStdString(),
               {fmt::format("≈ {:.2f} J", 4 * (loadsWork + losses)),
                fmt::format("≈ {:.2f} J", -4 * loadsWork), fmt::format(">{:.2f} J", 4 * losses)}));
  clickOn(find<QPushButton>("finerRunButton"));
  const auto& comparison = *window.findChild<QLabel*>("comparison");
  waitUntil([&] { return comparison.text().contains("joint effort"); });
  picture("accuracy");
  clickTab("Plots");
  expectCell("curves", torque, "Moved by", 0, 1e-5);
}

TEST_F(Jobs, ALectureFigureIsExportedAsSvgAndAsAPngThatReopens) {
  open(sliderCrank());
  runToEnd();
  rightClickInTree("rod");
  choose({"Trace"});
  typeInto(find<QLineEdit>("time"), "0.5 + 60 deg/speed");
  const double time = 7.0 / 12;
  waitForFrameAt(time);
  const auto crankAngle = [&] {
    const Snapshot& shown = *document.snapshot();
    const Vec3 pin =
        shown.poseOf(shown.system->sites[shown.system->model.at("rod").id.index].anchor).position;
    return std::atan2(pin.y(), pin.x());
  };
  EXPECT_NEAR(crankAngle(), pi / 3, 1e-8);
  choose({"View", "Print Style"});
  choose({"Results", "Show All Forces"});
  settle();
  real::click(viewport.mapToGlobal(QPoint(viewport.width() / 2, 20)));
  real::key("5");
  real::key("1");
  EXPECT_TRUE(viewport.camera().isOrthographic());
  clickInTree("crank");  // No export shows the selection.
  picture("lecture");

  exportPicture("figure.svg", [](QWidget& dialog) {
    dialog.findChild<QComboBox*>("format")->setCurrentText("SVG drawing");
  });
  const std::string svg = textOf(folder / "figure.svg");
  const slider_crank::Solution exact = slider_crank::solutionAt(time);
  EXPECT_TRUE(
      mentions(svg, {fmt::format("crank pin on rod  {:.1f} N<", exact.crankPinOnRod_W.norm()),
                     fmt::format("crank bearing motor  {:.2f} N·m<", exact.motorTorque),
                     "Joint reaction<", R"(stroke="#cc2980")"}));

  exportPicture("figure.png", [](QWidget& dialog) {
    real::type("4000");
    real::click(real::centreOf(*dialog.findChild<QCheckBox*>("transparent")) - QPoint(60, 0));
    real::click(real::centreOf(*dialog.findChild<QCheckBox*>("carriesScene")) - QPoint(60, 0));
  });
  const QImage png(toQt(folder / "figure.png"));
  ASSERT_EQ(png.width(), 4000);
  EXPECT_EQ(qAlpha(png.pixel(3990, 10)), 0);

  // Qt's SVG renderer draws the same figure.
  const QImage fromPng =
      onWhite(png.size(), [&](QPainter& painter) { painter.drawImage(0, 0, png); });
  QSvgRenderer renderer(toQt(folder / "figure.svg"));
  EXPECT_LT(
      shareThatDiffers(fromPng,
                       onWhite(png.size(), [&](QPainter& painter) { renderer.render(&painter); })),
      0.015);
  if (const QString pictures = qEnvironmentVariable("PIVOTRY_PICTURES"); !pictures.isEmpty()) {
    fromPng.scaledToWidth(1200, Qt::SmoothTransformation).save(pictures + "/figure.png");
  }

  const QSize viewSize = viewport.size();
  open(loadExample("cam"));
  drop(folder / "figure.png");
  waitUntil([&] {
    return document.title() == "figure.png" && !document.isRunning() &&
           document.snapshot()->time > 0.5;
  });
  waitForFrameAt(time);
  EXPECT_NEAR(crankAngle(), pi / 3, 1e-8);
  EXPECT_TRUE(document.path().isEmpty());
  ASSERT_EQ(viewport.size(), viewSize);
  ExportJob again = viewport.capture();
  again.view = again.view.resized(png.width(), png.height());
  const Image reopened = drawPicture(again);
  EXPECT_LT(shareThatDiffers(fromPng, QImage(reopened.rgba.data(), reopened.width, reopened.height,
                                             QImage::Format_RGBX8888)),
            1e-4);
}

}  // namespace
}  // namespace pivotry::test
