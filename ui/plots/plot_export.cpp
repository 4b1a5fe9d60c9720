#include "ui/plots/plot_export.h"

#include <QBuffer>
#include <QImage>
#include <QPainter>
#include <QSvgGenerator>

#include <fmt/core.h>

#include "engine/core/printable.h"
#include "engine/io/csv.h"
#include "engine/io/files.h"
#include "engine/record/decimation.h"
#include "ui/document.h"
#include "ui/plots/figure_painter.h"
#include "ui/shell/background_work.h"
#include "ui/shell/dialogs.h"

namespace pivotry {
namespace {

constexpr double pixelsPerPoint = 3;

// A figure for a page, whatever shape the panel has.
QSize pageSizeFor(const Plots& plots) {
  const auto stacked =
      std::ranges::count_if(plots.panes(), [](const Pane& pane) { return !pane.abscissa; });
  const auto columns = std::ssize(plots.panes()) - stacked + (stacked > 0 ? 1 : 0);
  return {static_cast<int>(std::max<std::ptrdiff_t>(640, 420 * columns)),
          static_cast<int>(std::max<std::ptrdiff_t>(360, 40 + 170 * stacked))};
}

Diagnostic writeCurves(const std::vector<PlotCurve>& curves, const Recording& recording,
                       const std::string& path, const Progress& progress) {
  std::vector<Signal> columns;
  std::vector<std::string> headings = {"t [s]"};
  for (const PlotCurve& curve : curves) {
    if (const Track* track = recording.findTrack(curve.key)) {
      const bool isOpen = curve.component == magnitude ? track->isIndeterminate.any()
                                                       : track->isIndeterminate[curve.component];
      columns.push_back({track, curve.component});
      headings.push_back(curve.heading + (curve.unit.empty() ? "" : " [" + curve.unit + "]") +
                         std::string(isOpen ? indeterminateMark : ""));
    }
  }
  const Table table = tableOf(columns, headings);
  double parts = 0;
  saveCsv(table, path, [&] { progress(parts++ / static_cast<double>(table.size())); });
  if (recording.stride == 1 && recording.trackStride == 1) {
    return {Severity::Note, "", "Wrote " + path};
  }
  return {
      Severity::Warning, "",
      fmt::format("Wrote {}. The recording has been thinned, so it may lack output times. A sensor "
                  "keeps them all, for File > Export Results.",
                  path)};
}

}  // namespace

void writePicture(const Figure& figure, const QSize& size, bool isSvg, const std::string& path) {
  QBuffer bytes;
  if (isSvg) {
    QSvgGenerator svg;
    svg.setOutputDevice(&bytes);
    svg.setSize(size);
    svg.setViewBox(QRect({}, size));
    svg.setTitle(QObject::tr("Plot"));
    svg.setDescription({});
    QPainter painter(&svg);
    painter.fillRect(QRect({}, size), Qt::white);
    paintFigure(painter, figure);
  } else {
    QImage image(size * pixelsPerPoint, QImage::Format_RGB32);
    image.setDevicePixelRatio(pixelsPerPoint);
    image.fill(Qt::white);
    QPainter painter(&image);
    paintFigure(painter, figure);
    painter.end();
    image.save(&bytes, "PNG");
  }
  // Qt leaves characters in the text that XML forbids.
  const std::string written = bytes.data().toStdString();
  writeFile(path, isSvg ? printable(written) : written);
}

void exportPlots(QWidget& window, Document& document, const Plots& plots, const char* suffix) {
  const RecordingPointer recording = document.timeline().recording();
  if (plots.panes().empty() || recording->isEmpty()) {
    document.report({Severity::Warning, "",
                     "There is no curve to export yet. Plot an output, and run the model."});
    return;
  }
  const QString kind = suffix;
  const QSize size = pageSizeFor(plots);
  const Figure figure = kind == "csv" ? Figure() : layOut(plots, *recording, size, pixelsPerPoint);
  const std::string path = askWhereToSave(window, document, QObject::tr("Export Plots"),
                                          QString("%1 (*.%2)").arg(kind.toUpper(), kind), kind)
                               .toStdString();
  if (path.empty()) {
    return;
  }
  exportInBackground(window, document, QObject::tr("Writing the plots…"),
                     [=, curves = plots.curves()](const Progress& progress) -> Diagnostic {
                       if (kind == "csv") {
                         return writeCurves(curves, *recording, path, progress);
                       }
                       writePicture(figure, size, kind == "svg", path);
                       return {Severity::Note, "", "Wrote " + path};
                     });
}

}  // namespace pivotry
