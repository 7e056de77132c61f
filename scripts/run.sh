#!/usr/bin/env bash
# Installs what is missing, builds minegrid and runs it with these arguments.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

require "${build_packages[@]}"
# A first build does without MPI and the tests' packages. Later ones keep whatever was configured.
options=()
[[ -f $root/build/build.ninja ]] || options=(-DMINEGRID_BUILD_TESTS=OFF -DMINEGRID_BUILD_MPI=OFF)
build release "${options[@]}" -- minegrid_program
exec "$root/build/minegrid" "$@"
