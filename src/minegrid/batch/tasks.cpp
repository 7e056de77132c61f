#include "minegrid/batch/tasks.hpp"

namespace minegrid {

void Piece::add(const Report& report, const Origin& origin, std::uint64_t board,
                const Figures& figures) {
  report.add(part, origin, board, figures);
  ++boards_reported;
  lacks_zini |= report.extras().zini && !figures.zini;
}

void Piece::append(const Piece& next) {
  stamp = next.stamp;
  reached = next.reached;
  finished = next.finished;
  boards_reported += next.boards_reported;
  part.append(next.part);
  lacks_zini |= next.lacks_zini;
  warnings.insert(warnings.end(), next.warnings.begin(), next.warnings.end());
  failure = next.failure;
}

}  // namespace minegrid
