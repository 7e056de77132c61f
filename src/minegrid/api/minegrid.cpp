#include "minegrid/minegrid.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <cstring>

#include "minegrid/api/figures.hpp"
#include "minegrid/api/file_callbacks.hpp"
#include "minegrid/formats/fetch/packing.hpp"
#include "minegrid/generate/function_source.hpp"
#include "minegrid/generate/generator.hpp"
#include "minegrid/parallel/threads.hpp"
#include "minegrid/run/run.hpp"
#include "minegrid/sinks/callback_sink.hpp"

namespace minegrid {
namespace {

/// An arena of our own also keeps a caller's oneTBB tasks, and their cancellation, apart from ours.
void run_on_threads(const Options& options, const std::function<void()>& job) {
  static const std::size_t cpus = usable_cpus();
  with_threads(options.threads == 0 ? cpus : std::min(options.threads, cpus), job);
}

/// Opening a board may itself be parallel work. A small board is spared the cost of an arena.
template <class Open>
Figures analyze_opened(Shape shape, const Options& options, const Open& open) {
  Figures figures;
  CallbackSink sink([&](std::uint64_t, const Rows& block, std::size_t row) {
    figures = figures_of(block[row], options.extras);
  });
  const auto analyze = [&] { run(open().get(), {measures_of(options.extras)}, sink); };
  if (is_small(shape)) {
    analyze();
  } else {
    run_on_threads(options, analyze);
  }
  return figures;
}

Figures analyze_filled(Shape shape, const Options& options, const FunctionSource::Fill& fill) {
  return analyze_opened(shape, options, [&] { return FunctionSource::make(shape, fill); });
}

Shape checked(Shape shape) {
  if (const auto problem = shape_problem(shape)) throw Error(*problem);
  return shape;
}

template <class Found>
auto& known(const Found& choice, std::string_view kind, std::string_view name,
            const std::vector<std::string_view>& names) {
  if (choice) return *choice;
  throw Error(fmt::format("unknown {} '{}'; choose from {}", kind, name, fmt::join(names, ", ")));
}

/// Eight cells as eight bits.
Word pack_eight(const std::uint8_t* cells) {
  static_assert(std::endian::native == std::endian::little);
  constexpr Word low_seven = 0x7f7f7f7f7f7f7f7f;
  Word bytes = 0;
  std::memcpy(&bytes, cells, sizeof bytes);
  // The sum carries into the top bit of each non-zero byte; the product gathers those bits.
  const Word tops = (((bytes & low_seven) + low_seven) | bytes) & ~low_seven;
  return tops * 0x0002040810204081 >> 56;
}

Word pack_word(const std::uint8_t* cells, std::size_t count) {
  Word word = 0;
  std::size_t x = 0;
  for (; x + 8 <= count; x += 8) word |= pack_eight(cells + x) << x;
  for (; x < count; ++x) word |= Word{cells[x] != 0} << x;
  return word;
}

void pack_cells(const std::uint8_t* cells, RowSpan out) {
  const std::size_t whole_words = out.width() / word_bits;
  for (std::size_t y = 0; y < out.height(); ++y) {
    const std::uint8_t* const row = cells + y * out.width();
    Word* const words = out.row(y);
    for (std::size_t w = 0; w < whole_words; ++w) {
      words[w] = pack_word(row + w * word_bits, word_bits);
    }
    words[whole_words] = pack_word(row + whole_words * word_bits, out.width() % word_bits);
  }
}

void pack_text_row(std::string_view row, std::uint64_t y, RowSpan out) {
  if (row.size() != out.width()) {
    throw Error(
        fmt::format("row {} has {} cells, but the first has {}", y + 1, row.size(), out.width()));
  }
  if (pack_rows(row, {.stride = row.size(), .mine = '*', .safe = '.'}, out) == 0) {
    throw Error(fmt::format("row {}, column {}: expected '*' or '.'", y + 1,
                            row.find_first_not_of("*.") + 1));
  }
}

/// The shortest decimal that gives this double, so that 0.1 means what `--density 0.1` does.
Decimal decimal_of(double density) {
  std::array<char, 2 + Decimal::places> text{};
  const auto [end, error] =
      std::to_chars(text.data(), text.data() + text.size(), density, std::chars_format::fixed);
  return Decimal::parse(error == std::errc() ? std::string(text.data(), end)
                                             : fmt::format("{:.{}f}", density, Decimal::places));
}

}  // namespace

std::string_view version() { return MINEGRID_VERSION; }

std::vector<Figures> analyze_file(const std::filesystem::path& path, const Options& options,
                                  const FileOptions& file) {
  std::vector<Figures> boards;
  analyze_each_board(
      path, [&](const Figures& figures) { boards.push_back(figures); }, options, file);
  return boards;
}

void analyze_each_board(const std::filesystem::path& path,
                        const std::function<void(const Figures&)>& on_board, const Options& options,
                        const FileOptions& file) {
  Files source{.walk = {.paths = {path.string()}, .enters_directories = false},
               .input = {.read = {.mine_chars = file.mine_chars, .safe_chars = file.safe_chars}}};
  if (!file.format.empty()) {
    source.input.read.format =
        &known(format_named(file.format), "format", file.format, names_in(all_formats()));
  }
  FileCallbacks callbacks(on_board, file.on_warning);
  CallbackSink sink([&](std::uint64_t, const Rows& block, std::size_t row) {
    callbacks.board(block[row][board_column].bits, figures_of(block[row], options.extras));
  });
  CallingThreadExecutor executor;
  try {
    run_on_threads(options, [&] {
      run(source, {.measures = measures_of(options.extras), .executor = &executor}, sink,
          {&callbacks});
    });
  } catch (const Cancelled&) {
    // A callback threw, and finish() passes that on.
  }
  callbacks.finish();
}

Figures analyze_cells(std::uint64_t width, std::uint64_t height,
                      std::span<const std::uint8_t> cells, const Options& options) {
  const Shape shape = checked({width, height});
  if (cells.size() != shape.cells()) {
    throw Error(fmt::format("a {}x{} board has {} cells, but {} were given", width, height,
                            shape.cells(), cells.size()));
  }
  return analyze_filled(shape, options, [&](std::uint64_t first, RowSpan out) {
    pack_cells(cells.data() + first * width, out);
  });
}

Figures analyze_rows(const std::vector<std::string>& rows, const Options& options) {
  const Shape shape = checked({rows.empty() ? 0 : rows.front().size(), rows.size()});
  return analyze_filled(shape, options, [&](std::uint64_t first, RowSpan out) {
    for (std::size_t y = 0; y < out.height(); ++y) {
      pack_text_row(rows[first + y], first + y, out.rows(y, 1));
    }
  });
}

Figures analyze_generated(const BoardSpec& board, const Options& options) {
  if (board.number == 0) throw Error("there is no board 0; boards are numbered from 1");
  Recipe recipe{
      .shape = {board.width, board.height},
      .pattern = known(pattern_named(board.pattern), "pattern", board.pattern, pattern_names()),
      .mines = board.mines};
  if (board.density) recipe.density = decimal_of(*board.density);
  const Generator generator(recipe, board.seed);
  return analyze_opened(recipe.shape, options, [&] { return generator.open(board.number); });
}

}  // namespace minegrid
