#!/usr/bin/env bash
# An installation still works, as a program and as a CMake package, after it has been moved.
# shellcheck source=tests/install/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

cmake --install "$build" --prefix "$scratch/first"
mv first "moved prefix"
prefix="$scratch/moved prefix"

(cd "$prefix/include" && find . -type f | sort) |
  diff - <(printf './minegrid/%s.hpp\n' error figures minegrid) ||
  fail "the installed headers are not the public ones"
if grep -E '#include <.*[./]' "$prefix"/include/minegrid/*; then
  fail "a public header includes more than the standard library"
fi
if grep -rF -e "$root/" -e "$build/" -e "$scratch/" --include='*.cmake' "$prefix"; then
  fail "the CMake package names a path of this build"
fi
for file in man/man1/minegrid.1 bash-completion/completions/minegrid zsh/vendor-completions/_minegrid; do
  [[ -s $prefix/share/$file ]] || fail "share/$file was not installed"
done

check_main_job "$prefix/bin/minegrid"
documented cmake 1 | check_consumer -Dminegrid_ROOT="$prefix" \
  -DCMAKE_CXX_FLAGS='-Wall -Wextra -Werror'
grep -q "^minegrid_DIR:PATH=$prefix/" consumer/build/CMakeCache.txt ||
  fail "the consumer found another installation"
