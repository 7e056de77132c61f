// docs/recipes.md: its commands, and what it says of patterns.

#include "tools/programs.hpp"

namespace minegrid::test {
namespace {

class Recipes : public Programs {
 protected:
  Recipes() {
    for (const auto& [name, mistake] :
         {std::pair("solution", "none"), std::pair("attempt", "sides")}) {
      write(name, fmt::format("#!/bin/sh\nexec '{}' swea {}\n", contestant, mistake));
    }
    out("chmod +x solution attempt");
  }

  /// The lines under a heading.
  static Strings section(const std::string& heading) {
    const std::string page = read_file(MINEGRID_SOURCE_DIR "/docs/recipes.md");
    const std::size_t start = page.find("\n## " + heading + "\n");
    return split(page.substr(start, page.find("\n## ", start + 1) - start), '\n');
  }

  /// An `sh` block must succeed. A `console` block is one command and all that it prints.
  void follow(const std::string& heading) const {
    std::string kind;
    std::string block;
    for (const std::string& line : section(heading)) {
      if (line == "```" && kind == "```console") {
        const std::size_t end = block.find('\n');
        EXPECT_EQ(run(block.substr(2, end - 2) + " 2>&1").out, block.substr(end + 1));
      } else if (line == "```") {
        out(block);
      }
      block += line + '\n';
      if (line.starts_with("```")) {
        kind = line;
        block.clear();
      }
    }
  }

  static constexpr const char* contestant = MINEGRID_BINARY_DIR "/tests/contestant";
};

TEST_F(Recipes, ATestPack) {
  follow("A test pack");
  EXPECT_EQ(out("ls pack/*.in | wc -l; ls pack/*.ans | wc -l; ls games/*.ans | wc -l"),
            "12\n12\n20\n");
  EXPECT_EQ(out("head -n1 pack/10.in; wc -l <pack/10.ans"), "10\n10\n");
  EXPECT_EQ(out("./solution <pack/worst.in"), read("pack/worst.ans"));
  EXPECT_EQ(out("grep -l '[*]' games/*.ans | wc -l"), "10\n");
}

TEST_F(Recipes, AStressRun) {
  follow("A stress run");
  EXPECT_TRUE(has("case.png"));
}

TEST_F(Recipes, ACleanedDirectory) {
  follow("A cleaned directory");
  EXPECT_THAT(read("report.csv"), HasSubstr("raw/broken.txt"));
  EXPECT_EQ(out("ls clean; ls clean/2025 | wc -l"), "2024\n2025\n20\n");
  EXPECT_TRUE(has("clean/2024/000007.pbm"));
}

TEST_F(Recipes, ATrainingSet) {
  follow("A training set");
  for (const char* name : {"mines.npy", "views.npy", "counts.npy"}) {
    EXPECT_THAT(read(name).substr(0, 128), AllOf(HasSubstr("i1"), HasSubstr("(10000, 16, 30)")));
  }
  EXPECT_TRUE(has("view-7.png"));
}

TEST_F(Recipes, EachPatternDefeatsItsSolutions) {
  // In the order of the table's rows.
  const Strings mistakes = {"sides",      "never-merges", "at-least-one", "recursive",
                            "marks-late", "sweeps",       "clears"};
  Strings rows = section("Which pattern defeats which solution");
  std::erase_if(rows, [](const std::string& line) {
    return !line.starts_with("| ") || line.find('`') == std::string::npos;
  });
  ASSERT_EQ(rows.size(), mistakes.size());

  const auto status = [&](const std::string& boards, const std::string& mistake) {
    return run(fmt::format("minegrid stress clicks --size 300 {} --stack 1 --timeout 100 "
                           "--shrink-time 0 -- '{}' swea {}",
                           boards, contestant, mistake))
        .status;
  };
  for (std::size_t i = 0; i < rows.size(); ++i) {
    for (const std::string pattern : {"empty", "full", "lattice", "spiral", "comb", "diagonal"}) {
      const bool is_named = split(rows[i], '|').at(2).find(pattern) != std::string::npos;
      EXPECT_EQ(status("--pattern " + pattern, mistakes[i]), is_named ? 1 : 0)
          << mistakes[i] << ' ' << pattern;
    }
  }
  EXPECT_EQ(status("--density 0.2", "recursive"), 0);
  EXPECT_EQ(status("--density 0.2", "marks-late"), 0);
}

}  // namespace
}  // namespace minegrid::test
