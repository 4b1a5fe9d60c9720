#pragma once

#include <QString>

namespace pivotry {

/// Gives the application the names under which a default QSettings finds the user's preferences.
void nameApplication();

/// Empty if preferences can be written.
QString whyPreferencesAreNotKept();

/// For what outlasts a run of the program but is no preference. It need not exist yet.
QString stateFolder();

}  // namespace pivotry
