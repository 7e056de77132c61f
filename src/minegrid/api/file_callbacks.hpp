// Turns what a run reports about one file into the calls and exceptions that the public API
// promises.
#pragma once

#include <cstdint>
#include <deque>
#include <exception>
#include <functional>
#include <optional>
#include <string>

#include "minegrid/base/context.hpp"
#include "minegrid/figures.hpp"

namespace minegrid {

/// A run tells of a block's warnings before its boards. Here each waits for its own board, so that
/// a caller who throws at a warning has had every board before it.
class FileCallbacks final : public Listener {
 public:
  using OnBoard = std::function<void(const Figures&)>;
  using OnWarning = std::function<void(const std::string&)>;

  FileCallbacks(const OnBoard& on_board, const OnWarning& on_warning)
      : on_board_(on_board), on_warning_(on_warning) {}

  void warning(const Problem& problem) override { warnings_.push_back(problem); }
  void failure(const Problem& problem) override { failure_ = problem; }
  /// The limit is in the header, and shows as figures without a value.
  void limit_passed(const Problem& /*problem*/) override {}

  /// If a callback throws, the run is ended with Cancelled: the caller's own InputError must not
  /// be taken for a fault in this file.
  void board(std::uint64_t number, const Figures& figures) {
    try {
      warn_up_to(number);
      on_board_(figures);
    } catch (...) {
      thrown_ = std::current_exception();
      throw Cancelled();
    }
  }

  /// Throws whatever ended the run early.
  void finish() {
    if (thrown_) std::rethrow_exception(thrown_);
    warn_up_to(UINT64_MAX);
    if (failure_) throw InputError(failure_->file, failure_->place, failure_->cause);
  }

 private:
  void warn_up_to(std::uint64_t board) {
    for (; !warnings_.empty() && warnings_.front().board <= board; warnings_.pop_front()) {
      if (on_warning_) on_warning_(warnings_.front().text());
    }
  }

  const OnBoard& on_board_;
  const OnWarning& on_warning_;
  std::deque<Problem> warnings_;
  std::optional<Problem> failure_;
  std::exception_ptr thrown_;
};

}  // namespace minegrid
