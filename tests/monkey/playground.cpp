#include "monkey/playground.h"

#include <QTemporaryDir>
#include <filesystem>

#include "engine/io/files.h"
#include "support/checks.h"
#include "support/mesh_files.h"

namespace pivotry::monkey {
namespace {

namespace fs = std::filesystem;

const char* const armRobot = R"(<robot name="arm">
  <link name="base"><visual><geometry><mesh filename="block.stl"/></geometry></visual></link>
  <link name="upper">
    <inertial><origin xyz="0.2 0 0"/><mass value="2"/><inertia ixx="1" iyy="1" izz="1"/></inertial>
    <visual><origin xyz="0.2 0 0"/><geometry><box size="0.4 0.05 0.05"/></geometry></visual>
  </link>
  <link name="lower">
    <inertial><mass value="1"/><inertia ixx="1" iyy="1" izz="1"/></inertial>
    <visual><geometry><mesh filename="package://lost/hand.stl"/></geometry></visual>
  </link>
  <joint name="shoulder" type="revolute">
    <parent link="base"/><child link="upper"/><axis xyz="0 1 0"/><limit lower="-1" upper="1"/>
  </joint>
  <joint name="elbow" type="continuous">
    <parent link="upper"/><child link="lower"/><origin xyz="0.4 0 0"/><mimic joint="shoulder"/>
  </joint>
</robot>)";

const char* const beadDeck = R"(bead
UNITS/SYSTEM=MKS
PART/1, GROUND
MARKER/1
PART/2, MASS=2, CM=2, IP=1,1,1, VX=1
MARKER/2
GCON/1, I=2, FUNCTION=DY(2) - CUBSPL(DX(2), 0, 1)
SPLINE/1, X=0,1,2,3, Y=0,0.5,0.7,1.5, LINEAR
VFORCE/1, I=2, FX=-2*DX(2)\FY=-0.1*VY(2)
REQUEST/1, D, I=2
SIMULATE/DYNAMICS, END=1, STEPS=100
)";

void layOutFiles() {
  // The gears name a library, which is left behind.
  for (const char* file : {"assets/examples/four-bar.pivotry", "assets/subroutines/gears.pivotry",
                           "tests/data/format-1.pivotry", "tests/data/scene-1.png"}) {
    fs::copy(test::sourcePath(file), ".");
  }
  writeFile("broken.pivotry", test::textOf("four-bar.pivotry").substr(0, 900));
  writeFile("arm.urdf", armRobot);
  writeFile("bead.adm", beadDeck);
  writeFile("block.stl", test::binaryStl(test::boxMesh({0.1, 0.2, 0.3})));
  writeFile("cases.csv", "timeIntegration.endTime\n0.1\n0.2\n-1\n");
  writeFile("ramp.csv", "time [s],x,y,z\n0,0,0,0\n0.5,1,0,2\n1,0,3,0\n2,0,0,0\n");
}

}  // namespace

QString enterPlayground() {
  QTemporaryDir scratch(QDir::tempPath() + "/pivotry-monkey-XXXXXX");
  if (!scratch.isValid()) {
    throw std::runtime_error("no scratch folder: " + scratch.errorString().toStdString());
  }
  scratch.setAutoRemove(false);
  const fs::path root = fs::canonical(scratch.path().toStdString());
  for (const char* variable : {"HOME", "TMPDIR", "XDG_CACHE_HOME", "XDG_CONFIG_HOME",
                               "XDG_DATA_HOME", "XDG_RUNTIME_DIR", "XDG_STATE_HOME"}) {
    qputenv(variable, root.c_str());
  }
  fs::create_directory(root / "files");
  fs::current_path(root / "files");
  layOutFiles();
  return root.c_str();
}

}  // namespace pivotry::monkey
