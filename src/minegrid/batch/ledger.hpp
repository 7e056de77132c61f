// The leader's books: every result passes through here, in order, to the output and the journal.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>

#include "minegrid/batch/journal.hpp"
#include "minegrid/io/output.hpp"

namespace minegrid {

struct Destination {
  std::string path = "-";
  bool resume = false;
};

/// The options that shape a report, as lines of RunSettings::options.
std::string settings_text(const ReportOptions& options);

std::string zini_limit_warning();

class Ledger {
 public:
  /// A journal is kept if there are settings and the output is a file.
  Ledger(const Report& report, const Destination& destination,
         const std::optional<RunSettings>& settings, Listener& listener);

  /// Null if none is kept.
  Journal* journal() { return journal_ ? &*journal_ : nullptr; }
  const RunTotals& totals() const { return totals_; }

  /// Enters what earlier runs did with this input, and says where to go on.
  ResumePoint resume(const std::string& input, const std::optional<FileStamp>& stamp);
  void record(const Piece& piece);
  /// Makes the journal's records safe from a kill.
  void flush();

  /// Completes the output. See Report::write_groups() for `fields_of`.
  void finish(const std::function<std::string(GroupKey)>& fields_of);

 private:
  void enter(const Piece& piece);

  const Report& report_;
  Listener& listener_;
  Output output_;
  std::optional<Journal> journal_;
  std::map<GroupKey, Tally> groups_;
  RunTotals totals_;
  bool warned_of_zini_ = false;
};

}  // namespace minegrid
