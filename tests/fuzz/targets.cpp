#include "fuzz/targets.h"

#include <algorithm>
#include <cmath>
#include <fstream>
#include <stdexcept>

#include <fmt/core.h>

#include "engine/core/text.h"
#include "engine/expr/latched_formula.h"
#include "engine/expr/switch_times.h"
#include "engine/expr/terms.h"
#include "engine/import/open_model.h"
#include "engine/io/model_file.h"
#include "engine/io/state_file.h"
#include "engine/io/tables/table_file.h"
#include "engine/items/registry.h"
#include "engine/mesh/mesh_reader.h"
#include "engine/model/resolve.h"
#include "engine/model/value_text.h"
#include "engine/study/case_file.h"
#include "engine/system/compile.h"
#include "fuzz/png_bytes.h"
#include "fuzz/seeds.h"
#include "render/export/png_file.h"

namespace pivotry::fuzz {
namespace {

namespace fs = std::filesystem;

void require(bool holds, std::string_view rule, std::string_view evidence = {}) {
  if (!holds) {
    throw std::logic_error(fmt::format("{}\n{}", rule, evidence));
  }
}

// JSON gets a replacement character for each byte that is not valid.
bool isUtf8(std::string text) {
  const std::string replacement = "\uFFFD";
  for (std::size_t at = text.find(replacement); at != std::string::npos;
       at = text.find(replacement, at)) {
    text.replace(at, replacement.size(), "?");
  }
  return jsonString(text).find(replacement) == std::string::npos;
}

// Python takes a message only as UTF-8.
void checkMessages(const std::vector<Diagnostic>& messages) {
  for (const Diagnostic& each : messages) {
    require(!each.message.empty() && isUtf8(describe(each)), "A message is text.", describe(each));
  }
}

// A file that is emptied and written again is flushed to the disk, and a new one is not.
fs::path put(const fs::path& path, std::string_view bytes) {
  fs::remove(path);
  std::ofstream(path, std::ios::binary) << bytes;
  return path;
}

void checkSaving(const Model& model) {
  try {
    const std::string saved = writeModel(model);
    require(writeModel(readModel(saved)) == saved, "A saved model reads back the same.", saved);
  } catch (const InputError& error) {
    require(false, "A model that was opened can be saved and opened again.", error.what());
  }
}

// Code is loaded only at assembly, and only if it is trusted.
void openAndCompile(const fs::path& path, const ImportOptions& options = {}) {
  const OpenedFile file = openModel(path, options);
  checkMessages(file.report);
  checkSaving(file.model);
  compile(file.model);
}

void readModelFile(std::string_view bytes, const fs::path& folder) {
  openAndCompile(put(folder / "input.pivotry", bytes));
}

void readUrdf(std::string_view bytes, const fs::path& folder) {
  openAndCompile(put(folder / "input.urdf", bytes), {.isFloating = bytes.ends_with(' ')});
}

void readMotionSolve(std::string_view bytes, const fs::path& folder) {
  openAndCompile(put(folder / "input.xml", bytes));
}

void readAdams(std::string_view bytes, const fs::path& folder) {
  const std::size_t mark = bytes.find(commandsMark);
  const fs::path dataSet = put(folder / "forces.adm", bytes.substr(0, mark));
  const fs::path commands = folder / "forces.acf";
  fs::remove(commands);
  if (mark != std::string_view::npos) {
    put(commands, bytes.substr(mark + 1));
  }
  openAndCompile(fs::exists(commands) && bytes.ends_with('\n') ? commands : dataSet);
}

void readSavedState(std::string_view bytes, const fs::path& /*folder*/) {
  std::vector<Diagnostic> notes;
  writeState(readState(bytes, *seedSystem(), notes), *seedSystem());
  checkMessages(notes);
}

// No mutation would get past the compression, so what is not a picture is put into one as it is.
std::string asPicture(std::string_view bytes) {
  using namespace std::string_literals;
  return bytes.starts_with(pngSignature) ? std::string(bytes)
                                         : pngWith({"iTXtPivotry scene\0\0\0\0\0"s.append(bytes)});
}

void readPngScene(std::string_view bytes, const fs::path& folder) {
  const StoredScene scene = loadScene(put(folder / "input.png", asPicture(bytes)));
  checkSaving(scene.model);
  motionOf(scene, *compile(scene.model));
}

void readExpression(std::string_view bytes, const fs::path& /*folder*/) {
  static const Constants constants = {{"crank", {0.1, Dimension{.length = 1}}}, {"g", {9.81}}};
  static const std::vector<double> knots = {0, 1, 2, 4};
  static const auto splines = std::make_shared<const Splines>(
      Splines{{1, {Spline::cubic(knots, {0, 1, 0, 2}), Spline::akima(knots, {0, 1, 0, 2})}}});

  const std::string text = Scalar(bytes).text();
  namesUsedIn(text);
  const Expression expression =
      Expression::parse(text, constants, {"t", "x"}, {splines, Sight::Everything});

  // An integral that never settles is slow by design.
  const double time = text.find("integral") == std::string::npos ? 0.3 : 0;
  std::vector<double> variables(2 + expression.measures().size(), 0.7);
  variables.front() = time;
  expression.evaluate(variables);
  expression.derivative(0).derivative(1).evaluate(variables);

  const ExpressionFunction function({expression});
  function.mayBreakBetween(0, time);
  timesAroundSwitches(function);
  LatchedFormula(expression.tape(), static_cast<int>(variables.size()), true).latchesAt(variables);
}

void readUserList(std::string_view bytes, const fs::path& /*folder*/) {
  Record coupler(itemType("Coupler").parameters);
  const std::size_t row = coupler.rowOf("par");
  coupler.set(row, std::string(bytes));
  const std::vector<double> numbers =
      ResolvedRecord(coupler, resolveParameters(seedSystem()->model.parameters())).list("par");

  const std::string shown = formatValue(coupler.table()[row], coupler[row]);
  coupler.set(row, shown);
  require(
      ResolvedRecord(coupler, resolveParameters(seedSystem()->model.parameters())).list("par") ==
          numbers,
      "A list reads back as it is shown.", shown);
}

void readTable(const TableFile& file, const TableShape& shape, const TableChoice& choice) {
  const TableRows rows = file.read(shape, choice);
  require(std::ranges::all_of(rows.cells, [](double cell) { return std::isfinite(cell); }),
          "A table's numbers are finite.");
  for (std::size_t row = 1; row < rows.count() && !shape.empty(); ++row) {
    require(rows.cells[row * rows.width] > rows.cells[(row - 1) * rows.width], "A table rises.");
  }
}

// It is accepted if any use of it is.
void readCsv(std::string_view bytes, const fs::path& /*folder*/) {
  ErrorCollector refusals;
  bool isOfUse = refusals.attempt([&] { readCases(seedSystem()->model, bytes); });
  refusals.attempt([&] {
    const TableFile file(bytes);
    file.firstRows(5);
    const TableShape force = {{"time", "s"}, {"x", "N"}, {"y", "N"}, {"z", "N"}};
    const TableShape curve = {{"speed", "rad/s"}, {"effort", ""}};
    isOfUse |= refusals.attempt([&] { readTable(file, force, {}); });
    isOfUse |= refusals.attempt([&] { readTable(file, curve, {}); });
    isOfUse |= refusals.attempt([&] { readTable(file, {}, {}); });
    isOfUse |= refusals.attempt([&] { readTable(file, {}, {{1, "Fy"}, {"ms", ""}, ","}); });
  });
  if (!isOfUse) {
    refusals.throwIfAny();
  }
}

// Past the cache, which could take one input for the last.
void readStlFile(std::string_view bytes, const fs::path& folder) {
  MeshSources sources(put(folder / "input.stl", bytes), [] {});
  require(std::isfinite(readMesh(sources).enclosure.volume.mass), "A mesh's volume is finite.");
}

const std::string deckFunctions =
    " DX DY AZ VX VM WX WM ACCX WDTZ PSI YAW ORIENT FX TM SFORCE VFORCE VTORQ GFORCE SPDP BUSH GCON"
    " JPRIM STEP5 BISTOP CHEBY FORCOS FORSIN SHF SWEEP MOD DIM SIGN AINT ANINT ATAN2 LOG10 MAX PI"
    " DTOR USER(1,2) 90D 1D-3 ** && || <= INCH POUND_FORCE GRAM MILLISECOND CYLINDRICAL SPHERICAL"
    " FIXED UNIVERSAL HOOKE PLANAR ATPOINT INLINE ORIENTATION PARALLEL_AXES PERPENDICULAR B2";

}  // namespace

const std::vector<Target>& targets() {
  static const std::string formulas = join(functionNames(), " ") + " " + join(unitNames(), " ");
  static const std::vector<Target> all = {
      {"model", readModelFile, modelSeeds, "null true [] {} python script columns " + formulas},
      {"expression", readExpression, expressionSeeds, "ax wm accx ep0 tm pitch != " + formulas},
      {"user", readUserList, userListSeeds, "USER( ) [ ] , ; d D e " + formulas},
      {"adams", readAdams, adamsSeeds,
       "RACKPIN CONVEL PD IC ICTRAN ICVEL ACCELERATION ACTIONONLY VTORQUE USEXP ZG XG VM WM ROUTINE"
       " ACTIVATE FILE MODEL ID FRUSTUM ELLIPSOID ARC CIRCLE VARIABLES UCF KINEMATICS SENSOR" +
           deckFunctions},
      {"motionsolve", readMotionSolve, motionSolveSeeds,
       "Constraint_Jprim Constraint_UserConstr Motion_Joint Force_Vector_TwoBody "
       "JointInitialVel_Rev"
       " Activate Static RACK_PINION CONSTANT_VELOCITY FREE SCREW pitch pitch_diameter coefficients"
       " joint3_id freedom_1 j_floating_marker_id lprf_id im_id w_ic_flag a01 a12 ic_disp spline_id"
       " SPLINE USERSUB script_name mass_mult_factor Frustum ArcFromRadius MARKER_FORCE &amp;" +
           deckFunctions},
      {"urdf", readUrdf, urdfSeeds,
       "continuous floating world capsule texture safety_controller transmission gazebo xacro:if"
       " file:// $(find %41 &lt; &#228; &#x1F600; <![CDATA[ ]]> <!DOCTYPE ISO-8859-1 UTF-16"},
      {"csv", readCsv, csvSeeds, "NaN #DIV/0! sep= Mx Force.y 1/min sec { } // " + formulas},
      {"png", readPngScene, sceneSeeds, "null true [] {} iTXt zTXt tEXt iCCP PLTE tRNS IEND"},
      {"stl", readStlFile, stlSeeds, "SOLID 1,5 +1"},
      {"state", readSavedState, stateSeeds, "null true [] {} loads"}};
  return all;
}

void furnish(const fs::path& folder) {
  fs::create_directories(folder);
  for (const char* name : {"corner.stl", "force.csv"}) {
    fs::copy_file(seedPath(name), folder / name, fs::copy_options::overwrite_existing);
  }
}

std::string attempt(const Target& target, std::string_view bytes, const fs::path& folder) {
  try {
    target.read(bytes, folder);
    return {};
  } catch (const InputError& error) {
    // Files are decoded. Typed text is UTF-8 unless the fuzzer has made it up.
    const bool isTyped = target.read == readExpression || target.read == readUserList;
    if (!isTyped || isUtf8(std::string(bytes))) {
      checkMessages(error.diagnostics());
    }
    return error.what();
  }
}

}  // namespace pivotry::fuzz
