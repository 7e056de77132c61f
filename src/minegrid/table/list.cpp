#include "minegrid/table/table_format.hpp"

namespace minegrid {

// clang-format off
MINEGRID_LIST(TableFormat, all_table_formats,
              csv_table,
              tsv_table,
              jsonl_table,
              json_table)
// clang-format on

}  // namespace minegrid
