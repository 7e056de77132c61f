#include "minegrid/batch/ledger.hpp"

#include <fmt/core.h>

#include "minegrid/report/csv.hpp"

namespace minegrid {

std::string settings_text(const ReportOptions& options) {
  std::string text;
  for (const std::string_view name : names_of_groups(options.extras)) {
    text += fmt::format("--with {}\n", name);
  }
  if (options.kind == ReportOptions::Kind::summary) text += "--summary\n";
  if (options.kind == ReportOptions::Kind::histogram) {
    text += fmt::format("--histogram {}\n", options.histogram_column);
  }
  return text;
}

Ledger::Ledger(const Report& report, const Destination& destination,
               const std::optional<RunSettings>& settings, Listener& listener)
    : report_(report), listener_(listener), output_(destination.path) {
  if (settings && output_.is_staged()) {
    journal_.emplace(destination.path, *settings, destination.resume, listener);
    listener.journal_begun();
  } else if (destination.resume) {
    throw Error("--resume continues a run that writes a file, so it needs -o FILE");
  }
  output_.write(report_.header());
}

ResumePoint Ledger::resume(const std::string& input, const std::optional<FileStamp>& stamp) {
  ResumePoint point;
  if (journal_ && stamp) {
    point = journal_->replay(input, *stamp, [this](const Piece& piece) {
      enter(piece);
      totals_.resumed_boards += piece.boards_reported;
    });
  }
  return point;
}

void Ledger::record(const Piece& piece) {
  if (journal_) journal_->add(piece);
  enter(piece);
}

void Ledger::flush() {
  if (journal_) journal_->flush();
}

void Ledger::enter(const Piece& piece) {
  if (output_.is_terminal()) {
    output_.write(printable_rows(piece.part.rows));
  } else {
    output_.write(piece.part.rows);
  }
  for (const auto& [key, tally] : piece.part.groups) groups_[key].add(tally);
  totals_.boards += piece.boards_reported;
  totals_.files += piece.finished ? 1 : 0;

  for (const std::string& warning : piece.warnings) listener_.warning(warning);
  if (piece.lacks_zini && !std::exchange(warned_of_zini_, true)) {
    listener_.warning((piece.input.empty() ? "" : piece.input + ": ") + zini_limit_warning());
  }
  if (piece.failure) {
    ++totals_.failed_files;
    listener_.failure(*piece.failure);
  }
}

void Ledger::finish(const std::function<std::string(GroupKey)>& fields_of) {
  report_.write_groups(groups_, fields_of, output_.writer());
  // A table names the inputs that failed. Judges' answers would just look short.
  if (totals_.failed_files > 0 && !report_.is_table()) return;
  output_.commit();
  if (journal_) journal_->discard();
}

std::string zini_limit_warning() {
  return fmt::format("zini and human_zini are left empty for boards of over {} cells",
                     zini_cell_limit);
}

}  // namespace minegrid
