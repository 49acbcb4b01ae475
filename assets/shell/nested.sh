# Gives the integration to a bash, zsh or fish that is typed at an integrated prompt.
#
# Just before such a command runs, a function takes its name, and that function's first act is to
# remove itself. So nothing is exported, and `which zsh` tells the truth. bash and zsh both read
# this file; fish has sh run __boringterminal_launch.

__boringterminal_expected=

# Takes a simple command that is about to run, as it was typed.
__boringterminal_expect() {
	[ "${#1}" -le 1000 ] || return 0 # the patterns below are slow on a long paste
	local _bt_line="$1"
	while :; do
		case ${_bt_line%%[= ]*}:$_bt_line in
		*\ -[il] | *\ -il | *\ -li | *\ --login | *\ --interactive) _bt_line=${_bt_line% *} ;;
		"${_bt_line%%=*}":*=*\ *) _bt_line=${_bt_line#* } ;; # an assignment
		*) break ;;
		esac
	done
	case $_bt_line in
	*[\<\>]*) return 0 ;; # a function would undo the redirections of exec
	exec\ *) __boringterminal_stand_in exec exec ;;
	'$SHELL' | '"$SHELL"' | '${SHELL}' | '"${SHELL}"') __boringterminal_expect "${SHELL-}" ;;
	*[!A-Za-z0-9_./+@-]*) ;;
	bash | zsh | fish | */bash | */zsh | */fish) __boringterminal_stand_in "$_bt_line" "command $_bt_line" ;;
	esac
	return 0
}

# Defines the function $1, unless the user has. $2 is the first words for __boringterminal_launch.
__boringterminal_stand_in() {
	builtin typeset -f "$1" >/dev/null 2>&1 && return 0
	builtin eval "function $1 { __boringterminal_forget; __boringterminal_launch $2 \"\$@\"; }" 2>/dev/null || return 0
	__boringterminal_expected="$__boringterminal_expected $1"
}

__boringterminal_forget() {
	[ -z "$__boringterminal_expected" ] || builtin eval "builtin unset -f $__boringterminal_expected"
	__boringterminal_expected=
}

# Says whether these words start a known shell, interactively and with its usual files.
__boringterminal_is_shell() {
	[ -t 0 ] && [ -t 2 ] && [ -r "$__boringterminal_dir/nested.sh" ] && command -v -- "$1" >/dev/null || return 1
	case ${1##*/} in bash | zsh | fish) ;; *) return 1 ;; esac
	while shift && [ $# -gt 0 ]; do
		case $1 in -[il] | -il | -li | --login | --interactive) ;; *) return 1 ;; esac
	done
}

# Takes "command" or "exec", and then a program and its arguments. It does for a shell what
# internal/shell/integrate.go does for a session's first.
__boringterminal_launch() {
	if [ $# = 3 ] && [ "$1 $2" = 'exec -l' ] && __boringterminal_is_shell "$3"; then
		set -- exec "$3" -l
	fi
	local _bt_how="$1" _bt_old
	shift
	if [ $# = 0 ] || ! __boringterminal_is_shell "$@"; then
		"$_bt_how" "$@"
		return
	fi
	local _bt_script="$__boringterminal_dir/startup.bash"
	case ${1##*/}:${2-}${3-}:${OSTYPE-}:$(command -v -- "$1") in
	zsh:*)
		_bt_old=$(command printenv ZDOTDIR) && set -- "BORINGTERMINAL_ZDOTDIR=$_bt_old" "$@"
		set -- "ZDOTDIR=$__boringterminal_dir" "$@"
		;;
	fish:*)
		set -- "BORINGTERMINAL_FISH_SCRIPT=$__boringterminal_dir/startup.fish" "$@" --init-command 'source $BORINGTERMINAL_FISH_SCRIPT'
		;;
	bash:*l*:darwin*:/bin/bash)
		set -- BORINGTERMINAL_BASH=apple "$1" --rcfile "$_bt_script"
		;;
	bash:*l*:*:*)
		set -- BORINGTERMINAL_BASH=posix "BORINGTERMINAL_BASH_SCRIPT=$_bt_script" 'ENV=$BORINGTERMINAL_BASH_SCRIPT' "$1" --posix -l
		_bt_old=$(command printenv ENV) && set -- "BORINGTERMINAL_ENV=$_bt_old" "$@"
		;;
	*)
		set -- BORINGTERMINAL_BASH=plain "$1" --rcfile "$_bt_script"
		;;
	esac
	"$_bt_how" env "$@"
}
