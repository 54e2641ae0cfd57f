# What the commands share. They set $command, their name, and $root: a checkout, or a copy that was installed or unpacked.
# shellcheck shell=sh disable=SC2154

fail() {
    printf '%s: %s\n' "$command" "$1" >&2
    exit "${2:-1}"
}

# Not for users: a shell asks this way what can come next on the command line.
if [ "${1:-}" = --complete ]; then
    shift
    exec sh "$root/bin/complete.sh" "$root/bin/$command" "$@"
fi

is_checkout() {
    [ ! -d "$root/lib/jp-launcher" ]
}

# Sets $java, and $java_home to the folder that it really is in.
find_java() {
    if [ -n "${JAVA_HOME:-}" ]; then
        java=$JAVA_HOME/bin/java
        [ -x "$java" ] || fail "JAVA_HOME is $JAVA_HOME, which has no bin/java"
    else
        java=$(command -v java) || fail "Java is missing: install JDK 17 or newer, or set JAVA_HOME"
    fi
    java_home=$(readlink -f -- "$java" 2>/dev/null) || java_home=$java
    java_home=${java_home%/*}/..
}

# Reads the JDK's release file where there is one, since asking java takes as long as starting a JVM.
check_java_version() {
    version=
    if [ -r "$java_home/release" ]; then
        while IFS='="' read -r key _ value _; do
            if [ "$key" = JAVA_VERSION ]; then version=$value; fi
        done <"$java_home/release"
    fi
    [ -n "$version" ] || version=$("$java" -version 2>&1 | sed -n 's/.* version "\([^"]*\)".*/\1/p')
    case ${version%%[!0-9]*} in
        [0-9] | 1[0-6]) fail "$java is Java $version: install JDK 17 or newer, or set JAVA_HOME" ;;
    esac
}

# Sets $target, the folder of its jar, and $class_path for the module whose folder in a checkout is $1.
find_module() {
    case $root in *:*) fail "Java cannot load classes from $root, since that has a colon in it" ;; esac
    module=${1##*/}
    if is_checkout; then target=$root/$1/target; else target=$root/lib/$module; fi
    if [ ! -f "$target/$module.jar" ] || [ ! -d "$target/lib" ]; then
        is_checkout || fail "$target is incomplete: install JavaParty again"
        fail "the project is not built: run make in $root"
    fi
    class_path="$target/$module.jar:$target/lib/*"
}

# Sets $archives to the folder of the module's class-data archives, and tells whether they fit this JDK and these jars.
# A JVM ignores one that does not fit, but then also goes without the JDK's own, and starts slower than ever.
find_archives() {
    archives=$target/archives-$version
    made_for=
    { IFS= read -r made_for <"$archives/made-for"; } 2>/dev/null
    [ "$made_for" = "$java_home $target" ] || return
    for file in "$target"/*.jar "$target"/lib/*.jar "$target/lib" "$java_home/bin" "$java_home/lib"; do
        # shellcheck disable=SC3013 # Every sh has -nt.
        [ ! "$file" -nt "$archives/made-for" ] || return
    done
}

# Replaces the script with a JVM that runs briefly. Without a performance-data file, a killed one leaves nothing behind.
# Takes the user's JVM options as one text, and then the JVM's arguments.
run_java() {
    users_options="$1 ${JAVA_TOOL_OPTIONS:-} ${JDK_JAVA_OPTIONS:-} ${_JAVA_OPTIONS:-}"
    shift
    if [ -n "${JAVAPARTY_CLASS_LIST:-}" ]; then
        set -- "-XX:DumpLoadedClassList=$JAVAPARTY_CLASS_LIST" "$@"
    elif find_archives; then
        set -- "-Djp.archives=$archives" "$@"
        # The same words as in jp.launcher.internal.process.ClassArchive.
        case $users_options in
            *-Xshare* | *Shared[AS]* | *ArchiveClasses* | *DynamicDump* | *-XX:AOT* | *-XX:Flags* | *OptionsFile* | *@*) ;;
            *FlightRecord* | *-javaagent* | *-agentlib* | *-agentpath*) ;;
            *) set -- "-XX:SharedArchiveFile=$archives/command.jsa" '-Xlog:cds*=off' "$@" ;;
        esac
    fi
    exec "$java" -XX:TieredStopAtLevel=1 -XX:-UsePerfData "$@"
}
