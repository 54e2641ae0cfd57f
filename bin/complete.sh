# Tells a shell what can come next. It takes a command's path, and the words after it up to the one being typed.
# It prints one candidate a line. ":files", ":folders" and ":*.EXTENSION" stand for the shell's own completion of those.
# All that it knows of the options is from --help, so it cannot fall behind them.
# shellcheck shell=sh
program=$1
shift

helps() {
    "$program" --help
    case $program in
        */jpc) "${JAVA_HOME:+$JAVA_HOME/bin/}javac" --help ;;
        */javaparty-bench) "${program%-bench}" --help | grep -v -e ' -cp,' -e ' -jar ' -e ' -m,' ;;
    esac
}

# Prints "OPTION LABEL" for each name in a line such as "  -cp, -classpath PATH   The class path". A flag has no label.
options=$(helps 2>/dev/null | awk '/^(  |      )-[-a-zA-Z]/ {
    sub(/^ +/, "")
    sub(/  .*/, "")
    names = ""
    label = ""
    for (i = 1; i <= NF && $i ~ /^-/; i++) {
        if (match($i, /^--[-a-z]+=/)) {
            label = substr($i, RLENGTH + 1)
            $i = substr($i, 1, RLENGTH - 1)
        }
        names = names " " $i
        if ($i !~ /,$/ && $(i + 1) !~ /^([A-Z][a-z]+\.?)?$/ && $(i + 1) !~ /^-/) {
            label = $(++i)
            if (label !~ /,$/) break
        }
    }
    gsub(/,/, "", names)
    count = split(names, name, " ")
    for (i = 1; i <= count; i++) {
        # The others only show a form, as -Dname=value does.
        if (name[i] ~ /^[-a-zA-Z0-9]+$/ && name[i] !~ /^-J/ && !seen[name[i]]++) print name[i], label
    }
}')

label_of() {
    printf '%s\n' "$options" | awk -v option="$1" '$1 == option { print $2 }'
}

# Reads candidates, and prints those that begin with the word being typed.
matching() {
    while IFS= read -r candidate; do
        case $candidate in "$1"*) printf '%s\n' "$candidate" ;; esac
    done
}

complete_value() {
    case $1 in
        DIR | '<directory>'*) echo :folders ;;
        *.jar | *.html) echo ":*.${1##*.}" ;;
        FILE* | PATH | '<path>'*) echo :files ;;
        [a-z]*'|'*) printf '%s\n' "$1" | tr '|' '\n' | matching "$2" ;;
    esac
}

# The top-level classes with a main method in the class path's folders. The depth keeps a home directory quick.
main_classes() {
    printf '%s\n' "$1" | tr : '\n' | while IFS= read -r folder; do
        (CDPATH='' cd -- "${folder:-.}" &&
            find . -maxdepth "$2" -name '*.class' ! -name '*$*' -exec env LC_ALL=C grep -l "$(printf '\004main')" {} +) 2>/dev/null
    done | sed 's,^\./,,; s,\.class$,,; s,/,.,g'
}

class_path=${CLASSPATH:-.}
depth=1
while [ $# -gt 1 ]; do
    label=$(label_of "$1")
    if [ -n "$label" ] && [ $# = 2 ]; then
        complete_value "$label" "$2"
        exit
    fi
    case ${program##*/}:$1 in
        # What follows is the program's.
        javaparty:-jar | javaparty:-m | javaparty:--module | javaparty:[!-]*) echo :files && exit ;;
        *:-cp | *:-classpath | *:--class-path) class_path=$2 depth=12 ;;
    esac
    [ -z "$label" ] || shift
    shift
done

case ${program##*/}:${1:-} in
    jpc: | jpc:[!-]*) echo ':*.java' ;;
    javaparty: | javaparty:[!-]*) echo ':*.java' && main_classes "$class_path" "$depth" | matching "${1:-}" ;;
    *) printf '%s\n' "$options" | cut -d ' ' -f 1 | matching "${1:-}" ;;
esac
