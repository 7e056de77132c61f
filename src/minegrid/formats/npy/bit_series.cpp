#include "minegrid/formats/npy/bit_series.hpp"

#include <algorithm>

namespace minegrid {
namespace {

constexpr std::size_t head_words = (1 << 20) / sizeof(Word);
constexpr std::size_t least_window_words = 128;

}  // namespace

void BitSeries::put(std::uint64_t first_word, std::span<const Word> words) {
  if (first_word < head_words) {
    head_.resize(first_word);
    head_.insert(head_.end(), words.begin(), words.end());
    return;
  }
  if (!file_) file_ = Descriptor::temporary();
  file_->seek((first_word - head_words) * sizeof(Word));
  file_->write({reinterpret_cast<const char*>(words.data()), words.size_bytes()});
}

void BitSeries::get(std::uint64_t first_bit, std::span<Word> out) {
  const std::uint64_t first_word = first_bit / word_bits;
  if (first_word < window_start_ || first_word + out.size() >= window_start_ + window_.size()) {
    window_start_ = first_word;
    window_.assign(std::max(out.size() + 1, least_window_words), 0);
    copy(first_word, window_);
  }
  const Word* const words = &window_[first_word - window_start_];
  const std::size_t shift = first_bit % word_bits;
  for (std::size_t i = 0; i < out.size(); ++i) {
    // Two shifts, because one by 64 bits would be undefined.
    out[i] = words[i] >> shift | words[i + 1] << 1 << (word_bits - 1 - shift);
  }
}

void BitSeries::copy(std::uint64_t first_word, std::span<Word> out) const {
  if (first_word < head_.size()) {
    std::copy_n(&head_[first_word], std::min(out.size(), head_.size() - first_word), out.begin());
  }
  if (!file_ || first_word + out.size() <= head_words) return;
  const std::uint64_t first_stored = std::max<std::uint64_t>(first_word, head_words);
  const std::span<Word> rest = out.subspan(first_stored - first_word);
  file_->read_at((first_stored - head_words) * sizeof(Word),
                 {reinterpret_cast<char*>(rest.data()), rest.size_bytes()});
}

}  // namespace minegrid
