#include <fmt/core.h>

#include "app/program.h"
#include "engine/core/text.h"
#include "engine/io/csv_records.h"
#include "engine/io/files.h"
#include "engine/io/model_file.h"
#include "support/oscillator.h"
#include "support/subroutines.h"

namespace pivotry::test {
namespace {

// Each case notes that it has begun. While the file "hold" exists, that of m = 3 hangs.
const char* const heldScript = R"py(import os, time
import pivotry

def force(mbs, t, load):
    m = mbs.GetParameter("m")
    if not mbs.variables.get("has begun"):
        mbs.variables["has begun"] = True
        with open("begun", "a") as file:
            print(m, file=file)
    while m == 3 and os.path.exists("hold"):
        open("held", "w").close()
        time.sleep(0.01)
    return load

mbs = pivotry.Load("model.pivotry")
mbs.CreateForce(bodyNumber=mbs.GetObjectNumber("mass"), loadVector=[1, 0, 0],
                loadVectorUserFunction=force)
mbs.Save("held.pivotry")
)py";

class Sweep : public Program {
 protected:
  Sweep() { saveModel(oscillator(), folder / "model.pivotry"); }

  std::vector<std::string> column(const std::string& heading, const char* file = "out.csv") {
    const std::vector<CsvRecord> records = readCsvRecords(textOf(folder / file)).records;
    const std::vector<std::string>& headings = records.at(0).fields;
    std::vector<std::string> fields;
    for (const CsvRecord& record : std::span(records).subspan(1)) {
      EXPECT_EQ(record.fields.size(), headings.size());
      fields.push_back(record.fields.at(std::ranges::find(headings, heading) - headings.begin()));
    }
    return fields;
  }

  double number(const std::string& heading, std::size_t row) {
    return parseNumber(column(heading).at(row)).value();
  }

  /// Starts the program, and sends it the signal once the shell's condition holds.
  int signalWhen(const std::string& condition, const char* signal, const std::string& arguments) {
    writeFile(folder / "launch.sh",
              fmt::format("(until {} || ! kill -0 $$; do sleep 0.02; done; kill -s {} $$) &\n"
                          "exec \"$@\"\n",
                          condition, signal));
    return pivotry(arguments, "sh launch.sh");
  }

  bool exists(const std::string& name) const { return std::filesystem::exists(folder / name); }

