#include "ui/forms/table_editor.h"

#include <QBoxLayout>
#include <QDropEvent>
#include <QFileDialog>
#include <QLabel>
#include <QMimeData>
#include <QToolButton>

#include "engine/core/text.h"
#include "engine/model/resolve.h"
#include "engine/model/value_text.h"
#include "ui/display_units.h"
#include "ui/document.h"
#include "ui/forms/entry.h"
#include "ui/forms/parameter_form.h"
#include "ui/forms/table_import.h"
#include "ui/forms/text_area.h"
#include "ui/plain_text.h"
#include "ui/shell/dialogs.h"

namespace pivotry {
namespace {

// What is pasted is first offered to `takesPaste`.
class RowsArea : public TextArea {
 public:
  using TextArea::TextArea;

  std::function<bool(const QString&)> takesPaste;

 protected:
  void insertFromMimeData(const QMimeData* source) override {
    if (!takesPaste || !takesPaste(source->text())) {
      TextArea::insertFromMimeData(source);
    }
  }
};

class RowsEditor : public FieldEditor {
 public:
  explicit RowsEditor(const Parameter& shown) : parameter(shown) {
    lines->setContentsMargins(0, 0, 0, 0);
    lines->setSpacing(2);
    lines->addWidget(field);
    field->setLineWrapMode(QPlainTextEdit::NoWrap);
    field->setAccessibleName(toQt(parameter.label));
    field->setPlaceholderText(tr("rows of %1").arg(toQt(join(parameter.components, ", "))));
  }

  void display(const Value& value) override { field->display(textOf(value)); }

 protected:
  QString textOf(const Value& value) const {
    return toQt(formatValue(parameter, value)).replace("; ", "\n");
  }

  const Parameter& parameter;
  QVBoxLayout* lines = new QVBoxLayout(this);
  RowsArea* field = new RowsArea([this](const QString& text) { onProposal(text.toStdString()); },
                                 [this](TextArea& /*field*/) { onCancel(); });
};

// Empty unless it is one local file. A model or a mesh is left to the window.
QString tableFileIn(const QMimeData& data) {
  const QString path = data.urls().size() == 1 ? data.urls().front().toLocalFile() : QString();
  return isTableFile(path) ? path : QString();
}

class TableEditor : public RowsEditor {
 public:
  TableEditor(const Parameter& shown, const Document& document)
      : RowsEditor(shown), document_(document) {
    auto* buttons = new QHBoxLayout;
    buttons->setSpacing(0);
    buttons->addWidget(makeButton("importTable", tr("Import CSV…"), [this] { pickFile(); }));
    clear_ = makeButton("clearTable", tr("Clear"), [this] { replaceAll({}); });
    buttons->addWidget(clear_);
    buttons->addStretch();
    lines->addWidget(count_);
    lines->addLayout(buttons);
    count_->setObjectName("rowCount");
    field->takesPaste = [this](const QString& text) { return takePaste(text); };
    field->setAcceptDrops(false);
    setAcceptDrops(true);
  }

  void display(const Value& value) override {
    const auto& cells = value.as<Scalars>();
    const std::size_t width = parameter.components.size();
    const bool isLong = isTooLongToType(parameter, value);
    if (isLong) {
      field->display(textOf(entriesOf(std::span(cells).first(rowsShownOfMany * width))) + "\n…\n" +
                     textOf(entriesOf(std::span(cells).last(width))));
    } else {
      field->display(textOf(value));
    }
    field->setReadOnly(isLong);
    count_->setText(tr("%L1 rows, too many to type in").arg(cells.size() / width));
    count_->setVisible(isLong);
    clear_->setVisible(!cells.empty());
  }

 protected:
  void dragEnterEvent(QDragEnterEvent* event) override { acceptFile(*event); }
  void dragMoveEvent(QDragMoveEvent* event) override { acceptFile(*event); }

  // The file manager waits until this returns, so any question comes later.
  void dropEvent(QDropEvent* event) override {
    if (acceptFile(*event)) {
      QMetaObject::invokeMethod(
          this, [this, path = tableFileIn(*event->mimeData())] { importFile(path); },
          Qt::QueuedConnection);
    }
  }

 private:
  static constexpr std::size_t rowsShownOfMany = 3;

