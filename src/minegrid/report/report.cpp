#include "minegrid/report/report.hpp"

#include <fmt/format.h>

#include <array>
#include <charconv>
#include <iterator>

#include "minegrid/report/csv.hpp"

namespace minegrid {
namespace {

using enum ReportOptions::Kind;

std::string summary_fields(const Moments& values) {
  if (values.count == 0) return ",,,,";
  const auto deviation = values.deviation();
  return fmt::format(",{},{},{},{}", values.mean(), deviation ? fmt::format("{}", *deviation) : "",
                     values.min, values.max);
}

std::string place_and_cause(const InputError& error) {
  const Place& place = error.place();
  if (place.kind == Place::Kind::text) {
    return fmt::format("line {}, column {}: {}", place.line, place.column, error.cause());
  }
  if (place.kind == Place::Kind::binary)
    return fmt::format("byte {}: {}", place.offset, error.cause());
  return error.cause();
}

}  // namespace

void ReportPart::append(const ReportPart& next) {
  rows += next.rows;
  for (const auto& [key, tally] : next.groups) groups[key].add(tally);
}

Origin origin_of_file(const std::string& path) { return {csv_path(path) + ',', std::nullopt}; }

Report::Report(ReportOptions options, Subject subject)
    : options_(std::move(options)), subject_(subject), columns_(columns_for(options_.extras)) {
  if (options_.kind == histogram) {
    columns_ = {column_named(options_.histogram_column)};
    options_.extras = {};
    if (columns_[0].group != nullptr) options_.extras.*columns_[0].group = true;
  }
  if (options_.kind == rows && subject == Subject::files) error_column_ = columns_for({}).size();
}

bool Report::is_aggregate() const { return options_.kind == summary || options_.kind == histogram; }

std::string Report::header() const {
  if (!is_table()) return "";
  std::string header = subject_ == Subject::series ? "seed,pattern,density," : "";
  if (options_.kind == rows) header += subject_ == Subject::files ? "file,board," : "board,";
  header += options_.kind == summary ? "width,height,boards" : "width,height";
  for (std::size_t i = 0; i < columns_.size(); ++i) {
    const std::string_view name = columns_[i].name;
    header += options_.kind == summary ? fmt::format(",{0}_mean,{0}_sd,{0}_min,{0}_max", name)
                                       : fmt::format(",{}", name);
    if (precedes_error(i)) header += ",error";
  }
  return header + (options_.kind == histogram ? ",boards\n" : "\n");
}

void Report::add(ReportPart& part, const Origin& origin, std::uint64_t board,
                 const Figures& figures) const {
  if (is_aggregate()) {
    const GroupKey key = origin.combination ? GroupKey(*origin.combination, 0)
                                            : GroupKey(figures.width, figures.height);
    add_to_tally(part.groups[key], figures);
  } else if (options_.kind == rows) {
    add_row(part.rows, origin, board, figures);
  } else {
    fmt::format_to(std::back_inserter(part.rows),
                   fmt::runtime(options_.kind == swea_answers ? "#{} {}\n" : "Case #{}: {}\n"),
                   board, figures.min_clicks);
  }
}

void Report::add_row(std::string& rows_so_far, const Origin& origin, std::uint64_t board,
                     const Figures& figures) const {
  rows_so_far += origin.fields;
  const auto put = [&rows_so_far](std::optional<std::uint64_t> value) {
    std::array<char, 21> text;
    char* end = value ? std::to_chars(text.data(), &text.back(), *value).ptr : text.data();
    *end++ = ',';
    rows_so_far.append(text.data(), end - text.data());
  };
  put(board);
  put(figures.width);
  put(figures.height);
  for (std::size_t i = 0; i < columns_.size(); ++i) {
    put(columns_[i].value(figures));
    if (precedes_error(i)) put(std::nullopt);
  }
  rows_so_far.back() = '\n';
}

void Report::add_to_tally(Tally& tally, const Figures& figures) const {
  ++tally.boards;
  if (options_.kind == histogram) {
    if (const auto value = columns_[0].value(figures)) ++tally.boards_by_value[*value];
    return;
  }
  tally.columns.resize(columns_.size());
  for (std::size_t i = 0; i < columns_.size(); ++i) {
    if (const auto value = columns_[i].value(figures)) tally.columns[i].add(*value);
  }
}

void Report::add_failure(ReportPart& part, const Origin& origin, std::optional<std::uint64_t> board,
                         const InputError& error) const {
  if (error_column_ == 0) return;
  part.rows +=
      fmt::format("{}{},,,{}{}{}\n", origin.fields, board ? std::to_string(*board) : "",
                  std::string(error_column_, ','), csv_field(printable(place_and_cause(error))),
                  std::string(columns_.size() - error_column_, ','));
}

void Report::write_groups(const std::map<GroupKey, Tally>& groups,
                          const std::function<std::string(GroupKey)>& fields_of,
                          const WriteBytes& write) const {
  for (const auto& [key, tally] : groups) {
    const std::string leading = fields_of(key);
    for (const auto& [value, boards] : tally.boards_by_value) {
      write(fmt::format("{}{},{}\n", leading, value, boards));
    }
    if (options_.kind != summary) continue;
    std::string row = leading + std::to_string(tally.boards);
    for (const Moments& values : tally.columns) row += summary_fields(values);
    write(row + '\n');
  }
}

}  // namespace minegrid
