#pragma once

#include <string>

class QSize;
class QWidget;

namespace pivotry {

class Document;
class Plots;
struct Figure;

/// As PNG or SVG, on white. Any thread may call it. Throws InputError.
void writePicture(const Figure& figure, const QSize& size, bool isSvg, const std::string& path);

/// Asks for a file of this kind, "csv", "png" or "svg", and writes it in the background.
void exportPlots(QWidget& window, Document& document, const Plots& plots, const char* suffix);

}  // namespace pivotry
