#include "ui/panels/import_panel.h"

#include <QApplication>
#include <QBoxLayout>
#include <QCheckBox>
#include <QClipboard>
#include <QComboBox>
#include <QFileDialog>
#include <QLabel>
#include <QListWidget>
#include <QPushButton>

#include "engine/core/text.h"
#include "engine/mesh/file_mesh.h"
#include "ui/commands/file_commands.h"
#include "ui/document.h"
#include "ui/forms/parameter_form.h"
#include "ui/plain_text.h"
#include "ui/theme.h"

namespace pivotry {
namespace {

constexpr int findingItemRole = Qt::UserRole;

QWidget* rowOf(std::initializer_list<QWidget*> widgets) {
  auto* row = new QWidget;
  auto* layout = new QHBoxLayout(row);
  layout->setContentsMargins(0, 0, 0, 0);
  layout->setSpacing(12);
  for (QWidget* widget : widgets) {
    layout->addWidget(widget);
  }
  return row;
}

}  // namespace

ImportPanel::ImportPanel(Document& document, FileCommands& files)
    : document_(document),
      files_(files),
      heading_(plainLabel("", "faint")),
      isFloating_(new QCheckBox(tr("Floating base"))),
      keepsMimics_(new QCheckBox(tr("Mimic joints"))),
      meshUnit_(new QComboBox),
      robotChoices_(makeRobotChoices()),
      meshChoices_(makeMeshChoices()),
      list_(new QListWidget) {
  heading_->setWordWrap(false);
  heading_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
  list_->setObjectName("importReport");
  list_->setWordWrap(true);
  list_->setVerticalScrollMode(QListWidget::ScrollPerPixel);
  list_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  list_->setContextMenuPolicy(Qt::ActionsContextMenu);
  list_->addAction(tr("Copy the Report"), this, [this] { copyReport(); });
  auto* top = new QHBoxLayout;
  top->setContentsMargins(10, 4, 10, 2);
  top->addWidget(heading_, 1);
  top->addWidget(robotChoices_);
  top->addWidget(meshChoices_);
  auto* column = new QVBoxLayout(this);
  column->setContentsMargins(0, 0, 0, 0);
  column->setSpacing(0);
  column->addLayout(top);
  column->addWidget(list_, 1);

  connect(list_, &QListWidget::itemClicked, this, [&document](const QListWidgetItem* row) {
    if (const Item* item = document.model().find(ItemId{row->data(findingItemRole).toUInt()})) {
      document.select(item->id);
    }
  });
  connect(&files, &FileCommands::imported, this, [this](const ImportRecord& record) {
    record_ = record;
    showRecord();
  });
  connect(&document, &Document::replaced, this, [this] {
    record_.reset();
    showRecord();
  });
  showRecord();
}

QWidget* ImportPanel::makeRobotChoices() {
  isFloating_->setObjectName("floatingBase");
  isFloating_->setToolTip(tr("Open the robot again, with its root link free or fixed"));
  connect(isFloating_, &QCheckBox::clicked, this, [this](bool isChecked) {
    ImportOptions options = record_->options;
    options.isFloating = isChecked;
    reopen(options);
  });
  keepsMimics_->setObjectName("mimicJoints");
  keepsMimics_->setToolTip(
      tr("Open the robot again, with its mimic joints coupled or on their own"));
  connect(keepsMimics_, &QCheckBox::clicked, this, [this](bool isChecked) {
    ImportOptions options = record_->options;
    options.keepsMimics = isChecked;
    reopen(options);
  });
  auto* packages = new QPushButton(tr("Package Folder…"));
  packages->setObjectName("packageFolder");
  packages->setToolTip(
      tr("Open the robot again, and look for its meshes in a folder: their "
         "package, or one that holds packages"));
  connect(packages, &QPushButton::clicked, this, [this] {
    ImportOptions options = record_->options;
    const QString folder = QFileDialog::getExistingDirectory(this, tr("Package Folder"),
                                                             QFileInfo(record_->path).path());
    if (!folder.isEmpty()) {
      options.packages[""] = folder.toStdString();
      reopen(options);
    }
  });
  return rowOf({isFloating_, keepsMimics_, packages});
}

QWidget* ImportPanel::makeMeshChoices() {
  meshUnit_->setObjectName("meshUnit");
  meshUnit_->setToolTip(tr("Open the mesh again, with its numbers in this unit"));
  meshUnit_->addItem(tr("auto"), 0.0);
  for (const MeshUnit& unit : meshUnits()) {
    meshUnit_->addItem(toQt(unit.name), unit.metres);
  }
  connect(meshUnit_, &QComboBox::activated, this, [this] {
    ImportOptions options = record_->options;
    const double metres = meshUnit_->currentData().toDouble();
    options.meshUnit = metres > 0 ? std::optional(metres) : std::nullopt;
    reopen(options);
  });
  return rowOf({new QLabel(tr("Unit")), meshUnit_});
}

void ImportPanel::showRecord() {
  list_->clear();
  robotChoices_->setVisible(record_ && record_->kind == FileKind::Robot);
  meshChoices_->setVisible(record_ && record_->kind == FileKind::Mesh);
  if (!record_) {
    heading_->setText(tr("The open model was not imported."));
    return;
  }
  for (const Diagnostic& message : record_->report) {
    const Item* subject = document_.model().find(message.item);
    auto* row =
        new QListWidgetItem(icon(nameOf(message.severity)), asSentence(describe(message)), list_);
    row->setData(findingItemRole, subject != nullptr ? subject->id.index : 0);
  }
  const auto warnings =
      std::ranges::count(record_->report, Severity::Warning, &Diagnostic::severity);
  heading_->setText(
      tr("%1: %2").arg(QFileInfo(record_->path).fileName(), toQt(countOf(warnings, "warning"))));
  showChoices();
}

void ImportPanel::showChoices() {
  const ImportOptions& options = record_->options;
  isFloating_->setChecked(options.isFloating);
  keepsMimics_->setChecked(options.keepsMimics);
  meshUnit_->setCurrentIndex(meshUnit_->findData(options.meshUnit.value_or(0)));
}

// The choices show the open model, until another has taken its place.
void ImportPanel::reopen(const ImportOptions& options) {
  if (!record_) {
    return;
  }
  const QString path = record_->path;
  showChoices();
  if (files_.mayOpenAnother()) {
    files_.openWith(path, options);
  }
}

void ImportPanel::copyReport() const {
  QStringList lines;
  for (const Diagnostic& message : record_ ? record_->report : std::vector<Diagnostic>()) {
    lines.append(QString("%1: %2").arg(nameOf(message.severity), toQt(describe(message))));
  }
  QApplication::clipboard()->setText(lines.join('\n'));
}

}  // namespace pivotry
