# Boring Terminal's integration for bash 3.2 and later. It sends OSC 133 marks and OSC 7.
#
# bash reads this file in place of the user's own, which it runs at its end.

__boringterminal_ran=1     # 0 from a prompt until a command starts
__boringterminal_prompted= # set after the first prompt
__boringterminal_entry=    # the newest history entry at the last prompt

# Marks go in the prompt, and not before it, so that a redrawn prompt keeps them.
# redraw=last says that readline redraws only the prompt's last line after a resize.
__boringterminal_a='\[\e]133;A;redraw=last\a\]'
__boringterminal_b='\[\e]133;B\a\]'
__boringterminal_more='\[\e]133;A;k=s\a\]'

# PS0 is shown as a command starts. The subscript is there to set a variable in this shell.
__boringterminal_ps0='${__boringterminal_none[__boringterminal_ran=1]-}$(__boringterminal_mark_command)'

# The user's PROMPT_COMMAND goes between head and tail. The head notes how the line ended;
# a case, unlike a command, leaves $?, $_ and PIPESTATUS for the code inside it. The hook
# reads and sets the DEBUG trap, which a function cannot.
__boringterminal_note='__boringterminal_did=__boringterminal_ran, __boringterminal_ran=1'
__boringterminal_head=$'case $((__boringterminal_status=$?,__boringterminal_note)) in *)\n'
__boringterminal_tail=$'\n;; esac; eval "$__boringterminal_hook"'
__boringterminal_hook='__boringterminal_prompt "$(builtin trap -p DEBUG)"; builtin eval "$__boringterminal_retrap"'

# Before bash 4.4 the DEBUG trap stands in for PS0, and PS1 arms it. It too runs no command
# in this shell, and it ignores completion and key bindings.
__boringterminal_arm='${__boringterminal_none[__boringterminal_ran=0]-}'
__boringterminal_debug='case $__boringterminal_ran${COMP_LINE-}${READLINE_LINE+set} in 0)
case $((__boringterminal_ran=1))$(__boringterminal_mark_command "$BASH_COMMAND") in esac;; esac'

# Before bash 5.1 PROMPT_COMMAND is one string, so reading a .bashrc again can remove the hook.
__boringterminal_guard='case ${PROMPT_COMMAND-} in *__boringterminal_*) ;; *) __boringterminal_repair "$_";; esac'

__boringterminal_since() {
	((BASH_VERSINFO[0] * 100 + BASH_VERSINFO[1] >= $1))
}

__boringterminal_has_ps0() {
	__boringterminal_since 404 && builtin shopt -q promptvars
}

# bash-preexec insists on being first and last in PROMPT_COMMAND, and offers hooks instead.
__boringterminal_has_preexec() {
	[[ -n ${bash_preexec_imported-}${__bp_imported-} ]]
}

__boringterminal_send() {
	builtin printf '\e]%s\a' "$1" >&2
}

__boringterminal_newest_entry() {
	HISTTIMEFORMAT= builtin history 1
}

