#!/bin/sh
# install.sh install|uninstall: puts this built checkout under $DESTDIR$PREFIX, or takes it away. See docs/guide/install.md.
# It replaces and removes only what its own list of files names.
set -eu
command="make ${1:-install}"
root=$(CDPATH='' cd -P -- "$(dirname -- "$0")/.." && pwd)
# shellcheck source=bin/common.sh
. "$root/bin/common.sh"

HOME_IN_PREFIX=lib/javaparty

# Not every shell expands the tilde in PREFIX=~/.local.
# shellcheck disable=SC2088
case ${PREFIX:-} in
    '') fail "PREFIX is empty: name a folder, as in PREFIX=\$HOME/.local" 2 ;;
    *:*) fail "Java cannot load classes from $PREFIX, since that has a colon in it" 2 ;;
    '~' | '~/'*) PREFIX=$HOME${PREFIX#?} ;;
    /*) ;;
    *) PREFIX=$PWD/$PREFIX ;;
esac
prefix=${DESTDIR:-}${PREFIX%/}
home=$prefix/$HOME_IN_PREFIX
list=$home/installed-files
umask 022

is_there() {
    [ -e "$1" ] || [ -L "$1" ]
}

# Also removes the folders of the copy that it leaves empty. A running JVM keeps the files that it has open.
remove_old_copy() {
    [ -f "$list" ] || return 0
    while IFS= read -r file; do
        rm -f -- "$prefix/$file"
    done <"$list"
    rm -rf -- "$home"/lib/*/archives-* "$home/lib/archives.log" "$list"
    find "$home/" -mindepth 1 -depth -type d -empty -exec rmdir -- {} \;
}

# The link is relative, so that the prefix can move, unless a link on the way makes ".." lead elsewhere.
link_command() {
    mkdir -p -- "$prefix/bin"
    # shellcheck disable=SC3013 # Every sh has -ef.
    if [ "$prefix/bin/.." -ef "$prefix/" ]; then from=..; else from=${PREFIX%/}; fi
    ln -s -- "$from/$HOME_IN_PREFIX/$1" "$prefix/$1"
}

# Builds all files in $work/tree, as they will be in the prefix, and lists them in $work/list.
stage() {
    staged=$work/tree/$HOME_IN_PREFIX
    mkdir -p -- "${staged%/*}"
    "$root/packaging/stage.sh" "$staged"
    mv -- "$staged/share" "$work/tree"
    # A package goes to other hosts, whose Open MPI is not this one.
    if [ -z "${DESTDIR:-}" ] && [ -f "$root/mpi/mpi.jar" ]; then
        cp -R -P -- "$root/mpi" "$staged"
        chmod -R a+rX "$staged/mpi"
    fi
    (cd "$work/tree" && find lib share ! -type d && cd "$staged" && find bin -type f ! -name '*.*') >"$work/list"
}

check_place() {
    while IFS= read -r file; do
        # lib/mpi-bindings.sh writes these.
        case $file in "$HOME_IN_PREFIX"/mpi/*) [ ! -f "$list" ] || continue ;; esac
        if is_there "$prefix/$file" && ! grep -q -s -F -x -e "$file" "$list"; then
            fail "$prefix/$file is there already, and make install did not put it there. Remove it, or choose another PREFIX."
        fi
    done <"$work/list"
    sed 's,/[^/]*$,,' "$work/list" | sort -u | while IFS= read -r folder; do
        folder=$prefix/$folder
        until is_there "$folder"; do folder=$(dirname -- "$folder"); done
        if [ ! -d "$folder" ] || [ ! -w "$folder" ]; then
            fail "$folder is no folder that you can write. Use sudo, or choose another place, as in PREFIX=\$HOME/.local."
        fi
    done
}

install() {
    work=$(mktemp -d)
    trap 'rm -rf -- "$work"' EXIT
    trap 'exit 1' HUP INT TERM
    stage
    check_place
    remove_old_copy
    # The list comes first, so that an install which breaks off can be repeated or undone.
    mkdir -p -- "$home"
    cp -- "$work/list" "$list"
    while IFS= read -r file; do
        case $file in
            bin/*) link_command "$file" ;;
            *) mkdir -p -- "$prefix/${file%/*}" && rm -f -- "$prefix/$file" && cp -P -- "$work/tree/$file" "$prefix/$file" ;;
        esac || fail "$prefix/$file could not be written"
    done <"$work/list"

    echo "Installed $(sed -n 's,^bin/,,p' "$list" | sort | paste -s -d ' ' -) in $prefix/bin"
    if [ -n "${DESTDIR:-}" ]; then
        echo "For a faster start, run ${PREFIX%/}/$HOME_IN_PREFIX/bin/archives.sh once the files are in their place."
    else
        "$home/bin/archives.sh" || echo "The commands work without those archives, but start more slowly."
        case :$PATH: in *":$prefix/bin:"*) ;; *) echo "That folder is not on your PATH." ;; esac
    fi
}

uninstall() {
    [ -f "$list" ] || fail "JavaParty is not installed in ${prefix:-/}"
    rm -f -- "$home/mpi/mpi.jar" "$home/mpi/origin" "$home"/mpi/libmpi_java.*
    remove_old_copy
    rmdir -- "$home" 2>/dev/null || echo "$home stays, since make install did not put all of its files there."
}

case ${1:-} in
    install | uninstall) "$1" ;;
    *) fail "usage: install.sh install|uninstall" 2 ;;
esac
