#!/usr/bin/env bash
# Runs `minegrid bench` with these arguments, and leaves scaling.csv and scaling.png here.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

require "${plot_packages[@]}"
"$root/scripts/run.sh" bench "$@" --output scaling.csv
python "$root/scripts/plot.py" scaling.csv -o scaling.png
cat scaling.csv
echo "Wrote scaling.csv and scaling.png" >&2
