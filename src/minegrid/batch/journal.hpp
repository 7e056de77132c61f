// Finished work, kept beside the output until the output is complete.
//
// The journal is a RecordLog of a header, then pieces and checkpoints. They are matched to inputs
// by path, size and modification time, never by position, so the list of inputs may change.
#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "minegrid/batch/listener.hpp"
#include "minegrid/batch/tasks.hpp"
#include "minegrid/io/record_log.hpp"

namespace minegrid {

/// Everything that decides a run's results, apart from its inputs.
struct RunSettings {
  std::string options;  ///< One to a line, as they could be typed.
  std::optional<std::uint64_t> seed;
};

/// Where to go on with one input.
struct ResumePoint {
  Cursor cursor;
  bool finished = false;
  Checkpoint checkpoint;  ///< Of the next board; it may hold no work.
};

class Journal {
 public:
  static constexpr std::string_view extension = ".journal";
  static std::string path_for(const std::string& output) { return output + std::string(extension); }
  /// The seed of the interrupted run that was writing `output`, if there is one.
  static std::optional<std::uint64_t> stored_seed(const std::string& output);

  /// Throws Error if another run holds the journal, or if it is to be resumed with other settings.
  Journal(const std::string& output, const RunSettings& settings, bool resume, Listener& listener);
  Journal(const Journal&) = delete;
  /// Removes the file if it holds no work.
  ~Journal();

  /// Whether an earlier run may have worked on this input. Safe beside the other functions.
  bool knows(const std::string& input) const;
  /// Passes on what earlier runs did with this input, as it is now.
  ResumePoint replay(const std::string& input, const FileStamp& stamp,
                     const std::function<void(const Piece&)>& use) const;

  /// Pieces of one input are joined, and written when they are large, old or the last.
  void add(const Piece& piece);
  void add(const Checkpoint& checkpoint);
  void flush();

  /// The work that one record should stand for: a fiftieth of the run so far, which bounds both
  /// what a kill can lose and the journal's growth.
  std::chrono::duration<double> interval() const;

  /// The output is complete.
  void discard() { holds_work_ = false; }

 private:
  using Clock = std::chrono::steady_clock;

  void load();
  void seal_open_piece();
  template <class Entry>
  void append(const Entry& entry);

  RecordLog log_;
  bool holds_work_ = false;
  /// For each record of earlier runs, its input's hash and its offset. Sorted.
  std::vector<std::pair<std::size_t, std::uint64_t>> index_;
  std::optional<Piece> open_piece_;
  Clock::time_point started_ = Clock::now();
  Clock::time_point last_sealed_ = started_;
  Clock::time_point last_synced_ = started_;
};

}  // namespace minegrid
