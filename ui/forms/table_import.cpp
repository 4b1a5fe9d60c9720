#include "ui/forms/table_import.h"

#include <QComboBox>
#include <QDialog>
#include <QFileInfo>
#include <QGridLayout>
#include <QHeaderView>
#include <QLabel>
#include <QPointer>
#include <QProgressDialog>
#include <QPushButton>
#include <QTableWidget>
#include <atomic>

#include "engine/core/text.h"
#include "engine/io/tables/table_file.h"
#include "ui/display_units.h"
#include "ui/forms/parameter_form.h"
#include "ui/plain_text.h"
#include "ui/shell/dialogs.h"
#include "ui/workers.h"

namespace pivotry {
namespace {

constexpr std::size_t rowsOfPreview = 50;
constexpr int columnsOfPreview = 200;

using FilePointer = std::shared_ptr<const TableFile>;

struct Reading {
  FilePointer file;  // Null if it holds no table at all.
  Scalars cells;
  QString error;
};

// One piece of work on another thread. Nothing is heard of it once this is destroyed.
class Job {
 public:
  using Work = std::function<void(Reading&, const Checkpoint&)>;

  Job(Work work, std::function<void(Reading)> finish) {
    const auto deliver = [isCancelled = isCancelled_, finish = std::move(finish)](Reading reading) {
      if (!*isCancelled) {
        finish(std::move(reading));
      }
    };
    inBackground([work = std::move(work), flag = isCancelled_] { return attempt(work, *flag); },
                 deliver);
  }
  ~Job() { cancel(); }
  Job(const Job&) = delete;
  Job& operator=(const Job&) = delete;

  void cancel() { *isCancelled_ = true; }

 private:
  static Reading attempt(const Work& work, const std::atomic<bool>& isCancelled) {
    Reading reading;
    try {
      work(reading, [&] {
        if (isCancelled) {
          throw Interrupted();
        }
      });
    } catch (const InputError& error) {
      reading.error = asSentence(error.what());
    } catch (const Interrupted&) {
      reading.error = QObject::tr("It was cancelled.");
    }
    return reading;
  }

  std::shared_ptr<std::atomic<bool>> isCancelled_ = std::make_shared<std::atomic<bool>>(false);
};

Scalars cellsOf(const TableRows& rows) {
  return {rows.cells.begin(), rows.cells.end()};
}

bool statesUnit(const TableFile& file, int place) {
  return !file.columns()[place - 1].unit.empty() && !file.columns()[place - 1].isUnitDoubtful;
}

// The common ones of the same kind, and no others.
std::vector<std::string> unitsLike(const std::string& unit) {
  static const std::vector<std::vector<std::string>> kinds = {
      {"s", "ms", "µs", "min", "h"},
      {"m", "cm", "mm", "µm", "in", "ft"},
      {"rad", "deg", "rev"},
      {"m/s", "mm/s", "in/s", "m/min", "km/h"},
      {"rad/s", "deg/s", "rpm", "rev/s"},
      {"m/s^2", "mm/s^2", "in/s^2"},
      {"N", "kN", "mN", "lbf"},
      {"N*m", "N*mm", "kN*m", "lbf*in", "lbf*ft"}};
  std::vector<std::string> all;
  for (const std::vector<std::string>& kind : kinds) {
    if (kind.front() == unit) {
      return kind;
    }
    all.insert(all.end(), kind.begin(), kind.end());
  }
  return unit.empty() ? all : std::vector{unit};
}

class TableDialog : public QDialog {
 public:
  TableDialog(QWidget& window, const QString& title, FilePointer file, TableWish wish,
              TakeTable take)
      : QDialog(&window), file_(std::move(file)), wish_(std::move(wish)) {
    setObjectName("tableDialog");
    setWindowTitle(title);
    setAttribute(Qt::WA_DeleteOnClose);
    remark_->setObjectName("remark");
    error_->setObjectName("tableError");
    error_->hide();
    for (QLabel* label : {remark_, error_}) {
      label->setMinimumHeight(56);  // So that the choices stay where they are.
    }
    auto* whole = new QVBoxLayout(this);
    whole->setContentsMargins(14, 14, 14, 14);
    whole->setSpacing(10);
    whole->addWidget(makePreview(), 1);
    whole->addLayout(makeChoices());
    whole->addWidget(remark_);
    whole->addWidget(error_);
    whole->addLayout(makeButtons());
    resize(560, 440 + 32 * static_cast<int>(choices_.size()));
    connect(this, &QDialog::accepted, this, [this, take = std::move(take)] { take(cells_); });
    reread();
  }

