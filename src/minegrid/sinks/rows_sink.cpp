// A row for each board: where it came from, its basic columns, `error`, and the measures' columns.

#include "minegrid/base/text.hpp"
#include "minegrid/sinks/table_sink.hpp"

namespace minegrid {
namespace {

class RowsSink final : public TableSink {
 public:
  explicit RowsSink(TableDestination destination) : TableSink(std::move(destination), "") {}

  void prepare(const Schema& schema) override {
    TableSink::prepare(schema);
    formatter_ = destination().formatter(columns());
    if (!schema.is_of_files) return;
    Rows no_error;
    no_error.add_empty();
    formatter_ = formatter_->with_constants(error_column(), no_error);
  }

  void digest(const Origin& origin, const Rows& rows, Batch& batch) const override {
    format(origin, rows, batch.text);
    // Only a journal needs the rows themselves, and standard output never has one.
    if (destination().path != "-") batch.pack(origin.combination, rows);
  }

  void restore(const std::string& path, Batch& batch) const override {
    batch.unpack([&](std::uint64_t combination, const Rows& rows) {
      format({path, combination}, rows, batch.text);
    });
  }

  void write(const Batch& batch) override { table().write_formatted(batch.text); }

  void write_failure(const Problem& failure) override {
    Rows row(columns().size());
    schema().add_origin({failure.file}, row);
    if (failure.board > 0) {
      row.add(failure.board);
    } else {
      row.add_empty();
    }
    row.add_empty(basic_columns.size() - 1);
    row.add_text(printable(failure.place_and_cause()));
    row.add_empty(row.column_count() - error_column() - 1);
    table().write(row);
  }

 private:
  std::size_t error_column() const { return schema().origin_columns.size() + basic_columns.size(); }

  ColumnNames columns() const override {
    ColumnNames names = schema().origin_columns;
    for (const Column& column : schema().measures.columns()) {
      names.emplace_back(column.name);
      if (schema().is_of_files && names.size() == error_column()) names.emplace_back("error");
    }
    return names;
  }

  void format(const Origin& origin, const Rows& rows, std::string& text) const {
    Rows leading(schema().origin_columns.size());
    schema().add_origin(origin, leading);
    formatter_->append(leading, rows, text);
  }

  std::optional<RowFormatter> formatter_;
};

}  // namespace

std::unique_ptr<Sink> rows_sink(TableDestination destination) {
  return std::make_unique<RowsSink>(std::move(destination));
}

}  // namespace minegrid
