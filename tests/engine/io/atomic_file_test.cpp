#include <csignal>
#include <iostream>
#include <set>

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

#include "engine/io/descriptor.h"
#include "engine/io/files.h"
#include "support/checks.h"

namespace pivotry::test {
namespace {

namespace fs = std::filesystem;

constexpr uid_t nobody = 65534;

class SavingOver : public testing::Test {
 protected:
  SavingOver() { writeFile(file, "old"); }

  std::set<std::string> names() const {
    std::set<std::string> found;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder / "")) {
      found.insert(entry.path().filename());
    }
    return found;
  }

  void expectNothingChanged() const {
    EXPECT_EQ(textOf(file), "old");
    EXPECT_EQ(names(), std::set<std::string>{"file"});
  }

  // For a child process. It ends with 2 if the file is refused, as the program does.
  [[noreturn]] void writeAndEnd(const std::string& text) const {
    try {
      writeFile(file, text);
    } catch (const InputError& error) {
      std::cerr << error.what();
      std::_Exit(2);
    }
    std::_Exit(0);
  }

  // Permissions do not bind root.
  [[noreturn]] void writeAsOrdinaryUser() const {
    if (geteuid() == 0 && (chown((folder / "").c_str(), nobody, nobody) != 0 ||
                           chown(file.c_str(), nobody, nobody) != 0 || setuid(nobody) != 0)) {
      std::_Exit(3);
    }
    writeAndEnd("new");
  }

  [[noreturn]] void writeBeyondTheLimit(std::size_t size) const {
    const rlimit limit{1000, 1000};
    setrlimit(RLIMIT_FSIZE, &limit);
    std::signal(SIGXFSZ, SIG_IGN);
    writeAndEnd(std::string(size, 'x'));
  }

  void writeAndBeKilled() const {
    AtomicFile half(file);
    half.write(std::string(100000, 'x'));
    std::raise(SIGKILL);
  }

  ScratchFolder folder;
  fs::path file = folder / "file";
};

TEST_F(SavingOver, LeavesTheOldFileUntilTheCommit) {
  AtomicFile(file).write("new");
  expectNothingChanged();
  writeFile(file, "new");
  EXPECT_EQ(textOf(file), "new");
  EXPECT_EQ(names(), std::set<std::string>{"file"});
}

TEST_F(SavingOver, AKillLeavesTheOldFileAndNothingElse) {
  EXPECT_EXIT(writeAndBeKilled(), testing::KilledBySignal(SIGKILL), "");
  EXPECT_EQ(textOf(file), "old");
  Descriptor unnamed;
  unnamed.reset(open((folder / "").c_str(), O_TMPFILE | O_WRONLY, S_IRWXU));
  const bool needsNames = unnamed.number() < 0 || !fs::exists("/proc/self/fd");
  EXPECT_EQ(names().size(), needsNames ? 2U : 1U);
}

TEST_F(SavingOver, ADiskThatFillsUpLeavesTheOldFile) {
  for (const std::size_t size : {1001, 100000}) {  // It fails at the commit, and before it.
    EXPECT_EXIT(writeBeyondTheLimit(size), testing::ExitedWithCode(2),
                "file' cannot be written: File too large");
    expectNothingChanged();
  }
  EXPECT_TRUE(refuses([] { writeFile("/dev/full", "new"); }, {"No space left", "Make room"}));
}

TEST_F(SavingOver, AReadOnlyFolderIsNamedAsTheReason) {
  fs::permissions(folder / "", fs::perms::owner_read | fs::perms::owner_exec);
  EXPECT_EXIT(writeAsOrdinaryUser(), testing::ExitedWithCode(2), "Its folder is read-only");
  fs::permissions(folder / "", fs::perms::owner_all);
  expectNothingChanged();
}

TEST_F(SavingOver, AReadOnlyFileStaysThoughItsFolderWouldLetItGo) {
  fs::permissions(file, fs::perms::owner_read);
  EXPECT_EXIT(writeAsOrdinaryUser(), testing::ExitedWithCode(2), "The file is read-only");
  expectNothingChanged();
  fs::permissions(file, fs::perms::owner_all);
  EXPECT_EXIT(writeAsOrdinaryUser(), testing::ExitedWithCode(0), "");
  EXPECT_EQ(textOf(file), "new");
}

TEST_F(SavingOver, KeepsTheOwnerThePermissionsAndTheAttributes) {
  const uid_t owner = geteuid() == 0 ? nobody : geteuid();
  ASSERT_EQ(chown(file.c_str(), owner, -1), 0);
  ASSERT_EQ(chmod(file.c_str(), 0640), 0);
  const bool hasAttributes = setxattr(file.c_str(), "user.tag", "red", 3, 0) == 0;
  writeFile(file, "new");
  struct stat status {};
  ASSERT_EQ(stat(file.c_str(), &status), 0);
  EXPECT_EQ(status.st_uid, owner);
  EXPECT_EQ(status.st_mode & ALLPERMS, 0640U);
  EXPECT_EQ(getxattr(file.c_str(), "user.tag", nullptr, 0), hasAttributes ? 3 : -1);
}

TEST_F(SavingOver, ANewFileFollowsTheUsersMask) {
  const mode_t earlier = umask(0027);
  writeFile(folder / "new", "");
  umask(earlier);
  EXPECT_EQ(fs::status(folder / "new").permissions(), fs::perms{0640});
}

TEST_F(SavingOver, LinksStayLinksEvenToAFileThatIsNotThereYet) {
  fs::create_directory(folder / "links");
  fs::create_symlink("../file", folder / "links/first");
  fs::create_symlink("first", folder / "links/second");
  fs::create_symlink("../future", folder / "links/ahead");
  writeFile(folder / "links/second", "new");
  writeFile(folder / "links/ahead", "newer");
  EXPECT_EQ(textOf(file), "new");
  EXPECT_EQ(textOf(folder / "future"), "newer");
  for (const fs::directory_entry& entry : fs::directory_iterator(folder / "links")) {
    EXPECT_TRUE(entry.is_symlink()) << entry.path();
  }
}

TEST_F(SavingOver, ADescriptorIsWrittenWhereItStands) {
  Descriptor log;
  log.reset(open(file.c_str(), O_WRONLY | O_APPEND));
  writeFile(fmt::format("/dev/fd/{}", log.number()), " and new");
  EXPECT_EQ(textOf(file), "old and new");
}

TEST_F(SavingOver, WhatCouldNeverBeAFileIsRefusedBeforeAnyWork) {
  const ScratchFolder other;
  fs::create_symlink("loop", other / "loop");
  const std::vector<std::pair<fs::path, std::string>> cases = {
      {folder / "absent/file", "Make its folder"},
      {folder / "file/file", "Not a directory"},
      {folder / "", "Is a directory"},
      {folder / std::string(300, 'x'), "too long"},
      {other / "loop", "symbolic links"},
      {"", "No such file"}};
  for (const auto& each : cases) {
    EXPECT_TRUE(refuses([&] { checkWritable(each.first); }, {each.first.string(), each.second}));
  }
  checkWritable(file);
  expectNothingChanged();
}

}  // namespace
}  // namespace pivotry::test