 private:
  struct Choice {
    QComboBox* column = new QComboBox;  // Its index is the place, and 0 is zeros or none yet.
    QComboBox* unit = new QComboBox;
  };

  QString headingAt(int place) const {
    const TableFile::Column& column = file_->columns()[place - 1];
    const bool hasUnitBelow = column.text.find(column.unit) == std::string::npos;
    const QString text = toQt(column.text + (hasUnitBelow ? " [" + column.unit + "]" : ""));
    return column.text.empty() ? tr("column %1").arg(place) + text : text;
  }

  QWidget* makePreview() const {
    const std::vector<CsvRecord> rows = file_->firstRows(rowsOfPreview);
    const int width = std::min(static_cast<int>(file_->columns().size()), columnsOfPreview);
    auto* table = new QTableWidget(static_cast<int>(rows.size()), width);
    table->setAccessibleName(tr("The first rows, with their lines"));
    table->setEditTriggers(QAbstractItemView::NoEditTriggers);
    table->setSelectionMode(QAbstractItemView::NoSelection);
    table->setFocusPolicy(Qt::NoFocus);
    table->verticalHeader()->setDefaultSectionSize(22);
    table->horizontalHeader()->setDefaultAlignment(Qt::AlignRight | Qt::AlignVCenter);
    table->horizontalHeader()->setMinimumSectionSize(80);
    for (int row = 0; row < table->rowCount(); ++row) {
      table->setVerticalHeaderItem(row, new QTableWidgetItem(QString::number(rows[row].line)));
      for (int column = 0; column < width; ++column) {
        auto* cell = new QTableWidgetItem(toQt(rows[row].field(column)).left(40));
        cell->setTextAlignment(Qt::AlignRight | Qt::AlignVCenter);
        table->setItem(row, column, cell);
      }
    }
    for (int column = 0; column < width; ++column) {
      table->setHorizontalHeaderItem(column, new QTableWidgetItem(headingAt(column + 1).left(40)));
    }
    table->resizeColumnsToContents();
    return table;
  }

  QLayout* makeChoices() {
    std::vector<int> places(wish_.shape.size(), 0);
    const bool isFound =
        ErrorCollector().attempt([&] { places = file_->findColumns(wish_.shape); });
    if (!isFound) {
      const auto first = std::ranges::find(file_->columns(), true, &TableFile::Column::hasNumbers);
      places.front() = static_cast<int>(first - file_->columns().begin()) + 1;
    }
    auto* grid = new QGridLayout;
    grid->setSpacing(6);
    grid->setColumnStretch(1, 1);
    for (int index = 0; index < std::ssize(places); ++index) {
      const QString name = toQt(wish_.shape[index].name);
      const Choice& choice = choices_.emplace_back();
      choice.column->setObjectName("column " + name);
      choice.column->setAccessibleName(tr("Column for %1").arg(name));
      choice.column->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
      choice.column->addItem(index > 0 && places.size() > 2 ? tr("(zeros)") : tr("(choose)"));
      for (int place = 1; place <= std::ssize(file_->columns()); ++place) {
        choice.column->addItem(headingAt(place));
      }
      choice.column->setCurrentIndex(places[index]);
      choice.unit->setObjectName("unit " + name);
      choice.unit->setAccessibleName(tr("Unit of %1").arg(name));
      choice.unit->setFixedWidth(150);
      offerUnits(index);
      connect(choice.column, &QComboBox::currentIndexChanged, this, [this, index] {
        offerUnits(index);
        reread();
      });
      connect(choice.unit, &QComboBox::currentIndexChanged, this, [this] { reread(); });
      grid->addWidget(new QLabel(name), index, 0);
      grid->addWidget(choice.column, index, 1);
      grid->addWidget(new QLabel(tr("in")), index, 2);
      grid->addWidget(choice.unit, index, 3);
    }
    decimal_->setObjectName("decimal");
    decimal_->setAccessibleName(tr("Decimal mark"));
    decimal_->addItem(tr("as the numbers show"), "");
    decimal_->addItem(tr("point, as in 1,234.5"), ".");
    decimal_->addItem(tr("comma, as in 1.234,5"), ",");
    connect(decimal_, &QComboBox::currentIndexChanged, this, [this] { reread(); });
    const int line = grid->rowCount();
    grid->addWidget(new QLabel(tr("decimal mark")), line, 0);
    grid->addWidget(decimal_, line, 1);
    return grid;
  }

