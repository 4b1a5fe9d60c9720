#pragma once

#include <QWidget>
#include <vector>

#include "engine/model/model.h"

class QLabel;

namespace pivotry {

class Document;
class ParameterForm;

/// One group of settings: searchable, applied at once, and each with a way back to its default.
class SettingsPanel : public QWidget {
 public:
  SettingsPanel(Document& document, SettingsGroup group);

 private:
  QWidget* makeForms();
  void search(const QString& text);
  void resetAll();

  Document& document_;
  SettingsGroup group_;
  std::vector<ParameterForm*> forms_;
  QLabel* noMatch_ = nullptr;
};

}  // namespace pivotry
