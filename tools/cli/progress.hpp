// The line on a terminal that shows how far a long run has come.
#pragma once

#include <chrono>
#include <condition_variable>
#include <functional>
#include <mutex>
#include <stop_token>
#include <string>
#include <thread>

#include "minegrid/base/context.hpp"

namespace minegrid::cli {

/// "1.23 G", with a unit to follow.
std::string with_si_prefix(double amount);
/// "0.02 s", "4 min 10 s" or "3 h 20 min".
std::string duration_text(double seconds);

/// The line for a run that has lasted so long. `input_bytes` is the size of all its inputs, or 0.
std::string progress_text(const Progress& progress, double seconds, double input_bytes);

/// Redraws itself on standard error, from its own thread, once a run has lasted a second.
class ProgressLine {
 public:
  /// The counters must outlive the line.
  explicit ProgressLine(const Progress& progress);
  ProgressLine(const ProgressLine&) = delete;
  ~ProgressLine();

  /// `count` sums the sizes of the inputs. It is called, on the line's thread, only if the run
  /// turns out long, and should give up when asked to stop.
  void expect_input(std::function<double(const std::stop_token&)> count);

  /// Takes the line down for a while, so that something else can be printed.
  void hide();

 private:
  using Clock = std::chrono::steady_clock;

  void run(const std::stop_token& stop);
  void draw(const std::string& line);

  const Progress& progress_;
  std::mutex mutex_;
  std::condition_variable_any wake_;
  Clock::time_point started_ = Clock::now();
  Clock::time_point last_hidden_ = started_;
  std::size_t drawn_ = 0;
  std::function<double(const std::stop_token&)> count_input_;
  double expected_bytes_ = 0;
  std::jthread thread_;
};

}  // namespace minegrid::cli
