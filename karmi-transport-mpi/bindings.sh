#!/bin/sh
# Puts Open MPI's Java bindings into the folder $1: mpi.jar, and a link to its native library. See docs/reference/mpi.md.
set -eu

fail() {
    printf 'make mpi: %s\n' "$1" >&2
    exit 1
}

[ $# = 1 ] || fail "usage: bindings.sh FOLDER"
out=$1
case $(uname) in
    Darwin) suffix=dylib ;;
    *) suffix=so ;;
esac

absolute() {
    printf '%s/%s\n' "$(CDPATH='' cd -P -- "$(dirname -- "$1")" && pwd)" "${1##*/}"
}

# Prints the folders in which the Open MPI on the PATH may keep its libraries, one a line.
library_folders() {
    [ -z "${MPI_JAR:-}" ] || dirname -- "$MPI_JAR"
    if command -v ompi_info >/dev/null; then
        ompi_info --parsable --path libdir 2>/dev/null | sed -n 's/^path:libdir://p'
        ldd "$(command -v ompi_info)" 2>/dev/null | sed -n 's|.*libmpi\.[^ ]* => \(/.*\)/[^/]* (0x.*|\1|p'
    fi
    for name in mpirun mpijavac ompi_info; do
        tool=$(command -v "$name") || continue
        tool=$(readlink -f -- "$tool" 2>/dev/null) || tool=$(command -v "$name")
        printf '%s\n' "${tool%/*}/../lib" "${tool%/*}/../lib64"
    done
}

# Prints the first file in those folders that the pattern $1 matches.
find_file() {
    printf '%s\n' "$folders" | while IFS= read -r folder; do
        for file in "$folder"/$1; do
            if [ -n "$folder" ] && [ -f "$file" ]; then
                absolute "$file"
                exit
            fi
        done
    done
}

# Writes the machine's package lists, turned into lists of sources, and a configuration that uses nothing else.
write_apt_configuration() {
    list='' parts=''
    eval "$(apt-config shell list Dir::Etc::SourceList/f parts Dir::Etc::SourceParts/d)"
    mkdir -p "$work/parts" "$work/lists/partial" "$work/cache"
    count=0
    for file in "$list" "$parts"/*.list "$parts"/*.sources; do
        [ -r "$file" ] || continue
        count=$((count + 1))
        case $file in
            *.sources) sed 's/^[Tt]ypes:.*/Types: deb-src/' "$file" >"$work/parts/$count.sources" ;;
            *) sed -n 's/^[[:space:]]*deb[[:space:]]/deb-src /p' "$file" >"$work/parts/$count.list" ;;
        esac
    done
    [ "$count" != 0 ] || fail "apt has no package lists in $list or $parts"
    cat >"$work/apt.conf" <<EOF
Dir::Etc::SourceList "/dev/null";
Dir::Etc::SourceParts "$work/parts";
Dir::State::Lists "$work/lists";
Dir::Cache "$work/cache";
#clear APT::Update::Pre-Invoke;
#clear APT::Update::Post-Invoke;
#clear APT::Update::Post-Invoke-Success;
EOF
}

private_apt() {
    (cd "$work" && apt-get -q -c "$work/apt.conf" "$@") >>"$work/log" 2>&1
}

fail_with_log() {
    tail -n 15 "$work/log" >&2
    fail "$1"
}

# Builds $work/mpi.jar from the source package $1, of version $2 or another with the same upstream version.
build_jar() {
    for name in javac jar; do
        command -v "$jdk$name" >/dev/null || fail "$jdk$name is missing: install JDK 17 or newer, or set JAVA_HOME"
    done
    echo "Building mpi.jar from the source package $1 $2"
    write_apt_configuration
    # A list that offers no sources is an error to apt, and no harm here.
    private_apt update || true
    private_apt source --download-only --only-source "$1=$2" || private_apt source --download-only --only-source "$1" ||
        fail_with_log "apt could not download the source package $1; build mpi.jar elsewhere and set MPI_JAR"
    upstream=${2#*:}
    upstream=${upstream%-*}
    set -- "$work/$1_$upstream".orig.tar.*z*
    [ -f "$1" ] || fail "apt no longer offers the sources of Open MPI $upstream; upgrade openmpi-bin, or set MPI_JAR"
    mkdir "$work/source" "$work/classes"
    tar -x -f "$1" -C "$work/source" --strip-components=1 --wildcards '*/ompi/mpi/java/java/*.java' >>"$work/log" 2>&1 ||
        fail_with_log "could not unpack the Java sources from ${1##*/}"
    "${jdk}javac" --release 17 -encoding UTF-8 -nowarn -d "$work/classes" \
        "$work"/source/ompi/mpi/java/java/*.java >>"$work/log" 2>&1 ||
        fail_with_log "could not compile Open MPI's Java sources"
    "${jdk}jar" -c -f "$work/mpi.jar" -C "$work/classes" mpi
}

jdk=${JAVA_HOME:+$JAVA_HOME/bin/}
[ -z "${MPI_JAR:-}" ] || [ -f "$MPI_JAR" ] || fail "MPI_JAR is $MPI_JAR, which is not a file"
folders=$(library_folders)
[ -n "$folders" ] || fail "Open MPI is missing: put its mpirun on the PATH (on Debian, install openmpi-bin)"
library=$(find_file "libmpi_java*.$suffix*")
[ -n "$library" ] || fail "libmpi_java.$suffix is missing: the bindings need an Open MPI that was configured with \
--enable-mpi-java. Looked in $(printf '%s\n' "$folders" | sort -u | paste -s -d ' ' -)"

work=$(mktemp -d)
trap 'rm -rf -- "$work"' EXIT
trap 'exit 1' HUP INT TERM

jar=${MPI_JAR:-$(find_file mpi.jar)}
if [ -n "$jar" ]; then
    origin=$(absolute "$jar")
    grep -q mpi/Prequest.class "$origin" || fail "$jar does not hold Open MPI's Java bindings"
    cp -- "$origin" "$work/mpi.jar"
else
    # With a merged /usr, dpkg may know the library under either name.
    package=$(dpkg-query -S "*${library#/usr}" 2>/dev/null | sed -n '1s/: .*//p')
    [ -n "$package" ] || fail "there is no mpi.jar beside $library, which is from no Debian package; set MPI_JAR"
    origin=$(dpkg-query -W -f '${source:Package} ${source:Version}' "$package")
    if [ ! -f "$out/mpi.jar" ] || [ "$(cat "$out/origin" 2>/dev/null)" != "$origin" ]; then
        build_jar "${origin% *}" "${origin#* }"
    fi
fi

# The jar comes last and whole, since the build takes it as the sign that all is there.
mkdir -p -- "$out"
[ "$library" = "$(absolute "$out/libmpi_java.$suffix")" ] || ln -sf -- "$library" "$out/libmpi_java.$suffix"
if [ -f "$work/mpi.jar" ] && ! cmp -s "$work/mpi.jar" "$out/mpi.jar"; then
    cp -- "$work/mpi.jar" "$out/mpi.jar.new"
    mv -f -- "$out/mpi.jar.new" "$out/mpi.jar"
fi
printf '%s\n' "$origin" >"$out/origin"
echo "$out/mpi.jar is from $origin, and uses $library"
