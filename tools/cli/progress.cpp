#include "cli/progress.hpp"

#include <fmt/format.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <cstdio>
#include <string_view>
#include <utility>

namespace minegrid::cli {
namespace {

using namespace std::chrono_literals;

std::size_t terminal_columns() {
  winsize size{};
  return ::ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

}  // namespace

std::string with_si_prefix(double amount) {
  std::string_view prefixes = " kMGTPE";
  for (; amount >= 999.5 && prefixes.size() > 1; amount /= 1000) prefixes.remove_prefix(1);
  return fmt::format("{:.3g} {}", amount, prefixes[0] == ' ' ? "" : prefixes.substr(0, 1));
}

std::string duration_text(double seconds) {
  if (seconds < 60) return fmt::format("{:.{}f} s", seconds, seconds < 10 ? 2 : 0);
  const auto whole = static_cast<std::uint64_t>(seconds);
  if (whole < 3600) return fmt::format("{} min {} s", whole / 60, whole % 60);
  return fmt::format("{} h {} min", whole / 3600, whole / 60 % 60);
}

std::string progress_text(const Progress& progress, double seconds, double input_bytes) {
  const auto amount = [](const Progress::Counter& counter) { return static_cast<double>(counter); };
  const double cells = amount(progress.cells);
  std::string state =
      fmt::format("{}cells, {}cells/s", with_si_prefix(progress.resumed_cells + cells),
                  with_si_prefix(cells / seconds));

  // In whichever unit the whole job is known. Only this run's own work tells the pace.
  double whole = progress.expected_cells;
  double resumed = progress.resumed_cells;
  double done = resumed + cells;
  if (progress.boards_wanted > 0) {
    whole = amount(progress.boards_wanted);
    resumed = amount(progress.resumed_boards_kept);
    done = amount(progress.boards_kept);
    state = fmt::format("{:.0f} of {:.0f} boards kept, {}", done, whole, state);
  } else if (input_bytes > 0) {
    whole = input_bytes;
    resumed = amount(progress.resumed_bytes);
    done = amount(progress.input_bytes);
  }
  if (done <= resumed || done > whole)
    return fmt::format("{}, {} so far", state, duration_text(seconds));
  return fmt::format("{:.1f}%, {}, {} left", 100 * done / whole, state,
                     duration_text(seconds * (whole - done) / (done - resumed)));
}

ProgressLine::ProgressLine(const Progress& progress)
    : progress_(progress), thread_([this](const std::stop_token& stop) { run(stop); }) {}

ProgressLine::~ProgressLine() {
  thread_.request_stop();
  thread_.join();
  hide();
}

void ProgressLine::expect_input(std::function<double(const std::stop_token&)> count) {
  const std::lock_guard lock(mutex_);
  count_input_ = std::move(count);
}

void ProgressLine::hide() {
  const std::lock_guard lock(mutex_);
  last_hidden_ = Clock::now();
  if (drawn_ > 0) draw("");
}

void ProgressLine::run(const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  while (!wake_.wait_for(lock, stop, 200ms, [&] { return stop.stop_requested(); })) {
    if (Clock::now() - last_hidden_ < 1s) continue;
    const std::chrono::duration<double> taken = Clock::now() - started_;
    draw(
        progress_text(progress_, taken.count(), expected_bytes_).substr(0, terminal_columns() - 1));
    if (const auto count = std::exchange(count_input_, nullptr)) {
      lock.unlock();
      expected_bytes_ = count(stop);
      lock.lock();
    }
  }
}

/// Spaces and carriage returns are all it takes, so no terminal is too plain.
void ProgressLine::draw(const std::string& line) {
  std::fputs(fmt::format("\r{:<{}}\r", line, std::max(drawn_, line.size())).c_str(), stderr);
  drawn_ = line.size();
}

}  // namespace minegrid::cli
