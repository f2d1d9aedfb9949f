# shellcheck shell=bash
# Each trial works in an empty folder outside the checkout, on a sample whose path has spaces and accents.
set -Eeuo pipefail
trap 'echo "Failed: $BASH_COMMAND" >&2' ERR
checkout=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
export version
version=$(python3 -c "import runpy, sys; print(runpy.run_path(sys.argv[1])['__version__'])" "$checkout/fcastudio/version.py")
scratch=$(mktemp -d)
trap 'rm -rf --one-file-system "$scratch"' EXIT
cd "$scratch"
export LC_ALL=C.UTF-8 XDG_CACHE_HOME="$scratch/cache"

sample="Données d'été/les planètes.cxt"
mkdir "$(dirname "$sample")"
cp "$checkout/resources/samples/planets.cxt" "$sample"

fail() { echo "Failed: $*" >&2; exit 1; }

# The arguments are the command that starts FCA Studio.
try_program() {
  "$@" check
  "$@" draw "$sample" -o "$sample.svg"
  grep -q Neptune "$sample.svg" || fail "the figure lacks a planet"
  rm "$sample.svg"
}

expect_no_compiling() {
  local log
  log=$(mkdir -p elsewhere && cd elsewhere && NUMBA_DEBUG_CACHE=1 "$@" check)
  grep -q "data loaded" <<<"$log" || fail "no kernel came from the cache"
  ! grep "data saved" <<<"$log" || fail "the second start compiled these again"
}
