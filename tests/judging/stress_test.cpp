// `stress`, on the solutions of contestant.cpp and on some programs that behave worse.

#include <csignal>

#include "tools/programs.hpp"

namespace minegrid::test {
namespace {

class Stress : public Programs {
 protected:
  Stress() {
    std::filesystem::create_symlink(MINEGRID_BINARY_DIR "/tests/contestant", path("solve"));
  }

  Outcome caught(const std::string& arguments, const std::string& verdict) const {
    return expect_failure("minegrid stress " + arguments, 1, verdict);
  }

  void expect_refusal(const std::string& arguments, const std::string& cause) const {
    expect_failure("minegrid stress " + arguments, 2, cause);
  }

  /// Of the processes whose numbers are in `pids`.
  std::string survivors() const {
    EXPECT_NE(read("pids"), "");
    return out("for pid in $(cat pids); do if kill -0 $pid; then echo $pid; fi; done");
  }
};

TEST_F(Stress, PassesACorrectProgram) {
  const Outcome outcome = run("minegrid stress clicks -o case.in -- ./solve swea none");
  EXPECT_EQ(outcome.status, 0);
  EXPECT_EQ(outcome.out, "");
  EXPECT_THAT(outcome.err, AllOf(HasSubstr("every board up to 4x4: 66066 passed"),
                                 HasSubstr("worst cases at 300x300"), HasSubstr("no failure")));
  EXPECT_EQ(out("ls -A"), "solve\n");
  out("minegrid stress reveal --style uva -- ./solve games none");
  out("minegrid stress counts --style uva --largest 3x40 -- ./solve uva none");
}

TEST_F(Stress, ExpectsWhatTheCommandsAndACorrectProgramPrint) {
  for (const auto& [task, style, own] :
       std::vector<std::array<std::string, 3>>{{"clicks", "swea", "swea"},
                                               {"clicks", "kickstart", "kickstart"},
                                               {"counts", "plain", "plain"},
                                               {"counts", "uva", "uva"},
                                               {"counts", "atcoder", "atcoder"},
                                               {"reveal", "baekjoon", "game"},
                                               {"reveal", "uva", "games"}}) {
    const std::string stress =
        fmt::format("minegrid stress {} --style {} --size 1:9:2 --density 0.2 -- ", task, style);
    out(fmt::format("{}./solve {} none", stress, own));
    out(fmt::format("{}minegrid {} {}", stress, task, task == "reveal" ? "" : "--style " + style));
  }
}

TEST_F(Stress, GivesEachJudgesOwnInput) {
  const auto input = [&](const std::string& judge) {
    return caught(judge + " --size 2 --pattern full --shrink-time 0 -- true", "wrong answer").out;
  };
  EXPECT_EQ(input("clicks"), "1\n2\n**\n**\n");
  EXPECT_EQ(input("counts --style uva"), "2 2\n**\n**\n0 0\n");
  EXPECT_EQ(input("counts --style atcoder"), "2 2\n##\n##\n");
  EXPECT_EQ(input("reveal --opened 1"), "2\n**\n**\nxx\nxx\n");
  EXPECT_EQ(input("reveal --opened 0 --style uva"), "1\n\n2\n**\n**\n..\n..\n");
}

TEST_F(Stress, KeepsToKickStartsHundredCases) {
  out("minegrid stress clicks --style kickstart --size 2 --mines 1 --count 400 -- "
      "sh -c 'head -n1 /dev/stdin >>counts; ./solve kickstart none'");
  EXPECT_EQ(out("xargs <counts"), "1 2 4 8 16 32 64 100 100 73\n");
}

TEST_F(Stress, GivesAFileAndTheLargestBoardsAsOneInput) {
  const std::string counting = " -- sh -c 'head -n1 /dev/stdin >counts; ./solve swea none'";
  out("minegrid generate --size 300 --density 0.2 --count 5 --seed 1 --to swea -o a.in");
  out("minegrid stress clicks a.in" + counting);
  EXPECT_EQ(read("counts"), "5\n");
  out("minegrid stress clicks --largest 230" + counting);
  EXPECT_EQ(read("counts"), "3\n");
}

TEST_F(Stress, NeverWritesItsCaseOverAnInput) {
  out("minegrid generate --size 5 --density 0.2 --count 2 --seed 1 -o pack/; cp -r pack copy");
  expect_refusal("clicks pack -o pack/000002.txt -- false", "is also an input");
  out("diff -r pack copy");
  expect_refusal("clicks pack --exclude '*.txt' -- false", "no board files");
}

TEST_F(Stress, ShowsZerosJoinedOnlyByTheirSides) {
  const Outcome outcome = caught("clicks -- ./solve swea sides", "wrong answer on one 4x4 board");
  EXPECT_EQ(outcome.out, "1\n4\n...*\n....\n....\n*...\n");
  EXPECT_THAT(outcome.err,
              HasSubstr("Input:\n    1\n    4\n    ...*\n    ....\n    ....\n    *...\n"
                        "Expected:\n    #1 1\nGot:\n    #1 2\n"));
}

TEST_F(Stress, ShrinksALargeBoard) {
  for (const int seed : {1, 2, 3}) {
    caught(fmt::format("clicks --size 60 --density 0.15 --seed {} -o case.in -- ./solve swea sides",
                       seed),
           "the input is in case.in");
    EXPECT_LE(std::stoi(split(read("case.in"), '\n').at(1)), 5);
    EXPECT_NE(out("./solve swea sides <case.in"), out("minegrid clicks case.in"));
  }
}

TEST_F(Stress, CatchesARecursiveFill) {
  const Outcome outcome =
      caught("clicks --stack 1 -o case.in -- ./solve swea recursive", "crash (signal 11");
  EXPECT_THAT(outcome.err, HasSubstr("worst cases at 300x300: crash"));
  EXPECT_LT(std::stoi(split(read("case.in"), '\n').at(1)), 200);
  out("minegrid stress clicks case.in --stack 8 -- ./solve swea recursive");
}

TEST_F(Stress, CatchesCountingOnTheTransposedBoard) {
  EXPECT_EQ(caught("counts -- ./solve plain transposed", "case 1, row 1, column 2").out,
            "2 1\n.\n.\n0 0\n");
  const Outcome outcome =
      caught("counts --size 40x30 --density 0.2 -- ./solve plain transposed", "wrong");
  EXPECT_THAT(outcome.out, testing::AnyOf("2 1\n.\n.\n0 0\n", "1 2\n..\n0 0\n"));
}

TEST_F(Stress, ShrinksAGame) {
  const Outcome outcome =
      caught("reveal --size 10 --mines 20 --outcome lost -- ./solve game hides-mines",
             "found '.', expected '*'");
  EXPECT_THAT(outcome.out, StartsWith("2\n"));
  EXPECT_EQ(std::ranges::count(outcome.out, '*'), 2);
  EXPECT_EQ(std::ranges::count(outcome.out, 'x'), 1);
}

TEST_F(Stress, KeepsTheCasesThatAFailureNeeds) {
  EXPECT_EQ(
      caught("clicks --size 9 --mines 9 --count 9 -- ./solve swea carries", "on 2 boards").out,
      "2\n1\n.\n1\n.\n");
}

TEST_F(Stress, ShrinksOnlyWhileItFailsInTheSameWay) {
  // Below 6x6 this one merely answers wrongly.
  caught("clicks --size 20 --density 0.2 -- ./solve swea two-faults", "Aborted) on one 6x6 board");
}

TEST_F(Stress, CatchesHangsCrashesAndEndlessOutput) {
  EXPECT_EQ(caught("clicks --timeout 0.1 -- ./solve swea hangs", "timeout (over 0.1 s)").out,
            "1\n1\n.\n");
  caught("clicks --timeout 0.1 -- sh -c 'exec sleep 300 >&- 2>&-'", "timeout");
  caught("clicks --timeout 0.1 -- sh -c 'yes >&2'", "timeout");
  EXPECT_LT(caught("clicks -- yes", "endless output").err.size(), 1000);
  const Outcome outcome =
      caught(R"(clicks -- sh -c './solve swea none; printf "\033[2Joh" >&2; exit 7')",
             "crash (exit status 7)");
  EXPECT_THAT(outcome.err, HasSubstr("Standard error:\n    \\x1b[2Joh\n"));
  EXPECT_EQ(run("minegrid stress clicks -- false | true").status, 1);
}

TEST_F(Stress, LeavesNoProcessBehind) {
  out("minegrid stress clicks --size 1:5 --mines 1 -- ./solve swea forks");
  caught("clicks --timeout 0.5 -- ./solve swea forks-and-hangs", "timeout");
  EXPECT_EQ(survivors(), "");
}

TEST_F(Stress, LeavesNoProcessBehindWhenItIsKilled) {
  for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGKILL}) {
    // With job control, a job in the background has its own group and does not ignore SIGINT.
    const Outcome outcome =
        run(fmt::format("set -m; rm -f pids\n"
                        "minegrid stress clicks --timeout 200 -o case.in -- "
                        "sh -c 'echo $$ >>pids; exec ./solve swea forks-and-hangs' &\n"
                        "until [ \"$(wc -l <pids)\" = 2 ]; do sleep 0.01; done\n"
                        "kill -{} -$!; wait $!",
                        signal));
    EXPECT_EQ(outcome.status, 128 + signal);
    // After SIGKILL nobody is left to wait for the clearing up.
    for (int i = 0; signal == SIGKILL && i < 500 && !survivors().empty(); ++i) out("sleep 0.02");
    EXPECT_EQ(survivors(), "") << signal;
    EXPECT_EQ(out("ls -A"), "pids\nsolve\n");
  }
}

TEST_F(Stress, DoesNotChargeTheProgramForBeingSuspended) {
  // As Ctrl-Z would, for longer than the timeout.
  write(
      "slow",
      "stress=$(cat stress); kill -STOP $stress; sleep 2.2; kill -CONT $stress; ./solve swea none");
  out("sh -c 'echo $$ >stress; exec minegrid stress clicks --size 1 --mines 0 --timeout 2 -- sh "
      "slow'");
}

TEST_F(Stress, PassesArgumentsAsTheyAre) {
  const Outcome outcome = caught("clicks -- echo '$HOME; *' --help -o", "wrong answer");
  EXPECT_THAT(outcome.err, HasSubstr("Got:\n    $HOME; * --help -o\n"));
}

TEST_F(Stress, TakesFilesAndSearches) {
  write("pack/1.in", "1\n2\n..\n..\n");
  write("pack/2.in", "2\n1\n.\n3\n***\n***\n***\n");
  write("pack/2.ans", "#1 1\n#2 0\n");
  EXPECT_EQ(caught("clicks pack -- ./solve swea at-least-one", "pack/2.in: wrong answer").out,
            "1\n1\n*\n");
  caught("clicks --size 2 --density 0.5 --min-clicks 0:0 -- ./solve swea at-least-one",
         "expected '#1 0'");
  expect_refusal("reveal pack -- true", "pack/1.in: board 1: found no grid of opened cells");
  write("bad.in", "1\n2\n..\n.?\n");
  expect_refusal("clicks bad.in -- true", "bad.in:4:2");
  out("minegrid stress clicks bad.in --mine-chars ? -- ./solve swea none");
  expect_refusal("clicks --board 2 -- true", "--board is for a file");
}

TEST_F(Stress, RefusesWhatItCannotDo) {
  write("a.py", "print(1)\n");
  expect_refusal("click -- true", "did you mean 'clicks'");
  expect_refusal("-- true", "needs one of clicks, counts, reveal");
  expect_refusal("clicks ./solve", "needs -- and then a program");
  expect_refusal("clicks --style uva -- true", "expected one of swea, kickstart");
  expect_refusal("clicks --size 3x4 --mines 1 -- true", "only square boards");
  expect_refusal("clicks --size 1e5 --mines 1 -- true", "too large for stress");
  expect_refusal("clicks --largest 1e5 -- true", "too large for stress");
  expect_refusal("clicks --size 3 --mines 1 --opened 1 -- true", "for stress reveal");
  expect_refusal("clicks --size 3 --mines 1 --largest 9 -- true", "cannot be used together");
  expect_refusal("clicks --count 5 -- true", "--size or --level");
  expect_refusal("clicks a.py --seed 2 -- true", "--seed is for generated boards");
  expect_refusal("clicks --timeout 0 -- true", "more than 0");
  expect_refusal("clicks -o case.png -- true", "not .png");
  expect_refusal("clicks -o none/case.in -- true", "No such file");
  expect_refusal("clicks -o a.py -- python3 a.py", "also an input");
  expect_refusal("clicks -- solve", "write ./solve");
  expect_refusal("clicks -- 'python3 a.py'", "no shell is used");
  expect_refusal("clicks -- ./a.py", "after its interpreter");
}

}  // namespace
}  // namespace minegrid::test
