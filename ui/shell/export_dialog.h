#pragma once

#include <QDialog>
#include <QTimer>

#include "render/export/export_job.h"

class QCheckBox;
class QComboBox;
class QDoubleSpinBox;
class QFormLayout;
class QLabel;
class QSpinBox;

namespace pivotry {

class Document;
class TimeField;

/// Asks how the view is to be exported, and shows what that will look like.
class ExportDialog : public QDialog {
 public:
  /// The result of exec() when the user wants the picture on the clipboard.
  static constexpr int copyResult = 2;

  /// `capture` is the view as it is, with its model to carry.
  ExportDialog(QWidget& window, const Document& document, ExportJob capture, bool startsAsVideo);

  /// As chosen. Its path has only the extension.
  ExportJob job() const;

 private:
  void addPictureRows();
  void addTimeRows(const Document& document);
  QLayout* makeButtons();
  ExportFormat format() const;
  void keepShape(bool followsWidth);
  void refresh();
  void drawPreview();

  ExportJob capture_;
  QFormLayout* form_;
  QComboBox* format_;
  QSpinBox* width_;
  QSpinBox* height_;
  QCheckBox* keepsShape_;
  QCheckBox* isTransparent_;
  QCheckBox* carriesScene_;
  QSpinBox* strobe_;
  QLayout* timesRow_ = nullptr;
  QSpinBox* rate_;
  QDoubleSpinBox* speed_;
  QLabel* preview_;
  QLabel* remark_;
  QPushButton* copy_ = nullptr;
  QPushButton* save_ = nullptr;
  QTimer pause_;
  bool isDrawing_ = false;
};

}  // namespace pivotry
