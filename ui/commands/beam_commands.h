#pragma once

class QMenu;

namespace pivotry {

class Document;

void addMakeFlexibleCommand(QMenu& menu, Document& document);

/// Lists of what the colours of beams show, and of how much their deflection is magnified.
void addBeamViewCommands(QMenu& menu, Document& document);

}  // namespace pivotry
