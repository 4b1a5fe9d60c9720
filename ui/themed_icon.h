#pragma once

#include <QIcon>

namespace pivotry {

/// An SVG file that is drawn for the light theme. It takes the colours of whichever theme is
/// current when it is painted. Only colours of six digits change, so "#fff" is always white.
QIcon themedIcon(const QString& path);

}  // namespace pivotry
