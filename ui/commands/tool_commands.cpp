#include "ui/commands/commands.h"

namespace pivotry {

void addToolCommands(QMenu& /*menu*/, QMainWindow& /*window*/, Document& /*document*/,
                     Viewport& /*viewport*/) {}

}  // namespace pivotry