  void offerUnits(int index) {
    QComboBox& box = *choices_[index].unit;
    const int place = choices_[index].column->currentIndex();
    const QSignalBlocker blocker(box);
    box.clear();
    box.setEnabled(place != 0);
    std::vector<std::string> units = unitsLike(wish_.shape[index].unit);
    const std::string& usual = wish_.usualUnits[index];
    std::erase(units, usual);
    if (place != 0 && !file_->columns()[place - 1].unit.empty()) {
      box.addItem(tr("%1, as headed").arg(toQt(file_->columns()[place - 1].unit)), "");
    } else if (usual.empty()) {
      box.addItem(tr("SI units"), "");
    }
    if (!usual.empty()) {
      units.insert(units.begin(), usual);
    }
    for (const std::string& unit : units) {
      box.addItem(prettySpelling(unit), toQt(unit));
    }
  }

  QLayout* makeButtons() {
    auto* cancel = new QPushButton(tr("Cancel"));
    import_->setObjectName("importButton");
    import_->setProperty("role", "primary");
    import_->setDefault(true);
    connect(cancel, &QPushButton::clicked, this, &QDialog::reject);
    connect(import_, &QPushButton::clicked, this, &QDialog::accept);
    auto* row = new QHBoxLayout;
    row->addStretch();
    row->addWidget(cancel);
    row->addWidget(import_);
    return row;
  }

  TableChoice chosen() const {
    TableChoice chosen{.decimal = decimal_->currentData().toString().toStdString()};
    for (const Choice& choice : choices_) {
      const int place = choice.column->currentIndex();
      chosen.columns.push_back(place != 0 ? TableChoice::Column(place) : TableChoice::Column());
      chosen.units.push_back(choice.unit->currentData().toString().toStdString());
    }
    return chosen;
  }

  void reread() {
    job_.reset();
    import_->setEnabled(false);
    const auto isChosen = [](const Choice& choice) { return choice.column->currentIndex() != 0; };
    if (!isChosen(choices_.front()) || std::ranges::count_if(choices_, isChosen) < 2) {
      showOutcome(tr("The file does not say which columns are meant. Choose them."), {});
      return;
    }
    remark_->setText(tr("Reading…"));
    job_.emplace(
        [file = file_, shape = wish_.shape, choice = chosen()](Reading& reading,
                                                               const Checkpoint& checkpoint) {
          reading.cells = cellsOf(file->read(shape, choice, checkpoint));
        },
        [this](Reading reading) {
          cells_ = std::move(reading.cells);
          import_->setEnabled(reading.error.isEmpty());
          showOutcome(reading.error.isEmpty() ? summary() : "", reading.error);
        });
  }

  void showOutcome(const QString& remark, const QString& error) {
    remark_->setText(remark);
    remark_->setVisible(error.isEmpty());
    error_->setText(error);
    error_->setVisible(!error.isEmpty());
  }

