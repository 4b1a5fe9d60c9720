#pragma once

#include <QTextBrowser>

namespace pivotry {

/// Shows one Markdown page of the manual, and follows its links to the others.
class ManualPage : public QTextBrowser {
 public:
  explicit ManualPage(QWidget* parent = nullptr);

  QVariant loadResource(int type, const QUrl& name) override;

 protected:
  void doSetSource(const QUrl& name, QTextDocument::ResourceType type) override;

 private:
  void follow(const QUrl& link);
  void typeset(const QUrl& shown);
};

}  // namespace pivotry
