#!/bin/sh
# Stands in for ssh: login.sh [USER@]HOST COMMAND... Each host has its own name and shared memory, and as on Debian, that name
# resolves to 127.0.1.1 there. The host "frozen" never answers. Each login is noted in ~/logins.
set -eu
echo "$1" >>"$HOME/logins"
host=${1#*@}
shift
if [ "$host" = frozen ]; then
    exec sleep 600
elif [ ! -e "/run/netns/$host" ]; then
    echo "login.sh: cannot reach $host" >&2
    exit 255
fi
sed "s/.* $host\$/127.0.1.1 $host/" /etc/hosts >"/run/hosts.$$"
# shellcheck disable=SC2016 # The inner shell expands these.
exec ip netns exec "$host" unshare --uts --ipc sh -ec '
    hostname "$0"
    mount -t tmpfs tmpfs /dev/shm
    mount --bind "/run/hosts.$$" /etc/hosts
    cd
    exec env -i HOME="$HOME" PATH="$PATH" TMPDIR="$TMPDIR" sh -c "$1"' "$host" "$*"
