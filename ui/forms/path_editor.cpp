#include "ui/forms/path_editor.h"

#include <QGridLayout>
#include <QLabel>
#include <QStyle>
#include <QToolButton>

#include "ui/document.h"
#include "ui/forms/parameter_form.h"
#include "ui/forms/text_field.h"
#include "ui/plain_text.h"
#include "ui/theme.h"

namespace pivotry {

PathEditor::PathEditor(const Parameter& parameter, const Document& document,
                       const QString& placeholder)
    : document_(document),
      field_(new TextField(*this, [this] { return read(field_->text().trimmed()); })),
      status_(plainLabel("", "faint")) {
  auto* button = new QToolButton;
  button->setObjectName("browse");
  button->setIcon(icon("open"));
  button->setFixedSize(26, 26);
  button->setFocusPolicy(Qt::TabFocus);
  button->setToolTip(tr("Browse…"));
  button->setAccessibleName(tr("Browse"));
  connect(button, &QToolButton::clicked, this, [this] { browse(); });
  field_->setAccessibleName(toQt(parameter.label));
  field_->setPlaceholderText(placeholder);
  status_->setObjectName(toQt(parameter.name + "Status"));

  auto* grid = new QGridLayout(this);
  grid->setContentsMargins(0, 0, 0, 0);
  grid->setSpacing(3);
  grid->addWidget(field_, 0, 0);
  grid->addWidget(button, 0, 1);
  grid->addWidget(status_, 1, 0, 1, 2);
}

void PathEditor::showName(const QString& name) {
  field_->display(name);
}

void PathEditor::showStatus(const QString& text, bool isSound, const QString& path) {
  status_->setVisible(!text.isEmpty());
  status_->setText(text);
  status_->setToolTip(path.isEmpty() ? QString() : "<p>" + path.toHtmlEscaped() + "</p>");
  status_->setProperty("role", isSound ? "faint" : "caution");
  style()->polish(status_);
}

QDir PathEditor::folder() const {
  return document_.path().isEmpty() ? QDir::current() : QFileInfo(document_.path()).absoluteDir();
}

QString PathEditor::shortPath(const QString& path) const {
  const QString relative = folder().relativeFilePath(path);
  return relative.startsWith("../") ? path : relative;
}

}  // namespace pivotry
