// The share of a whole run that only one thread could do: walking, reading in order, merging and
// writing. It is timed on one thread, and Amdahl's law projects it onto 64 cores.

#include <chrono>

#include "boards.hpp"
#include "minegrid/batch/file_job.hpp"
#include "minegrid/batch/series_job.hpp"
#include "minegrid/batch/write_series.hpp"
#include "minegrid/grid/meter.hpp"
#include "support/files.hpp"

namespace minegrid::bench {
namespace {

Series huge_board() {
  return {.recipes = {{.shape = {16384, 131072}, .density = Decimal::parse("0.156")}}, .seed = 1};
}

Series expert_boards(std::uint64_t count) {
  return {.recipes = {level_named("expert").value()}, .seed = 1, .count = count};
}

void measure_share(benchmark::State& state, const Series& series,
                   const std::function<RunTotals()>& run) {
  std::chrono::duration<double, std::nano> total{};
  const std::uint64_t parallel_before = meter.parallel_nanoseconds;
  measure(state, static_cast<std::uint64_t>(series.cells_after(0)), [&] {
    const auto started = std::chrono::steady_clock::now();
    const RunTotals totals = run();
    total += std::chrono::steady_clock::now() - started;
    return totals.boards == series.boards() && totals.failed_files == 0;
  });
  const double share =
      1 - static_cast<double>(meter.parallel_nanoseconds - parallel_before) / total.count();
  state.counters["serial_percent"] = 100 * share;
  state.counters["projected_on_64"] = 1 / (share + (1 - share) / 64);
}

void serial_share_simulate(benchmark::State& state, const Series& series,
                           ReportOptions::Kind kind) {
  Crew crew;
  Listener nobody;
  const SeriesJob job(series, {.kind = kind});
  measure_share(state, series, [&] { return job.run({"/dev/null"}, crew, nobody); });
}

void serial_share_analyze(benchmark::State& state, const Series& series, const char* name,
                          Format format, Compression compression = Compression::none) {
  Crew crew;
  Listener nobody;
  const test::Scratch scratch;
  write_series(series, {}, {scratch.path(name), format, compression}, nobody);
  const FileJob job({.walk = {{scratch.path()}}, .destination = {"/dev/null"}});
  measure_share(state, series, [&] { return job.run(crew, nobody); });
}

using enum ReportOptions::Kind;
BENCHMARK_CAPTURE(serial_share_simulate, huge_board, huge_board(), rows);
BENCHMARK_CAPTURE(serial_share_simulate, small_boards, expert_boards(500'000), rows);
BENCHMARK_CAPTURE(serial_share_simulate, small_boards_summary, expert_boards(500'000), summary);
BENCHMARK_CAPTURE(serial_share_analyze, huge_pbm, huge_board(), "a.pbm", Format::pbm);
BENCHMARK_CAPTURE(serial_share_analyze, huge_text, huge_board(), "a.txt", Format::fields);
BENCHMARK_CAPTURE(serial_share_analyze, huge_zstd, huge_board(), "a.pbm.zst", Format::pbm,
                  Compression::zstd);
BENCHMARK_CAPTURE(serial_share_analyze, small_files, expert_boards(20'000), "boards/",
                  Format::fields);
BENCHMARK_CAPTURE(serial_share_analyze, small_boards_in_one_file, expert_boards(500'000), "a.txt",
                  Format::fields);

}  // namespace
}  // namespace minegrid::bench
