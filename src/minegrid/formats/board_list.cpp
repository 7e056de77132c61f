#include "minegrid/formats/board_list.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "minegrid/error.hpp"

namespace minegrid {

BoardList::BoardList(std::vector<Range> ranges) {
  std::ranges::sort(ranges, {}, &Range::first);
  for (const auto [first, last] : ranges) {
    if (first == 0) throw Error("boards count from 1");
    if (first > last) throw Error(fmt::format("{}:{} is an empty range", first, last));
    if (!ranges_.empty() && first - 1 <= ranges_.back().last) {
      ranges_.back().last = std::max(ranges_.back().last, last);
    } else {
      ranges_.push_back({first, last});
    }
  }
}

const BoardList::Range* BoardList::first_ending_after(std::uint64_t number) const {
  const auto found = std::ranges::upper_bound(ranges_, number, {}, &Range::last);
  return found != ranges_.end() ? &*found : nullptr;
}

std::optional<BoardList::Range> BoardList::range_after(std::uint64_t number) const {
  if (is_all()) return Range{number + 1, no_end};
  const Range* range = first_ending_after(number);
  if (range == nullptr) return std::nullopt;
  return Range{std::max(range->first, number + 1), range->last};
}

std::optional<std::uint64_t> BoardList::required_after(std::uint64_t number) const {
  const Range* range = first_ending_after(number);
  if (range == nullptr || (range->last == no_end && range->first <= number)) return std::nullopt;
  return std::max(range->first, number + 1);
}

std::string BoardList::text() const {
  std::string text;
  for (const auto [first, last] : ranges_) {
    text += fmt::format("{}{}", text.empty() ? "" : ",", first);
    if (last > first) text += last == no_end ? ":" : fmt::format(":{}", last);
  }
  return text;
}

}  // namespace minegrid
