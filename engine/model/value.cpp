#include "engine/model/value.h"

#include "engine/core/text.h"

namespace pivotry {

Scalar::Scalar(std::string_view text) {
  if (const std::optional<double> number = parseNumber(trim(text))) {
    number_ = *number;
  } else {
    isExpression_ = true;
    expression_ = trim(text);
  }
}

std::string Scalar::text() const {
  return isExpression_ ? expression_ : formatNumber(number_);
}

}  // namespace pivotry
