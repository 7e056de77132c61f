#!/usr/bin/env bash
# Installs what is missing, builds the benchmarks, and runs measure.py with these arguments.
# It needs 7 GB under TMPDIR and 16 GB of memory, and an otherwise idle machine.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

require "${test_packages[@]}" "${bench_packages[@]}" time=/usr/bin/time
build release -DMINEGRID_BUILD_BENCHMARKS=ON -DMINEGRID_BUILD_MPI=ON -- tools/all bench/all
if [[ -n ${MINEGRID_CORPUS:-} ]]; then MINEGRID_CORPUS=$(realpath "$MINEGRID_CORPUS"); fi
python "$root/scripts/measure.py" "$@"