  using Texts = std::vector<std::string>;
};

TEST_F(Sweep, WritesARowForEachCaseOfAGrid) {
  ASSERT_EQ(pivotry("sweep model.pivotry --vary m=500g:1.5kg:3 --vary push=-2:2:2 --set k=25 "
                    "--end 0.4 --csv out.csv"),
            0)
      << errors;
  EXPECT_EQ(column("m"), (Texts{"0.5", "0.5", "1", "1", "1.5", "1.5"}));
  EXPECT_EQ(column("status"), Texts(6, "ok"));
  for (std::size_t row = 0; row < 6; ++row) {
    EXPECT_NEAR(number("Position.x final [m]", row),
                travelOfOscillator(number("m", row), 25, 0.4, number("push", row)), 1e-9);
  }
  EXPECT_FALSE(exists("out.csv.journal"));
}

TEST_F(Sweep, AFailedCaseIsARowAndChangesTheStatus) {
  writeFile(folder / "cases.csv", "name;m;k\r\nghost;-1;10\r\nreal;1;12,5\r\n");
  EXPECT_EQ(pivotry("sweep model.pivotry --cases cases.csv --static --csv out.csv"), 1);
  EXPECT_TRUE(mentions(errors, {"case ghost (m = -1 kg, k = 10 N/m) failed", "'mass'"}));
  EXPECT_EQ(column("status"), (Texts{"failed", "ok"}));
  EXPECT_TRUE(mentions(column("reason").at(0), {"must be at least 0"}));
  EXPECT_NEAR(number("Position.x final [m]", 1), 2 / 12.5, 1e-9);
}

TEST_F(Sweep, BadUsageIsRefusedBeforeAnyWork) {
  writeFile(folder / "out.csv", "precious");
  for (const auto& [arguments, message] : std::vector<std::pair<std::string, std::string>>{
           {"--csv out.csv", "nothing is varied"},
           {"--vary m=1", "--csv"},
           {"--vary q=1:2:3 --csv out.csv", "'q' is not a named parameter"},
           {"--vary m=1:2:0 --csv out.csv", "whole number"},
           {"--cases none.csv --csv out.csv", "'none.csv'"},
           {"--cases out.csv --csv out.csv", "Choose another file"},
           {"--vary m=1 --csv model.pivotry", "Choose another file"},
           {"--vary m=1 --csv no/out.csv", "cannot be written"},
           {"--vary m=1 --csv out.csv --plot out.doc", ".png or .svg"},
           {"--vary m=1 --csv out.csv --plot out.png --plot-x k", "not varied"},
           {"--vary m=1 --csv out.csv --measure-from 2", "after the end"}}) {
    EXPECT_EQ(pivotry("sweep model.pivotry " + arguments), 2) << arguments;
    EXPECT_TRUE(mentions(errors, {message}));
  }
  EXPECT_EQ(textOf(folder / "out.csv"), "precious");
  EXPECT_FALSE(exists("out.csv.journal"));
}

TEST_F(Sweep, DrawsAPlotWithoutADisplay) {
  ASSERT_EQ(pivotry("sweep model.pivotry --vary m=1,2 --vary k=10:40:3 --csv out.csv "
                    "--plot out.svg --plot-y 'Position.x mean'"),
            0)
      << errors;
  EXPECT_TRUE(mentions(textOf(folder / "out.svg"), {"Position.x mean", "k [N/m]", "2 kg"}));
  EXPECT_EQ(pivotry("sweep model.pivotry --vary m=1 --csv a.csv --plot a.png --plot-y Position"),
            2);
  EXPECT_TRUE(mentions(errors, {"'Position' is not a result", "Did you mean 'Position.x "}));
}

TEST_F(Sweep, CtrlCEndsAnEndlessCaseAndSparesAFinishedTable) {
  const std::string study =
      "sweep model.pivotry --vary timeIntegration.endTime=1,1e6 --jobs 1 --csv out.csv";
  const std::string firstIsDone = "grep -qs values out.csv.journal";
  ASSERT_EQ(signalWhen(firstIsDone, "INT", study), 130) << errors;
  EXPECT_EQ(column("status"), (Texts{"ok", "pending"}));

  writeFile(folder / "out.csv", "precious");
  const std::string isSetAside = "[ -e out.csv.journal.old ] && ";
  ASSERT_EQ(signalWhen(isSetAside + firstIsDone, "INT", study + " --set k=3"), 130);
  EXPECT_TRUE(mentions(errors, {"has changed"}));
  EXPECT_EQ(textOf(folder / "out.csv"), "precious");
}

TEST_F(Sweep, ResumesAfterBeingKilledAndRepeatsNoFinishedCase) {
  writeFile(folder / "held.py", heldScript);
  ASSERT_EQ(pivotry("run held.py"), 0) << errors;
  const std::string study = "sweep held.pivotry --vary m=1:4:4 --end 0.1 --jobs 1 --csv ";
  EXPECT_EQ(pivotry(study + "out.csv"), 2);
  EXPECT_TRUE(mentions(errors, {"--trust"}));
  ASSERT_EQ(pivotry(study + "whole.csv --trust"), 0) << errors;

  writeFile(folder / "hold", "");
  EXPECT_NE(signalWhen("[ -e held ]", "KILL", study + "out.csv --trust"), 0);
  EXPECT_FALSE(exists("out.csv"));
  std::filesystem::remove(folder / "hold");
  std::filesystem::remove(folder / "begun");
  ASSERT_EQ(pivotry(study + "out.csv --trust"), 0) << errors;
  EXPECT_TRUE(mentions(output, {"Resuming after 2 of 4 cases"}));
  EXPECT_EQ(textOf(folder / "begun"), "3.0\n4.0\n");
  EXPECT_EQ(textOf(folder / "out.csv"), textOf(folder / "whole.csv"));
  EXPECT_NEAR(number("Position.x final [m]", 3), travelOfOscillator(4, 100, 0.1, 3), 1e-9);
}

// The library would take the first ratio that it sees for good, and cannot bear a ratio of 2.
TEST_F(Sweep, ALibraryHasFreshStaticDataInEachCaseAndMayCrash) {
  writeFile(folder / "gears.c", routineInC("COUSUB", R"(
    static double ratio;
    if (ratio == 0) ratio = par[0];
    if (ratio == 2) *(volatile int *)0 = 0;
    *out = disp[1] - ratio * disp[0];)"));
  buildLibrary(folder / "gears.c", folder / "mine.so");
  ModelEdit edit(loadModel(sourcePath("assets/subroutines/gears.pivotry")));
  const ItemId gears = edit.result().at("gears").id;
  edit.setParameter("ratio", 1);
  edit.set(gears, "par", Scalars{"ratio"});
  edit.set(gears, "subroutine", "NULL");
  saveModel(edit.result(), folder / "gears.pivotry");

  ASSERT_EQ(pivotry("sweep gears.pivotry --usersub mine.so --vary ratio=1:3:3 --end 0.2 -j 1 "
                    "--csv out.csv"),
            1)
      << errors;
  EXPECT_EQ(column("status"), (Texts{"ok", "failed", "ok"}));
  EXPECT_TRUE(mentions(column("reason").at(1), {"COUSUB in mine.so", "segmentation fault"}));
  EXPECT_NEAR(number("output angle final [rad]", 2) / number("input angle final [rad]", 2), 3,
              1e-6);
}

TEST_F(Sweep, AScriptGetsTheSameTableAsTheCommand) {
  writeFile(
      folder / "study.py",
      "import pivotry\n"
      "pivotry.Sweep('model.pivotry', {'m': [-1, 1], 'k': '1:9:3'}).Run().SaveCsv('py.csv')\n");
  ASSERT_EQ(pivotry("run study.py"), 0) << errors;
  ASSERT_EQ(pivotry("sweep model.pivotry --vary m=-1,1 --vary k=1:9:3 --csv out.csv"), 1);
  EXPECT_EQ(textOf(folder / "py.csv"), textOf(folder / "out.csv"));
}

}  // namespace
}  // namespace pivotry::test
