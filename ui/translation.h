#pragma once

#include <QObject>

namespace pivotry {

/// For the texts of code that is in no QObject.
inline QString tr(const char* text) {
  return QObject::tr(text);
}

}  // namespace pivotry
