// Turns figures into the bytes of a result. Workers each fill a part; parts are joined in order.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "minegrid/error.hpp"
#include "minegrid/figures.hpp"
#include "minegrid/io/write_bytes.hpp"
#include "minegrid/report/columns.hpp"
#include "minegrid/report/tally.hpp"

namespace minegrid {

struct ReportOptions {
  enum class Kind { rows, summary, histogram, swea_answers, kickstart_answers };

  Kind kind = Kind::rows;
  Extras extras;
  std::string histogram_column;
};

/// Aggregates are kept by size for files, and by the number of the combination for a series.
using GroupKey = std::pair<std::uint64_t, std::uint64_t>;

/// The share of a report that some consecutive boards make.
struct ReportPart {
  std::string rows;
  std::map<GroupKey, Tally> groups;

  void append(const ReportPart& next);
};

/// Where some boards came from.
struct Origin {
  std::string fields;                        ///< The fields before `board`, each with its comma.
  std::optional<std::uint64_t> combination;  ///< For generated boards.
};

Origin origin_of_file(const std::string& path);

/// Any number of threads may use one at once.
class Report {
 public:
  enum class Subject { files, series };

  /// Throws Error if the histogram's column does not exist.
  Report(ReportOptions options, Subject subject);

  /// What must be worked out for each board.
  const Extras& extras() const { return options_.extras; }
  bool is_aggregate() const;
  /// Whether it is CSV, rather than judges' answers.
  bool is_table() const { return options_.kind == ReportOptions::Kind::rows || is_aggregate(); }

  std::string header() const;
  void add(ReportPart& part, const Origin& origin, std::uint64_t board,
           const Figures& figures) const;
  void add_failure(ReportPart& part, const Origin& origin, std::optional<std::uint64_t> board,
                   const InputError& error) const;

  /// Writes the aggregates. `fields_of` gives a group's leading fields, each with its comma.
  void write_groups(const std::map<GroupKey, Tally>& groups,
                    const std::function<std::string(GroupKey)>& fields_of,
                    const WriteBytes& write) const;

 private:
  void add_row(std::string& rows, const Origin& origin, std::uint64_t board,
               const Figures& figures) const;
  void add_to_tally(Tally& tally, const Figures& figures) const;
  /// Whether `error` follows this column.
  bool precedes_error(std::size_t column) const { return column + 1 == error_column_; }

  ReportOptions options_;
  Subject subject_;
  std::vector<Column> columns_;
  std::size_t error_column_ = 0;  // None if 0.
};

}  // namespace minegrid