  // A wrong unit shows here, as an angle that goes to 20,630°.
  QString summary() const {
    const std::size_t width = choices_.size();
    const std::size_t count = cells_.size() / width;
    QStringList ranges;
    QStringList bare;
    for (std::size_t index = 0; index < width; ++index) {
      const int place = choices_[index].column->currentIndex();
      if (place == 0) {
        continue;
      }
      double lowest = cells_[index].number();
      double highest = lowest;
      for (std::size_t cell = index; cell < cells_.size(); cell += width) {
        lowest = std::min(lowest, cells_[cell].number());
        highest = std::max(highest, cells_[cell].number());
      }
      const TableColumn& column = wish_.shape[index];
      ranges.append(tr("%1 from %2 to %3")
                        .arg(toQt(column.name), describeResult(lowest, column.unit),
                             describeResult(highest, column.unit)));
      if (!statesUnit(*file_, place)) {
        bare.append(toQt(column.name));
      }
    }
    return tr("%L1 rows, with %2.").arg(count).arg(ranges.join(", ")) +
           (bare.isEmpty() ? ""
                           : tr(" No heading gives the unit of %1, so check that.")
                                 .arg(bare.join(tr(" or "))));
  }

  FilePointer file_;
  TableWish wish_;
  std::vector<Choice> choices_;
  QComboBox* decimal_ = new QComboBox;
  QLabel* remark_ = plainLabel("", "faint");
  QLabel* error_ = plainLabel("", "error");
  QPushButton* import_ = new QPushButton(tr("Import"));
  Scalars cells_;
  std::optional<Job> job_;
};

// Empty if the user must be asked. Throws InputError.
Scalars readUnasked(const TableFile& file, const TableWish& wish, bool takesUsualUnits,
                    const Checkpoint& checkpoint) {
  try {
    TableChoice choice;
    for (const int place : file.findColumns(wish.shape)) {
      const bool isBare = place != 0 && file.columns()[place - 1].unit.empty();
      if (isBare && !takesUsualUnits) {
        return {};
      }
      choice.units.push_back(isBare ? wish.usualUnits[choice.units.size()] : "");
    }
    return cellsOf(file.read(wish.shape, choice, checkpoint));
  } catch (const UnclearTable&) {
    return {};
  }
}

struct Source {
  QString name;
  std::function<TableFile(const Checkpoint&)> open;
  bool takesUsualUnits = false;
};

void importTable(QWidget& owner, const Source& source, const TableWish& wish, TakeTable take) {
  QWidget& window = *owner.window();
  QProgressDialog* progress = showProgress(window, QObject::tr("Reading the table…"));
  const auto takeIfAlive = [alive = QPointer(&owner),
                            take = std::move(take)](const Scalars& cells) {
    if (alive != nullptr) {
      take(cells);
    }
  };
  const auto work = [source, wish](Reading& reading, const Checkpoint& checkpoint) {
    reading.file = std::make_shared<TableFile>(source.open(checkpoint));
    reading.cells = readUnasked(*reading.file, wish, source.takesUsualUnits, checkpoint);
  };
  // The progress dialog owns the job and goes with the window, so both live while this is called.
  const auto finish = [&window, progress, name = source.name, wish,
                       takeIfAlive](const Reading& reading) {
    delete progress;
    if (!reading.error.isEmpty()) {
      showError(window, QObject::tr("The table in %1 was not imported.").arg(name), reading.error);
    } else if (!reading.cells.empty()) {
      takeIfAlive(reading.cells);
    } else {
      (new TableDialog(window, QObject::tr("Import the Table in %1").arg(name), reading.file, wish,
                       takeIfAlive))
          ->open();
    }
  };
  const auto job = std::make_shared<Job>(work, finish);
  QObject::connect(progress, &QProgressDialog::canceled, progress, [job, progress] {
    job->cancel();
    progress->deleteLater();
  });
}

}  // namespace

bool isTableFile(const QString& path) {
  return QStringList{"csv", "tsv", "txt", "dat"}.contains(QFileInfo(path).suffix().toLower());
}

void importTableFile(QWidget& owner, const QString& path, const TableWish& wish, TakeTable take) {
  const auto open = [name = path.toStdString()](const Checkpoint& checkpoint) {
    return TableFile::load(name, checkpoint);
  };
  importTable(owner, {"'" + QFileInfo(path).fileName() + "'", open}, wish, std::move(take));
}

void importPastedTable(QWidget& owner, const QString& text, const TableWish& wish, TakeTable take) {
  const auto open = [text](const Checkpoint& checkpoint) {
    return TableFile(text.toStdString(), checkpoint);
  };
  importTable(owner, {QObject::tr("the clipboard"), open, true}, wish, std::move(take));
}

}  // namespace pivotry
