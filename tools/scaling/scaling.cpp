#include "scaling/scaling.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdlib>
#include <fstream>
#include <map>
#include <string>

#include "minegrid/analysis/analyze.hpp"
#include "minegrid/error.hpp"
#include "minegrid/generate/generator.hpp"
#include "minegrid/grid/simd.hpp"
#include "minegrid/jobs/series.hpp"
#include "minegrid/parallel/threads.hpp"

namespace minegrid::cli {
namespace {

/// What follows the colon on the line that starts with `key`.
std::string proc_value(const char* path, std::string_view key) {
  std::ifstream file(path);
  for (std::string line; std::getline(file, line);) {
    const std::size_t value = line.find_first_not_of(": \t", key.size());
    if (line.starts_with(key) && value != std::string::npos) return line.substr(value);
  }
  return "";
}

void reset_peak_memory() { std::ofstream("/proc/self/clear_refs") << "5"; }
double peak_memory_mib() {
  return std::strtod(proc_value("/proc/self/status", "VmHWM").c_str(), nullptr) / 1024;
}

double median(std::vector<double> values) {
  std::ranges::sort(values);
  return (values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2;
}

/// One board on one number of threads, and its timings.
struct Trial {
  std::string_view scaling;
  std::size_t threads = 1;
  Generator generator;
  std::vector<double> seconds;
  std::vector<double> serial_shares;  // Of use only on one thread.
  double peak_mib = 0;

  Shape shape() const { return generator.recipe().shape; }
  bool repeats_baseline() const { return threads == 1 && !scaling.empty(); }
  double cells_per_second() const { return static_cast<double>(shape().cells()) / median(seconds); }

  Rows run(const Context& context) {
    Rows figures;
    const Progress& progress = *context.progress;
    reset_peak_memory();
    with_process_threads(threads, [&] {
      const std::uint64_t parallel_before = progress.parallel_nanoseconds;
      const auto started = std::chrono::steady_clock::now();
      figures = analyze(*generator.open(1), 1, {}, context);
      const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - started;
      const auto parallel =
          static_cast<double>(progress.parallel_nanoseconds - parallel_before) / 1e9;
      seconds.push_back(taken.count());
      serial_shares.push_back(1 - parallel / taken.count());
    });
    peak_mib = std::max(peak_mib, peak_memory_mib());
    return figures;
  }
};

/// The baseline on one thread comes first.
std::vector<Trial> trials_for(Shape size, Decimal density,
                              const std::vector<std::size_t>& thread_counts) {
  const auto board_of = [&](std::uint64_t height) {
    return Generator({.shape = {size.width, height}, .density = density}, 1);
  };
  std::vector<Trial> trials = {{"", 1, board_of(size.height)}};
  for (const std::string_view scaling : {"strong", "weak"}) {
    for (const std::size_t threads : thread_counts) {
      const std::uint64_t factor = scaling == "weak" ? threads : 1;
      trials.push_back(
          {scaling, threads, board_of(std::min(size.height, max_cells / factor + 1) * factor)});
    }
  }
  return trials;
}

/// Repeats take turns, so that a noisy moment touches all trials alike.
void run_trials(std::vector<Trial>& trials, std::uint64_t repeats, const Context& context) {
  std::map<Shape, Rows> answers;
  for (std::uint64_t repeat = 0; repeat < repeats; ++repeat) {
    for (Trial& trial : trials) {
      if (trial.repeats_baseline()) continue;
      const Rows figures = trial.run(context);
      if (answers.try_emplace(trial.shape(), figures).first->second != figures) {
        throw Error(
            fmt::format("{} threads gave another answer for the same board", trial.threads));
      }
    }
  }
}

Rows row_of(const Trial& trial, const Trial& baseline) {
  const Trial& timed = trial.threads == 1 ? baseline : trial;
  const double speedup = timed.cells_per_second() / baseline.cells_per_second();
  const auto [fastest, slowest] = std::ranges::minmax(timed.seconds);
  Rows row(scaling_columns().size());
  const auto add_rounded = [&](double value, std::uint8_t places) {
    row.add_decimal(std::llround(std::max(value, 0.0) * std::pow(10.0, places)), places);
  };
  row.add_text(trial.scaling);
  row.add(trial.threads);
  row.add(trial.shape().width);
  row.add(trial.shape().height);
  add_density(trial.generator.recipe().density, row);
  row.add(timed.seconds.size());
  for (const double seconds : {median(timed.seconds), fastest, slowest}) add_rounded(seconds, 9);
  add_rounded(timed.cells_per_second(), 0);
  add_rounded(speedup, 3);
  add_rounded(speedup / static_cast<double>(trial.threads), 3);
  add_rounded(median(baseline.serial_shares), 4);
  add_rounded(timed.peak_mib, 1);
  row.add_text(proc_value("/proc/cpuinfo", "model name"));
  row.add_text(active_simd());
  return row;
}

}  // namespace

ColumnNames scaling_columns() {
  return {"scaling", "threads",        "width",        "height",          "density",
          "repeats", "seconds_median", "seconds_min",  "seconds_max",     "cells_per_second",
          "speedup", "efficiency",     "serial_share", "peak_memory_mib", "cpu",
          "simd"};
}

RunTotals measure_scaling(const ScalingOptions& options, TableOutput& table,
                          const Context& context) {
  std::vector<std::vector<Trial>> cases;
  RunTotals totals;
  double cells = 0;
  for (const Shape size : options.sizes) {
    for (const Decimal density : options.densities) {
      for (const Trial& trial : cases.emplace_back(trials_for(size, density, options.threads))) {
        if (trial.repeats_baseline()) continue;
        totals.boards += options.repeats;
        cells += static_cast<double>(trial.shape().cells()) * static_cast<double>(options.repeats);
      }
    }
  }
  context.add(&Progress::expected_cells, cells);

  for (std::vector<Trial>& trials : cases) {
    run_trials(trials, options.repeats, context);
    for (std::size_t i = 1; i < trials.size(); ++i) table.write(row_of(trials[i], trials[0]));
  }
  return totals;
}

}  // namespace minegrid::cli
