#include "minegrid/batch/scaling.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <cstdlib>
#include <fstream>
#include <map>
#include <string>

#include "minegrid/analysis/analyze.hpp"
#include "minegrid/error.hpp"
#include "minegrid/generate/generator.hpp"
#include "minegrid/grid/meter.hpp"
#include "minegrid/grid/simd.hpp"
#include "minegrid/parallel/threads.hpp"
#include "minegrid/report/csv.hpp"

namespace minegrid {
namespace {

constexpr std::string_view header =
    "scaling,threads,width,height,density,repeats,seconds_median,seconds_min,seconds_max,"
    "cells_per_second,speedup,efficiency,serial_share,peak_memory_mib,cpu,simd\n";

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

  Figures run() {
    Figures figures;
    reset_peak_memory();
    with_process_threads(threads, [&] {
      const std::uint64_t parallel_before = meter.parallel_nanoseconds;
      const auto started = std::chrono::steady_clock::now();
      figures = analyze(*generator.open(1));
      const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - started;
      const auto parallel = static_cast<double>(meter.parallel_nanoseconds - parallel_before) / 1e9;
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
void run_trials(std::vector<Trial>& trials, std::uint64_t repeats) {
  std::map<Shape, Figures> answers;
  for (std::uint64_t repeat = 0; repeat < repeats; ++repeat) {
    for (Trial& trial : trials) {
      if (trial.repeats_baseline()) continue;
      const Figures figures = trial.run();
      if (answers.try_emplace(trial.shape(), figures).first->second != figures) {
        throw Error(
            fmt::format("{} threads gave another answer for the same board", trial.threads));
      }
    }
  }
}

std::string row_of(const Trial& trial, const Trial& baseline) {
  const Trial& timed = trial.threads == 1 ? baseline : trial;
  const double speedup = timed.cells_per_second() / baseline.cells_per_second();
  const auto [fastest, slowest] = std::ranges::minmax(timed.seconds);
  return fmt::format(
      "{},{},{},{},{},{},{:.6g},{:.6g},{:.6g},{:.0f},{:.3f},{:.3f},{:.4f},{:.1f},{},{}\n",
      trial.scaling, trial.threads, trial.shape().width, trial.shape().height,
      trial.generator.recipe().density.value().text(), timed.seconds.size(), median(timed.seconds),
      fastest, slowest, timed.cells_per_second(), speedup,
      speedup / static_cast<double>(trial.threads), median(baseline.serial_shares), timed.peak_mib,
      csv_field(proc_value("/proc/cpuinfo", "model name")), active_simd());
}

}  // namespace

RunTotals measure_scaling(const ScalingOptions& options, const WriteBytes& write,
                          Listener& listener) {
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
  listener.expect_cells(cells);

  write(header);
  for (std::vector<Trial>& trials : cases) {
    run_trials(trials, options.repeats);
    for (std::size_t i = 1; i < trials.size(); ++i) write(row_of(trials[i], trials[0]));
  }
  return totals;
}

}  // namespace minegrid
