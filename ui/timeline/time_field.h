#pragma once

#include <QLineEdit>
#include <functional>
#include <optional>

namespace pivotry {

class Document;

/// Takes a time in seconds, or an expression of the model's parameters. What it cannot take stays
/// in it, with the reason beside it.
class TimeField : public QLineEdit {
 public:
  /// `take` gets none for an empty field. It may throw InputError.
  TimeField(const Document& document, const QString& name,
            std::function<void(std::optional<double>)> take);

  /// Unless the user is typing.
  void display(std::optional<double> time);

 protected:
  void keyPressEvent(QKeyEvent* event) override;

 private:
  void enter();

  const Document& document_;
  std::function<void(std::optional<double>)> take_;
  std::optional<double> displayed_;
};

/// "0.583", or with more decimals where it has them.
QString timeText(double time);

}  // namespace pivotry
