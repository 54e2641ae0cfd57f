# What jpc and javaparty share. They set $command, their name, and $root, the project's folder.
# shellcheck shell=sh disable=SC2154

fail() {
    printf '%s: %s\n' "$command" "$1" >&2
    exit "${2:-1}"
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

# Sets $class_path for the module that $1 names.
find_module() {
    target=$root/$1/target
    if [ ! -f "$target/$1.jar" ] || [ ! -d "$target/lib" ]; then
        fail "the project is not built: run make in $root"
    fi
    class_path="$target/$1.jar:$target/lib/*"
}

# Replaces the script with a JVM that runs briefly. Without a performance-data file, a killed one leaves nothing behind.
# The class-data archive is made by make, through JAVAPARTY_ARCHIVE. The JVM ignores one that no longer fits the jars.
run_java() {
    archive=$target/classes-$version.jsa
    if [ -n "${JAVAPARTY_ARCHIVE:-}" ]; then
        set -- "-XX:ArchiveClassesAtExit=$archive.new" "$@"
    elif [ -f "$archive" ]; then
        set -- "-XX:SharedArchiveFile=$archive" "$@"
    fi
    exec "$java" -XX:TieredStopAtLevel=1 -XX:-UsePerfData '-Xlog:cds*=off' "$@"
}
