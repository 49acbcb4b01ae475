# Reads $size bytes, and makes them the program in $folder if $unpack turns them into one that
# has the SHA-256 $hash and runs. After a failure sh must leave, or it would run the bytes that remain.
new=$folder/.new.$$
made=
fail() {
	printf '\n%s failed %s\n' "$marker" "$(printf %s "$1" | tr '\n' ' ')"
	exit 1
}
undo() {
	rm -f "$new"
	[ -z "$made" ] || (cd "$made/.." && rmdir -p "${made##*/}${folder#"$made"}") 2>/dev/null
}
each=$folder
while [ ! -e "$each" ]; do
	made=$each
	each=$(dirname "$each")
done
trap undo EXIT
trap 'exit 1' HUP PIPE TERM

said=$(umask 077 && mkdir -p "$folder" 2>&1) || fail "$said"
printf '\n%s ready\n' "$marker"
said=$({ head -c "$size" | $unpack >"$new"; } 2>&1) || fail "${said:-the copy was cut short}"
said=$({ sha256sum "$new" || shasum -a 256 "$new" || openssl dgst -sha256 "$new"; } 2>&1 </dev/null) ||
	fail 'it has no sha256sum with which to check the copy'
case $said in *"$hash"*) ;; *) fail 'the copy arrived damaged' ;; esac
said=$({ chmod 700 "$new" && "$new" host build; } 2>&1 </dev/null) || fail "the copy does not run there: $said"
program=$folder/boringterminal
said=$(mv -f "$new" "$program" 2>&1) || fail "$said"
trap - EXIT HUP PIPE TERM
printf '\n%s installed\n' "$marker"
