#include "minegrid/run/result_writer.hpp"

namespace minegrid {

ResumePoint ResultWriter::resume(const std::string& input,
                                 const std::optional<FileVersion>& version) {
  if (journal_ == nullptr || !version) return {};
  return journal_->replay(input, *version, [this](PartialResult& result) {
    sink_.restore(result.input, result.batch);
    write(result);
    totals_.resumed_boards += result.row_count;
  });
}

void ResultWriter::record(PartialResult& result) {
  write(result);
  if (journal_ == nullptr) return;
  result.batch.text.clear();
  journal_->add(result);
}

void ResultWriter::flush() {
  if (journal_ != nullptr) journal_->flush();
}

void ResultWriter::write(const PartialResult& result) {
  for (const Problem& warning : result.warnings) context_.tell().warning(warning);
  sink_.write(result.batch);
  totals_.boards += result.row_count;
  totals_.files += result.finished ? 1 : 0;

  for (const std::string& limit : measures_.limits_passed_by(result.most_cells)) {
    if (limits_told_.insert(limit).second) context_.tell().limit_passed({result.input, {}, limit});
  }
  if (result.failure) {
    ++totals_.failed_files;
    sink_.write_failure(*result.failure);
    context_.tell().failure(*result.failure);
  }
}

}  // namespace minegrid
