#!/usr/bin/env bash
# Installs what is missing, builds everything and runs the tests. Arguments go to ctest.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

require "${test_packages[@]}"
build release -DMINEGRID_BUILD_TESTS=ON -DMINEGRID_BUILD_MPI=ON \
  -DMINEGRID_BUILD_PYTHON=ON -DPython_EXECUTABLE="$(python_path)"
if [[ -n ${MINEGRID_CORPUS:-} ]]; then MINEGRID_CORPUS=$(realpath "$MINEGRID_CORPUS"); fi
cd "$root"
exec ctest --preset release --parallel "$(nproc)" "$@"
