// Which boards of a file are wanted, by their numbers.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace minegrid {

/// A set of numbers from 1. The default is every board that a file may have, and asks for none in
/// particular.
class BoardList {
 public:
  static constexpr std::uint64_t no_end = UINT64_MAX;

  /// Both ends are included.
  struct Range {
    std::uint64_t first = 1;
    std::uint64_t last = no_end;
  };

  BoardList() = default;
  /// The ranges may overlap and come in any order. Throws Error if one is empty or starts at 0.
  explicit BoardList(std::vector<Range> ranges);
  static BoardList only(std::uint64_t number) { return BoardList({{number, number}}); }

  bool is_all() const { return ranges_.empty(); }
  bool is_one() const { return ranges_.size() == 1 && ranges_[0].first == ranges_[0].last; }
  std::uint64_t last() const { return is_all() ? no_end : ranges_.back().last; }

  /// The consecutive numbers that are wanted next after this one, if any are.
  std::optional<Range> range_after(std::uint64_t number) const;
  /// The first number after this one that a file must have. A range with no end needs only its
  /// first.
  std::optional<std::uint64_t> required_after(std::uint64_t number) const;

  /// Such as `3,5,10:20,100:`.
  std::string text() const;

 private:
  const Range* first_ending_after(std::uint64_t number) const;

  std::vector<Range> ranges_;  // Ascending, with gaps between them.
};

}  // namespace minegrid
