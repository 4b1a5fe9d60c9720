#include "ui/shell/export_dialog.h"

#include <QCheckBox>
#include <QComboBox>
#include <QFormLayout>
#include <QLabel>
#include <QPainter>
#include <QPointer>
#include <QPushButton>
#include <QSpinBox>

#include "render/export/exporter.h"
#include "ui/document.h"
#include "ui/forms/parameter_form.h"
#include "ui/plain_text.h"
#include "ui/timeline/time_field.h"
#include "ui/workers.h"

namespace pivotry {
namespace {

constexpr QSize previewSize(400, 280);
constexpr int millisecondsBeforePreview = 120;

QSpinBox* makeCount(const QString& name, int least, int most, int value) {
  auto* box = new QSpinBox;
  box->setObjectName(name);
  box->setRange(least, most);
  box->setValue(value);
  box->setButtonSymbols(QAbstractSpinBox::NoButtons);
  box->setAlignment(Qt::AlignRight);
  box->setFixedWidth(72);
  return box;
}

QCheckBox* makeCheck(const QString& name, const QString& text, const QString& toolTip = {}) {
  auto* box = new QCheckBox(text);
  box->setObjectName(name);
  box->setToolTip(toolTip);
  return box;
}

QLayout* rowOf(std::initializer_list<QWidget*> widgets) {
  auto* row = new QHBoxLayout;
  for (QWidget* widget : widgets) {
    row->addWidget(widget);
  }
  row->addStretch();
  return row;
}

// On a chequer, where it is transparent. Null if it cannot be drawn: the export will then say why.
QImage previewOf(const ExportJob& job) {
  try {
    const Image image = drawPicture(job);
    QImage shown(image.width, image.height, QImage::Format_RGB32);
    shown.fill(Qt::white);
    QPainter painter(&shown);
    constexpr int square = 16;
    for (int y = 0; y < image.height; y += square) {
      for (int x = y % (2 * square); x < image.width; x += 2 * square) {
        painter.fillRect(x, y, square, square, QColor(0xe4e7ec));
      }
    }
    painter.drawImage(
        0, 0, QImage(image.rgba.data(), image.width, image.height, QImage::Format_RGBA8888));
    return shown;
  } catch (const std::runtime_error&) {
    return {};
  }
}

}  // namespace

ExportDialog::ExportDialog(QWidget& window, const Document& document, ExportJob capture,
                           bool startsAsVideo)
    : QDialog(&window),
      capture_(std::move(capture)),
      form_(new QFormLayout),
      format_(new QComboBox),
      width_(makeCount("width", 1, largestImageSide, capture_.view.width)),
      height_(makeCount("height", 1, largestImageSide, capture_.view.height)),
      keepsShape_(makeCheck("keepsShape", tr("Keep the view's shape"))),
      isTransparent_(makeCheck("transparent", tr("Transparent background"))),
      carriesScene_(
          makeCheck("carriesScene", tr("Include the model, time and camera"),
                    tr("Dropping the picture on Pivotry then reopens this scene. Whoever gets "
                       "the picture gets the whole model."))),
      strobe_(makeCount("strobe", 1, mostStrobePoses, 1)),
      rate_(makeCount("rate", 1, 240, 30)),
      speed_(new QDoubleSpinBox),
      preview_(new QLabel),
      remark_(plainLabel("", "faint")) {
  setObjectName("exportDialog");
  setWindowTitle(tr("Export the View"));
  addPictureRows();
  addTimeRows(document);
  format_->setCurrentIndex(format_->findData(startsAsVideo ? ".mp4" : ".png"));
  preview_->setObjectName("preview");
  preview_->setFixedSize(previewSize);
  preview_->setAlignment(Qt::AlignCenter);
  remark_->setObjectName("remark");

  auto* choices = new QVBoxLayout;
  choices->addLayout(form_);
  choices->addStretch();
  choices->addWidget(remark_);
  choices->addLayout(makeButtons());
  auto* whole = new QHBoxLayout(this);
  whole->setContentsMargins(14, 14, 14, 14);
  whole->setSpacing(16);
  whole->addWidget(preview_);
  whole->addLayout(choices);

  pause_.setSingleShot(true);
  pause_.callOnTimeout(this, [this] { drawPreview(); });
  connect(format_, &QComboBox::currentIndexChanged, this, [this] { refresh(); });
  connect(width_, &QSpinBox::valueChanged, this, [this] { keepShape(true); });
  connect(height_, &QSpinBox::valueChanged, this, [this] { keepShape(false); });
  connect(keepsShape_, &QCheckBox::toggled, this, [this] { keepShape(true); });
  connect(isTransparent_, &QCheckBox::toggled, this, [this] { refresh(); });
  connect(strobe_, &QSpinBox::valueChanged, this, [this] { refresh(); });
  connect(rate_, &QSpinBox::valueChanged, this, [this] { refresh(); });
  connect(speed_, &QDoubleSpinBox::valueChanged, this, [this] { refresh(); });
  refresh();
  width_->setFocus();
  width_->selectAll();
}

void ExportDialog::addPictureRows() {
  format_->setObjectName("format");
  for (const auto& [text, extension] : {std::pair("PNG picture", ".png"),
                                        {"JPEG picture", ".jpg"},
                                        {"SVG drawing", ".svg"},
                                        {"MP4 video", ".mp4"},
                                        {"GIF animation", ".gif"}}) {
    format_->addItem(tr(text), extension);
  }
  keepsShape_->setChecked(true);
  form_->addRow(tr("Format"), format_);
  form_->addRow(tr("Size"), rowOf({width_, new QLabel("×"), height_, new QLabel(tr("pixels"))}));
  for (QCheckBox* box : {keepsShape_, isTransparent_, carriesScene_}) {
    form_->addRow("", box);
  }
}

void ExportDialog::addTimeRows(const Document& document) {
  strobe_->setToolTip(tr("Show so many poses of the recorded run in one picture"));
  form_->addRow(tr("Poses"), strobe_);
  const auto makeField = [&](const char* name, double& end) {
    auto* field = new TimeField(document, name, [this, name, &end](std::optional<double> time) {
      end = time.value_or(end);
      static_cast<TimeField*>(findChild<QLineEdit*>(name))->display(end);
      refresh();
    });
    field->display(end);
    return field;
  };
  timesRow_ = rowOf({makeField("from", capture_.range.from), new QLabel(tr("to")),
                     makeField("to", capture_.range.to), new QLabel(tr("s"))});
  form_->addRow(tr("Time"), timesRow_);
  form_->addRow(tr("Frames a second"), rate_);
  speed_->setObjectName("videoSpeed");
  speed_->setLocale(QLocale::c());
  speed_->setDecimals(3);
  speed_->setRange(0.001, 1000);
  speed_->setValue(capture_.speed);
  speed_->setButtonSymbols(QAbstractSpinBox::NoButtons);
  speed_->setAlignment(Qt::AlignRight);
  speed_->setFixedWidth(72);
  speed_->setToolTip(tr("Simulated seconds for each second of video"));
  form_->addRow(tr("Speed"), speed_);
}

QLayout* ExportDialog::makeButtons() {
  copy_ = new QPushButton(tr("Copy"));
  copy_->setObjectName("copyPictureButton");
  copy_->setToolTip(tr("Put the picture on the clipboard"));
  auto* cancel = new QPushButton(tr("Cancel"));
  save_ = new QPushButton(tr("Export…"));
  save_->setObjectName("exportButton");
  save_->setProperty("role", "primary");
  save_->setDefault(true);
  connect(copy_, &QPushButton::clicked, this, [this] { done(copyResult); });
  connect(cancel, &QPushButton::clicked, this, &QDialog::reject);
  connect(save_, &QPushButton::clicked, this, &QDialog::accept);
  auto* row = new QHBoxLayout;
  row->addWidget(copy_);
  row->addStretch();
  row->addWidget(cancel);
  row->addWidget(save_);
  return row;
}

ExportFormat ExportDialog::format() const {
  return exportFormatOf("view" + format_->currentData().toString().toStdString());
}

ExportJob ExportDialog::job() const {
  ExportJob job = capture_;
  job.path = "view" + format_->currentData().toString().toStdString();
  job.view = capture_.view.resized(width_->value(), height_->value());
  job.view.isTransparent = isTransparent_->isChecked() && canBeTransparent(format());
  if (!carriesScene_->isChecked() || format() != ExportFormat::Png) {
    job.carriedModel.reset();
  }
  job.strobePoses = strobe_->value() > 1 && !isVideo(format()) ? strobe_->value() : 0;
  job.framesPerSecond = rate_->value();
  job.speed = speed_->value();
  return job;
}

void ExportDialog::keepShape(bool followsWidth) {
  if (keepsShape_->isChecked()) {
    QSpinBox* other = followsWidth ? height_ : width_;
    const QSignalBlocker quiet(other);
    const double aspect = capture_.view.aspect();
    other->setValue(qRound(followsWidth ? width_->value() / aspect : height_->value() * aspect));
  }
  refresh();
}

void ExportDialog::refresh() {
  const ExportJob chosen = job();
  const bool isMoving = isVideo(format());
  form_->setRowVisible(isTransparent_, canBeTransparent(format()));
  form_->setRowVisible(carriesScene_, format() == ExportFormat::Png);
  form_->setRowVisible(strobe_, !isMoving);
  form_->setRowVisible(timesRow_, isMoving || chosen.strobePoses > 0);
  form_->setRowVisible(rate_, isMoving);
  form_->setRowVisible(speed_, isMoving);
  QString remark = format() == ExportFormat::Svg ? tr("SVG has no grid and no shadows.") : "";
  bool isSound = true;
  try {
    const RecordingPointer& recording = chosen.snapshot->recording;
    if ((isMoving || chosen.strobePoses > 0) && (!recording || recording->span().length() == 0)) {
      throw InputError("there is no recorded run to take it from. Run the model first.");
    }
    chosen.check();
    if (isMoving) {
      remark = tr("%1 frames, %2 s long.")
                   .arg(chosen.times().size())
                   .arg(chosen.range.length() / chosen.speed, 0, 'f', 1);
    }
  } catch (const InputError& error) {
    remark = asSentence(error.what());
    isSound = false;
  }
  remark_->setText(remark);
  save_->setEnabled(isSound);
  copy_->setEnabled(isSound && !isMoving);
  pause_.start(millisecondsBeforePreview);
}

// One at a time, and at twice the size, which keeps small text legible.
void ExportDialog::drawPreview() {
  if (std::exchange(isDrawing_, true)) {
    pause_.start(millisecondsBeforePreview);
    return;
  }
  ExportJob small = job();
  const double fineness = 2 * devicePixelRatioF();
  const QSize size = QSize(small.view.width, small.view.height)
                         .scaled(previewSize * fineness, Qt::KeepAspectRatio)
                         .expandedTo({1, 1});
  small.view.scale *= static_cast<double>(size.width()) / small.view.width;
  small.view.width = size.width();
  small.view.height = size.height();
  const auto take = [self = QPointer(this)](const QImage& image) {
    if (self != nullptr) {
      QPixmap picture = QPixmap::fromImage(
          image.scaled(image.size() / 2, Qt::IgnoreAspectRatio, Qt::SmoothTransformation));
      picture.setDevicePixelRatio(self->devicePixelRatioF());
      self->preview_->setPixmap(picture);
      self->isDrawing_ = false;
    }
  };
  inBackground([small] { return previewOf(small); }, take);
}

}  // namespace pivotry
