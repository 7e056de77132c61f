// Boards as rows of text, the form in which tests write and compare them.
#pragma once

#include <cstdint>
#include <random>
#include <string>
#include <vector>

#include "minegrid/grid/row_source.hpp"

namespace minegrid::test {

/// `*` is a mine and `.` is safe.
using Picture = std::vector<std::string>;

Picture random_picture(Shape shape, double density, std::mt19937_64& random);

BitRows to_bits(const Picture& picture);
Picture to_picture(ConstRowSpan rows);
/// Reads what is left of a source, in order.
Picture to_picture(RowSource& source);
/// The rows, each ended by `line_end`.
std::string to_text(const Picture& picture, const std::string& line_end = "\n");

/// A board that can only be read in order and does not tell its height, like one from a pipe.
class PipedSource final : public RowSource {
 public:
  explicit PipedSource(ConstRowSpan rows) : rows_(rows) {}

  std::uint64_t width() const override { return rows_.width(); }
  std::optional<std::uint64_t> height() const override { return std::nullopt; }
  std::size_t read(RowSpan out) override { return rows_.read(out); }

 private:
  MemorySource rows_;
};

}  // namespace minegrid::test