# Sends C. The command line comes from the history unless it may have been left out of
# that, and then from the argument.
__boringterminal_mark_command() {
	local line
	line=$(__boringterminal_newest_entry)
	if [[ $line != "$__boringterminal_entry" ]] ||
		[[ -o history && -z ${HISTIGNORE-} && ${HISTCONTROL-} != *ignore[sb]* ]]; then
		line=${line#*[0-9][ *] }
	else
		line=${1-}
	fi
	line=${line:0:200}
	line=${line//\%/%25}
	line=${line//;/%3B}
	__boringterminal_send "133;C;cmdline_url=${line//[[:cntrl:] ]/%20}"
}

# Sends D and the folder. It takes the exit status, and 1 if a command was seen to start.
__boringterminal_mark_end() {
	local entry
	entry=$(__boringterminal_newest_entry)
	if [[ -z $__boringterminal_prompted ]]; then
		__boringterminal_prompted=yes
	elif (($2)); then
		__boringterminal_send "133;D;$1"
	elif [[ $entry != "$__boringterminal_entry" && ${entry#*[0-9][ *] } == \(* ]]; then
		__boringterminal_mark_command # a subshell does not run the DEBUG trap
		__boringterminal_send "133;D;$1"
	else
		__boringterminal_send '133;D' # an empty line, or Ctrl-C
	fi
	__boringterminal_entry=$entry
	[[ $PWD == *[[:cntrl:]]* ]] || __boringterminal_send "7;kitty-shell-cwd://$PWD"
}

__boringterminal_mark_prompts() {
	local first=${PS1-} more=${PS2-} zero=${PS0-}
	first=${first//"$__boringterminal_a"/}
	first=${first//"$__boringterminal_b"/}
	first=${first//"$__boringterminal_arm"/}
	if [[ $first == *']133;A'* ]]; then
		PS1=$first # the theme marks its own prompt
	else
		PS1=$__boringterminal_a$first$__boringterminal_b
		PS2=$__boringterminal_more${more//"$__boringterminal_more"/}
	fi
	builtin export -n PS0 PS1 PS2
	if __boringterminal_has_ps0; then
		PS0=${zero//"$__boringterminal_ps0"/}$__boringterminal_ps0
		__boringterminal_ran=0
	elif builtin shopt -q promptvars; then
		PS1=$PS1$__boringterminal_arm
	else
		__boringterminal_ran=0
	fi
}

# Puts the hook last in PROMPT_COMMAND, after the themes that rewrite PS1.
__boringterminal_place_hook() {
	if __boringterminal_has_preexec && [[ ${PROMPT_COMMAND[*]-} == *__boringterminal_* ]]; then
		return 0
	elif __boringterminal_since 501; then
		# Each element sees the command's own $?. Element 0 is left to PROMPT_COMMAND=...
		local ours=$__boringterminal_head$__boringterminal_tail each
		local -a list=()
		for each in ${PROMPT_COMMAND[@]+"${PROMPT_COMMAND[@]}"}; do
			[[ $each == "$ours" ]] || list+=("$each")
		done
		PROMPT_COMMAND=("${list[@]-}" "$ours")
	elif [[ ${PROMPT_COMMAND-} != "$__boringterminal_head"*"$__boringterminal_tail" ]]; then
		local theirs=${PROMPT_COMMAND-} nothing=$'\n:'
		theirs=${theirs/"$__boringterminal_head"/}
		theirs=${theirs/"$__boringterminal_tail"/$nothing}
		PROMPT_COMMAND=$__boringterminal_head$theirs$__boringterminal_tail
	fi
	builtin export -n PROMPT_COMMAND
}

# Takes the DEBUG trap as trap -p prints it, and says in __boringterminal_retrap how to
# change it. The user's trap must not take our hook for a command.
__boringterminal_wrap_trap() {
	__boringterminal_retrap=
	[[ $1 != *__boringterminal_* ]] || return 0
	builtin eval "builtin set -- $1"
	local body=${3-}
	__boringterminal_has_ps0 || body+=$'\n'$__boringterminal_debug
	__boringterminal_since 501 || body+=$'\n'$__boringterminal_guard
	if [[ -n $body ]]; then
		__boringterminal_trap=$'case $BASH_COMMAND in *__boringterminal_*) ;; *)\n'$body$'\n;; esac'
		__boringterminal_retrap='builtin trap -- "$__boringterminal_trap" DEBUG'
	fi
}

__boringterminal_prompt() {
	__boringterminal_mark_end "$__boringterminal_status" "$__boringterminal_did"
	__boringterminal_place_hook
	__boringterminal_wrap_trap "$1"
	__boringterminal_mark_prompts
}

__boringterminal_repair() {
	__boringterminal_place_hook
	__boringterminal_mark_end 0 0
	__boringterminal_mark_prompts
	__boringterminal_ran=1
}

# The two hooks for bash-preexec. Themes can rewrite PS1 after these, so A goes before it.
__boringterminal_precmd() {
	__boringterminal_mark_end "$?" "$__boringterminal_ran"
	__boringterminal_send '133;A;redraw=last'
	__boringterminal_ran=0
}

__boringterminal_preexec() {
	__boringterminal_ran=1
	__boringterminal_mark_command "$1"
}

# The rest runs the user's files as bash would have, and outside any function, where
# declare would make their variables local.
__boringterminal_start=$BORINGTERMINAL_BASH
builtin unset BORINGTERMINAL_BASH BORINGTERMINAL_BASH_SCRIPT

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

__boringterminal_profile=/etc/profile
if [[ $__boringterminal_start == apple ]]; then
	# This is no login shell, so it is given what one would have.
	logout() { builtin exit "$@"; }
	builtin trap '[[ ! -r ~/.bash_logout ]] || builtin source ~/.bash_logout' EXIT
	__boringterminal_managed=/private/var/db/ManagedConfigurationFiles/com.apple.bash/etc/profile
	[[ ! -e $__boringterminal_managed ]] || __boringterminal_profile=$__boringterminal_managed
fi

if [[ $__boringterminal_start == plain ]]; then
	[[ ! -r ~/.bashrc ]] || builtin source ~/.bashrc
else
	[[ ! -r $__boringterminal_profile ]] || builtin source "$__boringterminal_profile"
	if [[ -r ~/.bash_profile ]]; then
		builtin source ~/.bash_profile
	elif [[ -r ~/.bash_login ]]; then
		builtin source ~/.bash_login
	elif [[ -r ~/.profile ]]; then
		builtin source ~/.profile
	fi
fi

if __boringterminal_has_preexec; then
	precmd_functions+=(__boringterminal_precmd)
	preexec_functions+=(__boringterminal_preexec)
else
	__boringterminal_place_hook
	__boringterminal_wrap_trap "$(builtin trap -p DEBUG)"
	builtin eval "$__boringterminal_retrap"
fi
