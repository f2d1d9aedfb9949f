#!/usr/bin/env bash
# Install the .deb of dist/ in a minimal Debian without Python, try it as a plain user, and remove it.
# Needs root and debootstrap.
# shellcheck source=packaging/trials/common.sh
source "$(dirname "$0")/common.sh"

debootstrap --variant=minbase bookworm root >/dev/null
inside() { unshare --mount --root="$scratch/root" --mount-proc "$@"; }
as_user() { inside setpriv --reuid=analyst --regid=analyst --clear-groups env -u XDG_CACHE_HOME -C /home/analyst HOME=/home/analyst "$@"; }
mount --bind root root
trap 'umount "$scratch/root"; rm -rf --one-file-system "$scratch"' EXIT

cp "$checkout/dist/fcastudio_${version}_$(dpkg --print-architecture).deb" root/tmp/fcastudio.deb
inside env DEBIAN_FRONTEND=noninteractive apt-get -o Dpkg::Use-Pty=0 install -y -qq --no-install-recommends /tmp/fcastudio.deb >/dev/null
[ ! -e root/usr/bin/python3 ] || fail "the package pulled in Python"
inside useradd --create-home analyst
as_user tee planets.cxt <"$sample" >/dev/null

as_user fcastudio check
expect_no_compiling as_user fcastudio
as_user fcastudio draw planets.cxt -o planets.pdf

users_files() { find root/home -type f -exec sha256sum {} + | sort; }
before=$(users_files)
inside apt-get -o Dpkg::Use-Pty=0 purge -y -qq fcastudio >/dev/null
[ ! -e root/opt/fcastudio ] || fail "the program is still there"
[ "$before" = "$(users_files)" ] || fail "the user's files changed"
echo "Installed, used and removed."
