#!/bin/sh
# Fills the new folder $1 with all that a copy needs of this built checkout. Nothing in it names its own place.
set -eu
command=stage.sh
root=$(CDPATH='' cd -P -- "$(dirname -- "$0")/.." && pwd)
# shellcheck source=bin/common.sh
. "$root/bin/common.sh"
[ $# = 1 ] || fail "usage: stage.sh FOLDER" 2
out=$1

mkdir -- "$out" "$out/lib"
cp -R -- "$root/bin" "$root/docs" "$root/examples" "$root/README.md" "$root/packaging/share" "$root/packaging/third-party" "$out"
# What building an example has left.
find "$out/examples" '(' -name target -o -name build -o -name .gradle -o -name '*.class' ')' -prune -exec rm -rf -- {} +

# Each command names its module.
sed -n 's/^find_module //p' "$root"/bin/* | while IFS= read -r folder; do
    find_module "$folder"
    mkdir -p -- "$out/lib/$module/lib"
    cp -- "$target/$module.jar" "$out/lib/$module"
    cp -- "$target"/lib/*.jar "$out/lib/$module/lib"
done
cp -- "$root/karmi-agent/target/karmi-agent.jar" "$out/lib"

# The bindings belong to the host's Open MPI, so a copy gets the script that finds them.
if [ -f "$root/mpi/mpi.jar" ]; then
    cp -- "$root/karmi-transport-mpi/target/karmi-transport-mpi.jar" "$out/lib"
    cp -- "$root/karmi-transport-mpi/bindings.sh" "$out/lib/mpi-bindings.sh"
fi

# Bash and fish look for a file with the command's name.
for script in "$out"/bin/*; do
    case ${script##*/} in *.* | javaparty) continue ;; esac
    cp -- "$out/share/bash-completion/completions/javaparty" "$out/share/bash-completion/completions/${script##*/}"
    cp -- "$out/share/fish/vendor_completions.d/javaparty.fish" "$out/share/fish/vendor_completions.d/${script##*/}.fish"
done
chmod -R u+w,go-w,a+rX "$out"
