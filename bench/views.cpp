// A training set, as `reveal boards.npy --random-clicks N -o views.npy` makes it, on one thread.

#include <filesystem>

#include "boards.hpp"
#include "minegrid/export/answers.hpp"
#include "minegrid/jobs/write_series.hpp"
#include "support/files.hpp"

namespace minegrid::bench {
namespace {

/// Whether each view shows a cell for each click at least, and never a mine.
bool are_views_of(std::string_view views, std::string_view mines, std::int64_t clicks) {
  constexpr std::size_t header_bytes = 128;
  constexpr std::size_t cells = 30 * 16;
  if (views.size() != mines.size()) return false;
  for (std::size_t start = header_bytes; start < views.size(); start += cells) {
    std::int64_t open = 0;
    for (std::size_t i = start; i < start + cells; ++i) {
      if (views[i] == static_cast<char>(-2)) continue;
      if (mines[i] != 0) return false;
      ++open;
    }
    if (open < clicks) return false;
  }
  return true;
}

/// The target is 100,000 views in under a second.
void expert_views(benchmark::State& state) {
  constexpr std::uint64_t boards = 100'000;
  const test::Scratch folder;
  write_series({.recipes = {level_named("expert").value()}, .seed = 1, .count = boards},
               {.path = folder.path("boards.npy"), .format = format_named("npy")}, {});
  const Files files{{{folder.path("boards.npy")}}};
  const auto clicks = static_cast<std::uint64_t>(state.range(0));
  const Moves moves{.random = RandomClicks{clicks, clicks, 1}};
  bool is_checked = false;
  measure(state, boards, [&] {
    std::filesystem::remove(folder.path("views.npy"));  // Replacing it would wait for the disk.
    export_views(files, moves, ViewStyle::array, Topology::plane, {folder.path("views.npy")});
    return std::exchange(is_checked, true) ||
           are_views_of(folder.read("views.npy"), folder.read("boards.npy"), state.range(0));
  });
}
BENCHMARK(expert_views)->ArgName("clicks")->Arg(1)->Arg(10)->Arg(100);

}  // namespace
}  // namespace minegrid::bench
