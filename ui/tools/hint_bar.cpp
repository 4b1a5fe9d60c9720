#include "ui/tools/hint_bar.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QComboBox>
#include <QEvent>
#include <QLabel>
#include <QLineEdit>
#include <QStyle>

#include "engine/editing/materials.h"
#include "ui/display_units.h"
#include "ui/plain_text.h"
#include "ui/tools/typing.h"
#include "ui/viewport/viewport.h"

namespace pivotry {
namespace {

// It keeps clear of the axes on its left and of the tools on its right.
constexpr int leftMargin = 108;
constexpr int rightMargin = 66;
constexpr int bottomMargin = 10;
constexpr int padding = 10;

}  // namespace

HintBar::HintBar(Stage& stage)
    : QFrame(&stage.viewport()), stage_(stage), text_(new QLabel), optionRow_(new QHBoxLayout) {
  setObjectName("hintBar");
  setAttribute(Qt::WA_NoMousePropagation);
  setCursor(Qt::ArrowCursor);
  text_->setObjectName("hint");
  text_->setTextFormat(Qt::PlainText);
  text_->setWordWrap(true);
  auto* column = new QVBoxLayout(this);
  column->setContentsMargins(padding, 7, padding, 7);
  column->addWidget(text_);
  column->addLayout(optionRow_);

  ToolOptions& options = stage.options;
  addPlaneOptions();
  addMaterialOption();
  addEndsOption(Offer::BeamEnds, "beamEnds", options.beamEnds);
  addEndsOption(Offer::CableEnds, "cableEnds", options.cableEnds);
  addFlag(Offer::CableEnds, "isCableSlack", tr("Slack"),
          tr("A cable that is held at both ends is 5% longer than their distance, and sags"),
          options.isCableSlack);
  addFlag(Offer::Gravity, "addsGravity", tr("Gravity"), tr("New bodies get their weight"),
          options.addsGravity);
  addFlag(Offer::Hinges, "addsHinges", tr("Join"), tr("An end that lies on a body is hinged to it"),
          options.addsHinges);
  addFlag(Offer::Axis, "picksAxis", tr("Pick axis"), tr("One more click gives the axis"),
          options.picksAxis);
  optionRow_->addStretch();
  stage.viewport().installEventFilter(this);
  hide();
}

void HintBar::addOption(Offer offer, QWidget* control) {
  if (!control->inherits("QLineEdit")) {
    control->setFocusPolicy(Qt::NoFocus);  // Keys stay with the tool.
  }
  optionRow_->addWidget(control);
  options_.emplace_back(offer, control);
}

void HintBar::addFlag(Offer offer, const char* name, const QString& text, const QString& help,
                      bool& flag) {
  auto* box = new QCheckBox(text);
  box->setObjectName(name);
  box->setToolTip(help);
  box->setChecked(flag);
  connect(box, &QCheckBox::toggled, this, [&flag](bool isOn) { flag = isOn; });
  addOption(offer, box);
}

void HintBar::addPlaneOptions() {
  auto* planes = new QComboBox;
  planes->setObjectName("plane");
  planes->setToolTip(tr("The working plane, on which clicks in empty space land"));
  planes->addItems({tr("Facing plane"), tr("y-z plane"), tr("x-z plane"), tr("x-y plane")});
  connect(planes, &QComboBox::activated, this, [this](int index) {
    stage_.options.planeNormal = index > 0 ? std::optional(index - 1) : std::nullopt;
    Q_EMIT stage_.toolChanged();
  });
  addOption(Offer::Plane, planes);

  auto* offset = new QLineEdit;
  offset->setObjectName("planeOffset");
  offset->setPlaceholderText(tr("offset"));
  offset->setToolTip(tr("How far the working plane lies from the origin"));
  offset->setFixedWidth(58);
  connect(offset, &QLineEdit::editingFinished, this, [this, offset] {
    try {
      const QString text = offset->text().trimmed();
      stage_.options.planeOffset =
          text.isEmpty() ? 0 : valueOfEntry(text, stage_.document().model(), "m");
      stage_.viewport().setFocus();
      Q_EMIT stage_.toolChanged();
    } catch (const InputError& error) {
      display({shown_.text, asSentence(error.what()), shown_.offers});
    }
  });
  addOption(Offer::Plane, offset);
}

void HintBar::addMaterialOption() {
  auto* list = new QComboBox;
  list->setObjectName("newMaterial");
  list->setToolTip(tr("What new bodies are made of"));
  for (const Material& material : materials()) {
    list->addItem(material.name, material.density);
  }
  stage_.options.density = materials().front().density;
  connect(list, &QComboBox::activated, this,
          [this, list] { stage_.options.density = list->currentData().toDouble(); });
  addOption(Offer::Material, list);
}

void HintBar::addEndsOption(Offer offer, const char* name, BeamEnds& ends) {
  auto* list = new QComboBox;
  list->setObjectName(name);
  list->setToolTip(
      tr("How its ends are held: by the body that they lie on, or in empty space by the ground"));
  // In the order of BeamEnds.
  list->addItems({tr("Clamp first end"), tr("Clamp both ends"), tr("Pin first end"),
                  tr("Pin both ends"), tr("Pin to bodies only"), tr("Leave loose")});
  list->setCurrentIndex(static_cast<int>(ends));
  connect(list, &QComboBox::activated, this,
          [&ends](int index) { ends = static_cast<BeamEnds>(index); });
  addOption(offer, list);
}

void HintBar::display(const Hint& hint) {
  if (hint.text == shown_.text && hint.problem == shown_.problem && hint.offers == shown_.offers) {
    return;
  }
  shown_ = hint;
  text_->setText(hint.problem.isEmpty() ? hint.text : hint.problem);
  text_->setProperty("isProblem", !hint.problem.isEmpty());
  style()->polish(text_);
  for (const auto& [offer, control] : options_) {
    control->setVisible(hint.offers.testFlag(offer));
  }
  setAttribute(Qt::WA_TransparentForMouseEvents, !hint.offers);
  setVisible(!hint.text.isEmpty());
  place();
}

void HintBar::place() {
  const int room = std::max(parentWidget()->width() - leftMargin - rightMargin, 200);
  optionRow_->invalidate();
  const int natural = std::max(text_->fontMetrics().horizontalAdvance(text_->text()) + 6,
                               optionRow_->sizeHint().width());
  const int wide = std::min(natural + 2 * padding + 2, room);
  const int high = layout()->totalHeightForWidth(wide);
  setGeometry(leftMargin, parentWidget()->height() - high - bottomMargin, wide, high);
}

bool HintBar::eventFilter(QObject* /*watched*/, QEvent* event) {
  if (event->type() == QEvent::Resize) {
    place();
  }
  return false;
}

}  // namespace pivotry
