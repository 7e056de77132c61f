#!/usr/bin/env bash
# An installation still works, as a program and as a CMake package, after it has been moved.
# shellcheck source=tests/install/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

cmake --install "$build" --prefix "$scratch/first"
mv first "moved prefix"
prefix="$scratch/moved prefix"

(cd "$prefix/include" && find . -type f | sort) |
  diff - <(printf './minegrid/%s.hpp\n' board error figures jobs minegrid table) ||
  fail "the installed headers are not the public ones"
if grep -E '#include <.*[./]' "$prefix"/include/minegrid/*; then
  fail "a public header includes more than the standard library"
fi
if grep -rF -e "$root/" -e "$build/" -e "$scratch/" --include='*.cmake' --include='*.pc' "$prefix"; then
  fail "a package file names a path of this build"
fi
for file in man/man1/minegrid.1 bash-completion/completions/minegrid zsh/vendor-completions/_minegrid; do
  [[ -s $prefix/share/$file ]] || fail "share/$file was not installed"
done

check_main_job "$prefix/bin/minegrid"
documented cmake 1 | check_consumer -Dminegrid_ROOT="$prefix" \
  -DCMAKE_CXX_FLAGS='-Wall -Wextra -Werror'
grep -q "^minegrid_DIR:PATH=$prefix/" consumer/build/CMakeCache.txt ||
  fail "the consumer found another installation"

# pkg-config escapes the space in the path, and read takes that off again.
documented cpp 2 >jobs.cpp
PKG_CONFIG_PATH=$(dirname "$(find "$prefix" -name minegrid.pc)")${PKG_CONFIG_PATH:+:$PKG_CONFIG_PATH}
# shellcheck disable=SC2162
read -a flags < <(PKG_CONFIG_PATH=$PKG_CONFIG_PATH pkg-config --cflags --libs minegrid)
"${CXX:-c++}" -std=c++20 -Wall -Wextra -Werror jobs.cpp "${flags[@]}" -o jobs
./jobs "$root/data/examples" | diff <(documented text 2) - ||
  fail "the second example prints something else than is documented"
