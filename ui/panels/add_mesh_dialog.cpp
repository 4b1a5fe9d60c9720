#include "ui/panels/add_mesh_dialog.h"

#include <QDialog>
#include <QDialogButtonBox>
#include <QFileInfo>
#include <QFormLayout>
#include <QLabel>
#include <QPushButton>

#include "engine/editing/materials.h"
#include "engine/editing/mesh_shapes.h"
#include "engine/editing/relations.h"
#include "ui/display_units.h"
#include "ui/document.h"
#include "ui/forms/list_field.h"
#include "ui/forms/parameter_form.h"
#include "ui/plain_text.h"
#include "ui/shell/mesh_files.h"
#include "ui/theme.h"

namespace pivotry {
namespace {

// The body that is selected, or that the selected shape or marker lies on. A beam takes no shapes.
const Item* selectedBody(const Document& document) {
  const Item* selected = document.model().find(document.selection());
  const Item* body = selected != nullptr ? &carrierOf(document.model(), *selected) : nullptr;
  const bool fits = body != nullptr && isA(*body, Category::Body) &&
                    body->type->has(Feature::Position) && !body->type->has(Feature::Sections);
  return fits ? body : nullptr;
}

class AddMeshDialog : public QDialog {
 public:
  AddMeshDialog(QWidget& window, Document& document, const QString& path,
                std::shared_ptr<const FileMesh> mesh)
      : QDialog(&window), document_(document), path_(path), mesh_(std::move(mesh)) {
    setObjectName("addMeshDialog");
    setWindowTitle(tr("Add Mesh"));
    setAttribute(Qt::WA_DeleteOnClose);
    setMinimumWidth(380);
    fillUnits();
    fillHosts();
    size_->setObjectName("meshSize");
    note_->setObjectName("meshNote");
    error_->setObjectName("refusal");
    error_->hide();
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    buttons->button(QDialogButtonBox::Ok)->setText(tr("Add"));

    auto* form = new QFormLayout;
    form->addRow(tr("File's unit"), units_);
    form->addRow(tr("Size"), size_);
    form->addRow(tr("Add as"), hosts_);
    auto* column = new QVBoxLayout(this);
    column->addWidget(plainLabel(QFileInfo(path).fileName(), "title"));
    column->addWidget(plainLabel(describeMesh(*mesh_), "faint"));
    column->addSpacing(6);
    column->addLayout(form);
    column->addWidget(note_);
    column->addWidget(error_);
    column->addStretch();
    column->addSpacing(6);
    column->addWidget(buttons);

    connect(units_, &QComboBox::currentIndexChanged, this, [this] { showOutcome(); });
    connect(hosts_, &QComboBox::currentIndexChanged, this, [this] { showOutcome(); });
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    showOutcome();
  }

  void accept() override {
    const MeshChoice choice{path_.toStdString(), unit()};
    const BodyStyle style{
        .density = material_.density,
        .gravity_W = Vec3::Zero() - 9.81 * Vec3::Unit(document_.system().settings.view.upAxis)};
    ItemId added;
    const std::vector<Diagnostic> errors = document_.tryEdit(tr("add mesh"), [&](ModelEdit& edit) {
      added = host() ? addMeshShape(edit, host(), choice) : addMeshBody(edit, style, choice);
    });
    if (!errors.empty()) {
      error_->setText(asSentence(describe(errors.front())));
      error_->show();
      return;
    }
    document_.select(added);
    for (const std::string& warning : mesh_->warnings) {
      document_.report({Severity::Warning, document_.model().at(added).name, warning});
    }
    QDialog::accept();
  }

 private:
  std::string unit() const { return units_->currentData().toString().toStdString(); }
  ItemId host() const { return {hosts_->currentData().toUInt()}; }

  void fillUnits() {
    units_->setObjectName("meshUnit");
    if (mesh_->unit) {
      units_->addItem(tr("as it declares: %1 m").arg(*mesh_->unit), "auto");
    }
    for (const MeshUnit& each : meshUnits()) {
      units_->addItem(toQt(each.words), toQt(each.name));
    }
    units_->setCurrentIndex(std::max(0, units_->findData(toQt(mesh_->likelyUnit()))));
  }

  void fillHosts() {
    hosts_->setObjectName("meshHost");
    hosts_->addItem(icon("body"), tr("a new body"), 0U);
    if (const Item* body = selectedBody(document_)) {
      hosts_->addItem(icon("shape"), tr("a shape of %1").arg(toQt(body->name)), body->id.index);
    }
  }

  void showOutcome() {
    const double metres = mesh_->lengthOf(unit());
    const Vec3 size = metres * mesh_->bounds.sizes();
    size_->setText(QString("%1 × %2 × %3")
                       .arg(describeResult(size.x(), "m"), describeResult(size.y(), "m"),
                            describeResult(size.z(), "m")));
    const double mass = material_.density * mesh_->enclosure.volumeAt(Vec3::Constant(metres)).mass;
    if (host()) {
      note_->setText(tr("The file's origin goes to the body's."));
    } else if (mass == 0) {
      note_->setText(tr("It encloses no volume, so type the body's mass afterwards."));
    } else {
      note_->setText((mesh_->enclosure.openEdges > 0 ? tr("In %1, its mass is about %2.")
                                                     : tr("In %1, its mass is %2."))
                         .arg(QString(material_.name).toLower(), describeResult(mass, "kg")));
    }
  }

  Document& document_;
  QString path_;
  std::shared_ptr<const FileMesh> mesh_;
  const Material& material_ = materials().front();
  ListField* units_ = new ListField;
  ListField* hosts_ = new ListField;
  QLabel* size_ = new QLabel;
  QLabel* note_ = plainLabel("", "faint");
  QLabel* error_ = plainLabel("", "error");
};

}  // namespace

void addMeshAsking(QWidget& window, Document& document, const QString& path) {
  readMeshInBackground(window, path, [&, path](const std::shared_ptr<const FileMesh>& mesh) {
    (new AddMeshDialog(window, document, path, mesh))->open();
  });
}

}  // namespace pivotry
