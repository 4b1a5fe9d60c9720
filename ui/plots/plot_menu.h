#pragma once

class QMenu;

namespace pivotry {

class Document;
class Plots;

/// Each time it opens, the menu offers every output of the selection, and those of the whole model.
void offerOutputs(QMenu& menu, const Document& document, Plots& plots);

}  // namespace pivotry
