#!/bin/sh
# Makes the class-data archives that shorten the start of jpc, of the launcher and of the nodes. The build and make install
# run this, and so can the owner of a copy that was unpacked or moved. Everything works without them, so a failure only
# leaves its log, and in a checkout fails no build.
command=archives.sh
root=$(CDPATH='' cd -P -- "$(dirname -- "$0")/.." && pwd) || exit 1
# shellcheck source=bin/common.sh
. "$root/bin/common.sh"
find_java
check_java_version

all_fit() {
    find_module jp-compiler && find_archives && find_module jp-launcher && find_archives
}

if all_fit; then exit 0; fi

if is_checkout; then log=$root/target/archives.log; else log=$root/lib/archives.log; fi
mkdir -p "${log%/*}"
{ command exec 3>>"$log"; } 2>/dev/null || fail "$log cannot be written"
# Where many hosts run this on a shared folder, one does the work.
if flock 3 2>/dev/null && all_fit; then exit 0; fi

work=$(mktemp -d) || exit 1
trap 'rm -rf -- "$work"' EXIT
trap 'exit 1' HUP INT TERM
: >"$log"
exec 4>&2 >>"$log" 2>&1
# All users of an installed copy read the archives.
umask 022
# What these or a scheduler say is meant for the user's jobs.
unset JAVA_TOOL_OPTIONS JDK_JAVA_OPTIONS _JAVA_OPTIONS SLURM_STEP_NUM_TASKS OMPI_COMM_WORLD_RANK MPI_LOCALNRANKS \
    FLUX_TASK_RANK PALS_RANKID PMIX_RANK PMI_RANK PMI_ID

# Makes the archive $1 for the class path $2, of the classes that the lists after them name.
dump() {
    archive=$archives/$1.jsa
    path=$2
    shift 2
    # Numbers hold within one list only, and a class with a source belongs to another loader.
    awk '!/ source: / { sub(/ id: [0-9]+$/, ""); if (!seen[$0]++) print }' "$@" >"$archive.list" &&
        "$java" -Xshare:dump "-XX:SharedClassListFile=$archive.list" "-XX:SharedArchiveFile=$archive" -Xmx256m -cp "$path"
}

# The old files go and are not overwritten, since a running JVM may have them mapped.
begin() {
    find_module "$1"
    archives=$target/archives-$version
    rm -rf "$archives"
    mkdir "$archives"
}

# Until this, no command uses the folder.
finish() {
    printf '%s\n' "$java_home $target" >"$archives/made-for"
}

# A job that hangs must not hang the build.
patiently() {
    if command -v timeout >/dev/null; then timeout -s KILL 120 "$@"; else "$@"; fi
}

train() {
    nodes=$1
    shift
    patiently env "JAVAPARTY_CLASS_LIST=$work/launcher-$nodes-$1.list" "$root/bin/javaparty" -np "$nodes" --transport "$@" \
        "-J-XX:DumpLoadedClassList=$work/node-%p.list" -cp "$work" Training </dev/null
}

begin jp-compiler
if JAVAPARTY_CLASS_LIST=$work/jpc.list "$root/bin/jpc" -d "$work" "$root/bin/Training.java"; then
    { dump command "$class_path" "$work/jpc.list" && finish; } &
fi

begin jp-launcher
# Only the single node goes without the agent, as most programs do, so only its launcher looks for an archive.
train 1 auto && train 2 auto && train 2 tcp --tls &&
    dump command "$class_path" "$work"/launcher-*.list &&
    dump node "$("$root/bin/javaparty" --print-classpath)" "$java_home/lib/classlist" "$work"/node-*.list &&
    finish
wait
is_checkout || all_fit || fail "the class-data archives could not be made; $log says why" 2>&4
