#!/usr/bin/env bash
# Install from a built wheel, and from the git URL of the last commit, and try each.
# shellcheck source=packaging/trials/common.sh
source "$(dirname "$0")/common.sh"

python3 -m venv environment
pip() { environment/bin/pip --quiet --disable-pip-version-check "$@"; }
pip wheel --no-deps "$checkout"
sources=("fcastudio-$version-py3-none-any.whl")
[ ! -e "$checkout/.git" ] || sources+=("git+file://$checkout")
for source in "${sources[@]}"; do
  echo "From $source"
  pip install -c "$checkout/requirements.lock" "$source"
  try_program environment/bin/fcastudio
  pip uninstall --yes fcastudio
done
