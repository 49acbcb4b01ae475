# What bash reads, when Boring Terminal starts it, in place of the user's own files. It runs those
# as bash would have, and outside any function, where declare would make their variables local.

__boringterminal_start=$BORINGTERMINAL_BASH # plain, posix or apple
__boringterminal_marks=${BORINGTERMINAL_MARKS-on}
__boringterminal_run=()
while __boringterminal_word=BORINGTERMINAL_RUN_${#__boringterminal_run[@]} && [[ -n ${!__boringterminal_word+set} ]]; do
	__boringterminal_run[${#__boringterminal_run[@]}]=${!__boringterminal_word}
	builtin unset "$__boringterminal_word"
done
builtin unset BORINGTERMINAL_BASH BORINGTERMINAL_BASH_SCRIPT BORINGTERMINAL_MARKS

if [[ -o posix && $__boringterminal_start == posix ]]; then
	# POSIX mode made a login shell read $ENV. Undo all that it changed.
	builtin set +o posix
	builtin shopt -u inherit_errexit 2>/dev/null
	[[ ${HISTFILE-} != ~/.sh_history ]] || HISTFILE=~/.bash_history
	[[ ${MAILCHECK-} != 600 ]] || MAILCHECK=60
	if [[ -n ${BORINGTERMINAL_ENV+set} ]]; then
		ENV=$BORINGTERMINAL_ENV
		builtin unset BORINGTERMINAL_ENV
	else
		builtin unset ENV
	fi
fi

# These are read before the user's aliases exist. The hooks are held back until the end.
if [[ $__boringterminal_marks == on ]]; then
	__boringterminal_dir=${BASH_SOURCE[0]%/*}
	__boringterminal_held=yes
	builtin source "$__boringterminal_dir/integration.bash"
	builtin source "$__boringterminal_dir/nested.sh"
fi

# Other terminals on Linux start no login shell, so people keep their settings in ~/.bashrc, and
# without its HISTFILESIZE bash cuts the history file. It is read unless a profile reads it, which
# a DEBUG trap notices whatever name the profile uses.
__boringterminal_bashrc=unread
__boringterminal_watch='[[ ! ${BASH_SOURCE[0]-} -ef ~/.bashrc ]] || __boringterminal_unwatch read "$(builtin trap -p DEBUG)" "$_"'

# Takes what is known of ~/.bashrc, and the DEBUG trap as trap -p prints it.
__boringterminal_unwatch() {
	[[ $__boringterminal_bashrc == watched ]] || return 0
	__boringterminal_bashrc=$1
	if [[ $1 == unread && ($2 != *__boringterminal_* || $- != *T*) ]] &&
		command grep -qs '^[^#]*\.bashrc' "$__boringterminal_profile" ~/.profile; then
		__boringterminal_bashrc=read # a profile got in the trap's way, so its text has to tell
	fi
	builtin set +T
	[[ $2 != "$__boringterminal_watching" ]] || builtin trap - DEBUG
}

__boringterminal_system_profile=/etc/profile
if [[ $__boringterminal_start == apple ]]; then
	# This is no login shell, so it is given what one would have.
	logout() { builtin exit "$@"; }
	builtin trap '[[ ! -r ~/.bash_logout ]] || builtin source ~/.bash_logout' EXIT
	__boringterminal_managed=/private/var/db/ManagedConfigurationFiles/com.apple.bash/etc/profile
	[[ ! -e $__boringterminal_managed ]] || __boringterminal_system_profile=$__boringterminal_managed
fi

if [[ $__boringterminal_start != plain ]]; then
	if [[ $OSTYPE == darwin* ]]; then
		__boringterminal_bashrc=unwanted
	elif [[ -r ~/.bashrc ]]; then
		__boringterminal_bashrc=watched
		builtin set -T # so that the trap runs in sourced files and functions
		builtin trap -- "$__boringterminal_watch" DEBUG
		__boringterminal_watching=$(builtin trap -p DEBUG)
	fi
	__boringterminal_profile=/dev/null
	[[ ! -r $__boringterminal_system_profile ]] || builtin source "$__boringterminal_system_profile"
	for __boringterminal_word in ~/.profile ~/.bash_login ~/.bash_profile; do
		[[ ! -r $__boringterminal_word ]] || __boringterminal_profile=$__boringterminal_word
	done
	builtin source "$__boringterminal_profile"
	__boringterminal_unwatch unread "$(builtin trap -p DEBUG)"
fi
[[ $__boringterminal_bashrc != unread || ! -r ~/.bashrc ]] || builtin source ~/.bashrc

# On a host the program is in a folder of its own, which a profile that sets PATH afresh has dropped.
[[ -z ${BORINGTERMINAL_BIN-} || :$PATH: == *:"$BORINGTERMINAL_BIN":* ]] || PATH=$PATH:$BORINGTERMINAL_BIN

__boringterminal_hooks=(${PROMPT_COMMAND[@]+"${PROMPT_COMMAND[@]}"})
if [[ $__boringterminal_marks == on ]]; then
	__boringterminal_held=
	__boringterminal_install
	if [[ ${PROMPT_COMMAND[*]-} == *__boringterminal_* ]] && ! __boringterminal_has_preexec; then
		__boringterminal_wrap_trap "$(builtin trap -p DEBUG)"
		builtin eval "$__boringterminal_retrap"
	fi
fi

# The first command runs after the prompt's hooks, where direnv and its like set the environment.
if ((${#__boringterminal_run[@]})); then
	for __boringterminal_word in ${__boringterminal_hooks[@]+"${__boringterminal_hooks[@]}"}; do
		builtin eval "$__boringterminal_word"
	done
	__boringterminal_ran=1 __boringterminal_prompted=0
	[[ $__boringterminal_marks != on ]] || __boringterminal_mark_start "${__boringterminal_run[0]##*/}"
	builtin set -m # job control is off while start-up files run
	"${__boringterminal_run[@]}"
	__boringterminal_status=$?
	[[ $__boringterminal_marks != on ]] || __boringterminal_send "133;D;$__boringterminal_status"
fi
