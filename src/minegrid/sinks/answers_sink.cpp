#include "minegrid/sinks/answers_sink.hpp"

#include <string>
#include <utility>

#include "minegrid/io/output.hpp"

namespace minegrid {
namespace {

class AnswersSink final : public Sink {
 public:
  AnswersSink(std::string path, AnswerStyle style)
      : path_(std::move(path)), is_swea_(style == AnswerStyle::swea) {}

  std::optional<std::string> output_path() const override { return path_; }

  void digest(const Origin& /*origin*/, const Rows& rows, Batch& batch) const override {
    for (std::size_t row = 0; row < rows.size(); ++row) {
      batch.text.append(is_swea_ ? "#" : "Case #")
          .append(std::to_string(rows[row][board_column].bits));
      batch.text.append(is_swea_ ? " " : ": ")
          .append(std::to_string(rows[row][min_clicks_column].bits));
      batch.text += '\n';
    }
  }

  std::optional<Resumable> open(const Context& context) override {
    output_ = std::make_unique<Output>(path_, context);
    return std::nullopt;
  }

  void write(const Batch& batch) override { output_->write(batch.text); }
  void write_failure(const Problem& /*failure*/) override { has_failed_ = true; }

  void finish() override {
    if (!has_failed_) output_->commit();
  }

 private:
  std::string path_;
  bool is_swea_;
  std::unique_ptr<Output> output_;
  bool has_failed_ = false;
};

}  // namespace

std::unique_ptr<Sink> answers_sink(std::string path, AnswerStyle style) {
  return std::make_unique<AnswersSink>(std::move(path), style);
}

}  // namespace minegrid
