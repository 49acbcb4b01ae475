# Says what kind of machine this is, and where the program is or would go. $marker is set.
kind="$(uname -s) $(uname -m)"
folder=${BORINGTERMINAL_DIR:-${XDG_DATA_HOME:-$HOME/.local/share}/boringterminal}/bin/$(uname -s)-$(uname -m)
case $folder in /*) ;; *) folder=$PWD/$folder ;; esac
program=
for each in "$folder/boringterminal" "$(command -v boringterminal)" "$HOME/.local/bin/boringterminal"; do
	if "$each" host build </dev/null >/dev/null 2>&1; then
		program=$each
		break
	fi
done
gzip=$(command -v gzip)
printf '\n%s probed %s %s %s %s\n' "$marker" "$kind" "${program:+installed}." "${gzip:+gzip}." "$folder"
