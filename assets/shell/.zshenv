# What zsh reads first when Boring Terminal starts it, because ZDOTDIR names this folder. ZDOTDIR is
# put back here, so zsh goes on to read the user's own files and no child shell finds this one.

[[ ${BORINGTERMINAL_MARKS-on} != on ]] || typeset -g __boringterminal_dir=$ZDOTDIR
unset BORINGTERMINAL_MARKS
if [[ -n ${BORINGTERMINAL_ZDOTDIR+set} ]]; then
	export ZDOTDIR=$BORINGTERMINAL_ZDOTDIR
	unset BORINGTERMINAL_ZDOTDIR
else
	unset ZDOTDIR
fi

# Splits a command line for nested.sh.
__boringterminal_expect_line() {
	builtin emulate -L zsh
	local word command=()
	for word in ${(z)1} ';'; do
		if [[ $word == (';'|'&&'|'||') ]]; then
			__boringterminal_expect "${(j: :)command}"
			command=()
		else
			command+=($word)
		fi
	done
}

if [[ -n ${__boringterminal_dir-} ]]; then
	builtin source "$__boringterminal_dir/nested.sh"
	builtin source "$__boringterminal_dir/integration.zsh"
fi

# The first command runs after the first prompt's hooks, where direnv and its like set the
# environment, and after whatever they schedule, such as the end of an instant prompt.
# The always block keeps a Ctrl-C from cancelling what is scheduled after it.
__boringterminal_schedule_run() {
	builtin sched +0 '__boringterminal_before_run; { "${__boringterminal_run[@]}" } always { TRY_BLOCK_INTERRUPT=0 }; __boringterminal_status=$?'
}

__boringterminal_before_run() {
	typeset -g __boringterminal_status= # it stays empty if the command is suspended
	builtin sched +0 __boringterminal_after_run
	builtin setopt monitor
	builtin set -- "${__boringterminal_run[@]}"
	(( ! ${+__boringterminal_state} )) || __boringterminal_preexec "${1:t}"
}

__boringterminal_after_run() {
	(( ! ${+__boringterminal_state} )) || __boringterminal_prompt "$__boringterminal_status"
}

# On a host the program is in a folder of its own, which a profile that sets PATH afresh has dropped.
if [[ -n ${BORINGTERMINAL_BIN-} ]] && builtin zmodload zsh/sched; then
	builtin sched +0 '[[ :$PATH: == *:"$BORINGTERMINAL_BIN":* ]] || PATH=$PATH:$BORINGTERMINAL_BIN'
fi

typeset -ga __boringterminal_run=()
while __boringterminal_word=BORINGTERMINAL_RUN_${#__boringterminal_run[@]} && (( ${(P)+__boringterminal_word} )); do
	__boringterminal_run+=("${(P)__boringterminal_word}")
	unset $__boringterminal_word
done
if (( ${#__boringterminal_run[@]} )) && builtin zmodload zsh/sched; then
	builtin sched +0 __boringterminal_schedule_run
fi

if [[ -r ${ZDOTDIR-$HOME}/.zshenv ]]; then
	builtin source "${ZDOTDIR-$HOME}/.zshenv"
fi
