#pragma once

class QMenu;

namespace pivotry {

/// The Units submenu, which chooses the display units.
void addUnitCommands(QMenu& menu);

}  // namespace pivotry
