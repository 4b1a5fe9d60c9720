#include "ui/forms/code_field.h"

#include <QBoxLayout>
#include <QDialog>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QToolButton>

#include "engine/model/code.h"
#include "ui/document.h"
#include "ui/plain_text.h"
#include "ui/theme.h"

namespace pivotry {

CodeField::CodeField(const Document& document, const std::function<void()>& remove)
    : document_(document), button_(new QPushButton) {
  auto* row = new QHBoxLayout(this);
  row->setContentsMargins(0, 0, 0, 0);
  row->setSpacing(4);
  row->addWidget(button_, 1);
  button_->setObjectName("showCode");
  button_->setFocusPolicy(Qt::TabFocus);
  button_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
  connect(button_, &QPushButton::clicked, this, [this] { showCode(); });
  if (remove) {
    auto* cross = new QToolButton;
    cross->setObjectName("removeCode");
    cross->setIcon(icon("close"));
    cross->setFixedSize(22, 22);
    cross->setFocusPolicy(Qt::NoFocus);
    cross->setToolTip(tr("Remove the Python function"));
    connect(cross, &QToolButton::clicked, this, remove);
    row->addWidget(cross);
  }
}

void CodeField::display(const CodeFunction& function) {
  name_ = toQt(function.name());
  whyNameless_ = asSentence(function.whyNameless());
  button_->setText(name_.isEmpty() ? tr("Python function")
                                   : tr("Python: %1").arg(asCaption(name_)));
  button_->setToolTip(function.isLoaded() ? tr("Show its code")
                                          : tr("Show its code, which has not been trusted"));
}

void CodeField::showCode() {
  const QString excuse = tr("This function runs, but it cannot be shown or saved. %1");
  QPlainTextEdit* view =
      makeCodeView(name_.isEmpty() ? excuse.arg(whyNameless_) : toQt(document_.model().code()));
  auto* dialog = new QDialog(window());
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  dialog->setWindowTitle(tr("Python code of %1").arg(asWindowTitle(document_.title())));
  dialog->resize(680, 420);
  (new QVBoxLayout(dialog))->addWidget(view);
  dialog->show();
  view->find(QString("def %1(").arg(name_), QTextDocument::FindCaseSensitively);
}

QPlainTextEdit* makeCodeView(const QString& code) {
  auto* view = new QPlainTextEdit(code);
  view->setObjectName("code");
  view->setReadOnly(true);
  view->setFont(codeFont());
  return view;
}

}  // namespace pivotry
