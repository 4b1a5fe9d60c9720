#pragma once

#include <QWidget>
#include <functional>
#include <optional>
#include <vector>

#include "engine/core/diagnostic.h"
#include "engine/model/model_edit.h"
#include "ui/forms/refresher.h"

class QGridLayout;
class QLabel;
class QToolButton;

namespace pivotry {

class CodeField;
class Document;
class FieldEditor;
class RowLabel;

/// A heading, and a field for each of some rows of a parameter table. A refused entry stays in its
/// field with the reason below it, while the model keeps the old value; Esc brings that back.
///
/// It may edit several records at once, and then has the rows that they have in common.
class ParameterForm : public QWidget {
 public:
  using Records = std::vector<const Record*>;

  struct Binding {
    /// The values to show. Empty once there are none, as for a deleted item.
    std::function<Records()> read;

    /// `record` is an index into those.
    std::function<void(ModelEdit&, std::size_t record, const std::string& name, const Value&)>
        write;

    /// Settings can be reset, and stay in sight when they do not apply.
    bool isSettings = false;

    /// If set, it hides rows that apply, but leave nothing to choose.
    std::function<bool(const Record&, std::size_t row)> isNeedless;

    /// If set, it gives what a row's Pick button does, or nothing for a row without one.
    std::function<std::function<void()>(const Parameter&)> pickerFor;
  };

  using RowFilter = std::function<bool(const Parameter&)>;

  /// Has a field for each row that `includes` accepts, and keeps them up to date. Giving it its
  /// parent later would have Qt style each field twice.
  ParameterForm(QWidget* parent, Document& document, const QString& heading, Binding binding,
                const RowFilter& includes = {});

  bool isEmpty() const { return rows_.empty(); }

  /// Shows only the rows whose key, label, help or heading has every word. Returns how many.
  int filter(const QStringList& words);

 private:
  struct Row {
    const Parameter* parameter = nullptr;
    int line = 0;  // In the grid. Its error has the next.
    bool matchesFilter = true;
    std::vector<Value> stored;         // One for each record, as last seen.
    std::optional<QString> shownUnit;  // Unset while its field is not up to date.
    std::optional<Value> shown;

    // These are made when they first come into sight, which keeps selecting quick.
    RowLabel* label = nullptr;
    FieldEditor* editor = nullptr;
    CodeField* code = nullptr;
    QToolButton* button = nullptr;  // Reset, or Pick.
    QLabel* error = nullptr;

    bool hasError() const;
  };

  void makeWidgets(Row& row);
  void addButton(Row& row, const char* picture, const QString& name, const QString& toolTip,
                 const std::function<void()>& run);
  void propose(Row& row, const Value& typed);
  void reset(Row& row);
  void showError(Row& row, const std::vector<Diagnostic>& errors);
  void forgetRefusedEntries();
  std::vector<Diagnostic> write(const Records& records, const Row& row, const Value& typed);
  void refresh();
  void refreshRow(Row& row, const Records& records);
  void showWidgets(Row& row, bool isShown, bool applies, bool isDefault);
  void showValue(Row& row, const Records& records);
  void showResults(const Row& row, const Record& record);
  void restoreTabOrder();

  Document& document_;
  QString heading_;
  Binding binding_;
  QGridLayout* grid_;
  std::vector<Row> rows_;  // Its size is fixed, so its widgets may refer to a row.
  Refresher refresher_;
};

/// A label that shows its text as it is, wrapped, in the style sheet's `role`.
QLabel* plainLabel(const QString& text, const char* role);

}  // namespace pivotry
