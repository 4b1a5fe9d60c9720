#pragma once

#include <QString>
#include <QStringList>

#include "engine/model/model.h"

// The models of assets/examples, which are compiled into the program.

namespace pivotry {

/// The one that opens when no file is named.
inline const QString firstExample = "loads";

QStringList exampleNames();
Model loadExample(const QString& name);

/// What File > New opens: only a ground, seen from the front.
Model blankModel();

/// "double-pendulum" gives "Double pendulum".
QString exampleTitle(QString name);

}  // namespace pivotry
