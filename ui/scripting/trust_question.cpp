#include "ui/scripting/trust_question.h"

#include <QDialog>
#include <QDialogButtonBox>
#include <QLabel>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QVBoxLayout>

#include "engine/core/text.h"
#include "engine/model/code.h"
#include "ui/document.h"
#include "ui/forms/code_field.h"
#include "ui/forms/parameter_form.h"
#include "ui/theme.h"

namespace pivotry {

bool askWhetherToTrust(const Document& document, QWidget& window) {
  QDialog dialog(&window);
  dialog.setObjectName("trustQuestion");
  dialog.setWindowTitle(QObject::tr("Python code"));
  dialog.resize(680, 480);

  QLabel* title = plainLabel(QObject::tr("Run the code in %1?").arg(document.title()), "title");
  QLabel* explanation = plainLabel(
      QObject::tr("It is used by %1. Python code can do anything that you can do on this "
                  "computer, so run it only if you trust its author or have read it. Without it, "
                  "the model can be viewed, edited and saved, but not solved.")
          .arg(toQt(listNames(ownersOfUnloadedCode(document.model()), "and"))),
      "text");

  auto* buttons = new QDialogButtonBox;
  buttons->addButton(QObject::tr("Trust the Code"), QDialogButtonBox::YesRole)
      ->setObjectName("trust");
  QPushButton* refuse = buttons->addButton(QObject::tr("Do Not Run It"), QDialogButtonBox::NoRole);
  QObject::connect(buttons, &QDialogButtonBox::accepted, &dialog, &QDialog::accept);
  QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);

  auto* column = new QVBoxLayout(&dialog);
  column->setContentsMargins(18, 16, 18, 16);
  column->setSpacing(10);
  column->addWidget(title);
  column->addWidget(explanation);
  column->addWidget(makeCodeView(toQt(document.model().code())), 1);
  column->addWidget(buttons);
  refuse->setDefault(true);
  refuse->setFocus();
  return dialog.exec() == QDialog::Accepted;
}

}  // namespace pivotry
