#pragma once

class QWidget;

namespace pivotry {

class Document;
class Plots;

/// Asks for a file of this kind, "csv", "png" or "svg", and writes it in the background.
void exportPlots(QWidget& window, Document& document, const Plots& plots, const char* suffix);

}  // namespace pivotry