  QToolButton* makeButton(const char* name, const QString& text, const std::function<void()>& run) {
    auto* button = new QToolButton;
    button->setObjectName(name);
    button->setText(text);
    button->setProperty("role", "link");
    button->setFocusPolicy(Qt::TabFocus);
    connect(button, &QToolButton::clicked, this, run);
    return button;
  }

  static bool acceptFile(QDropEvent& event) {
    event.setDropAction(Qt::CopyAction);  // After a move, the file manager would delete the file.
    event.setAccepted(!tableFileIn(*event.mimeData()).isEmpty());
    return event.isAccepted();
  }

  // The SI units from which the field converts. A cam's has none, and is typed in SI.
  std::vector<std::string> fieldUnits() const {
    const Record& record = *findRecord();
    std::vector units(parameter.components.size(), record.unitOf(record.rowOf(parameter.name)));
    units.front() = parameter.argumentUnit;
    return units;
  }

  Value entriesOf(std::span<const Scalar> cells) const {
    const std::vector<std::string> units = fieldUnits();
    Scalars entries;
    for (const Scalar& cell : cells) {
      entries.push_back(entryFromScalar(cell, units[entries.size() % units.size()], 15));
    }
    return entries;
  }

  TableWish wish() const {
    const Record& record = *findRecord();
    TableWish wish{tableShapeOf(record, record.rowOf(parameter.name), document_.model())};
    for (const std::string& unit : fieldUnits()) {
      const std::string& own = wish.shape[wish.usualUnits.size()].unit;
      wish.usualUnits.push_back(unit.empty() ? own : displayUnit(unit).name);
    }
    return wish;
  }

  void pickFile() {
    const QString path = QFileDialog::getOpenFileName(
        window(), tr("Import a Table"),
        document_.path().isEmpty() ? QString() : QFileInfo(document_.path()).path(),
        tr("Tables (*.csv *.CSV *.tsv *.txt *.dat);;All files (*)"));
    if (!path.isEmpty()) {
      importFile(path);
    }
  }

  void importFile(const QString& path) {
    if (findRecord() != nullptr) {
      importTableFile(*this, path, wish(), [this](const Scalars& cells) { replaceAll(cells); });
    }
  }

  void replaceAll(const Scalars& cells) {
    field->document()->setModified(false);
    onProposal(cells);
  }

  // Rows as they would be typed here, which may have expressions.
  bool isTyped(const QString& text) const {
    if (text.contains('\t') || text.contains(';') || text.count('\n') > mostTypedRows) {
      return false;
    }
    return ErrorCollector().attempt([&] {
      const Constants constants = resolveParameters(document_.model().parameters());
      const Value rows = conform(parameter, text.toStdString());
      for (const Scalar& cell : rows.as<Scalars>()) {
        Expression::parse(cell.text(), constants);
      }
    });
  }

  bool takePaste(const QString& text) {
    if (!text.trimmed().contains('\n') || findRecord() == nullptr || isTyped(text)) {
      return false;
    }
    const QTextCursor cursor = field->textCursor();
    const bool isWhole =
        cursor.selectionEnd() - cursor.selectionStart() == field->document()->characterCount() - 1;
    importPastedTable(*this, text, wish(), [this, isWhole](const Scalars& cells) {
      if (isWhole) {
        replaceAll(cells);
      } else if (findRecord() != nullptr) {
        insertRows(cells);
      }
    });
    return true;
  }

  // Among the rows that are there, and on lines of their own.
  void insertRows(const Scalars& cells) {
    if (isTooLongToType(parameter, cells)) {
      showError(*window(), tr("Nothing was pasted."),
                tr("More than %L1 rows can only replace the whole table. Select all of it, and "
                   "paste again.")
                    .arg(mostTypedRows));
      return;
    }
    QTextCursor cursor = field->textCursor();
    cursor.removeSelectedText();
    cursor.insertText((cursor.atBlockStart() ? "" : "\n") + textOf(entriesOf(cells)) +
                      (cursor.atBlockEnd() ? "" : "\n"));
    field->setFocus();
  }

  const Document& document_;
  QLabel* count_ = plainLabel("", "faint");
  QToolButton* clear_ = nullptr;
};

}  // namespace

FieldEditor* createRowsEditor(const Parameter& parameter) {
  return new RowsEditor(parameter);
}

FieldEditor* createTableEditor(const Parameter& parameter, const Document& document) {
  return new TableEditor(parameter, document);
}

}  // namespace pivotry
