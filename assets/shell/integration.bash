# Boring Terminal's integration for bash 3.2 and later. It sends OSC 133 marks and OSC 7.
#
# bash reads this file in place of the user's own, which it runs at its end.

# Marks go in the prompt, and not before it, so that a redrawn prompt keeps them.
# redraw=last says that readline redraws only the prompt's last line after a resize.
__boringterminal_a='\[\e]133;A;redraw=last\a\]'
__boringterminal_b='\[\e]133;B\a\]'
__boringterminal_more='\[\e]133;A;k=s\a\]'

# PS0 is shown as a command starts. The subscript is there to set a variable in this shell.
__boringterminal_ps0='${__boringterminal_none[__boringterminal_ran=1]-}$(__boringterminal_mark_command)'
__boringterminal_ran=1 # 0 from a prompt until a command starts
__boringterminal_prompted=
__boringterminal_entry= # the newest history entry at the last prompt

# What runs after the user's PROMPT_COMMAND. The DEBUG trap cannot be read or set from
# inside a function.
__boringterminal_hook='__boringterminal_prompt "$(builtin trap -p DEBUG)"; builtin eval "$__boringterminal_retrap"'

# A case, unlike a command, leaves $?, $_ and PIPESTATUS for the user's code inside it.
__boringterminal_head=$'case $((__boringterminal_status=$?)) in *)\n'
__boringterminal_tail=$'\n;; esac; '$__boringterminal_hook
__boringterminal_trap_head=$'case $BASH_COMMAND in *__boringterminal_*) ;; *)\n'

__boringterminal_since() {
	((BASH_VERSINFO[0] * 100 + BASH_VERSINFO[1] >= $1))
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

# Stands in for PS0, which came with bash 4.4. Completion and key bindings run the trap too.
__boringterminal_debug() {
	if ((!__boringterminal_ran)) && [[ -z ${COMP_LINE-}${READLINE_LINE+set} ]]; then
		__boringterminal_ran=1
		__boringterminal_mark_command "$BASH_COMMAND"
	fi
}

__boringterminal_has_ps0() {
	__boringterminal_since 404 && builtin shopt -q promptvars
}

# Takes the DEBUG trap as trap -p prints it, and says in __boringterminal_retrap how to
# change it. The user's trap must not take our hook for a command.
__boringterminal_wrap_trap() {
	__boringterminal_retrap=
	[[ $1 != *__boringterminal_* ]] || return 0
	builtin eval "builtin set -- $1"
	local theirs=${3-} ours=
	__boringterminal_has_ps0 || ours='__boringterminal_debug "$_"'
	if [[ -n $theirs$ours ]]; then
		__boringterminal_trap=$__boringterminal_trap_head$theirs$'\n'$ours$'\n;; esac'
		__boringterminal_retrap='builtin trap -- "$__boringterminal_trap" DEBUG'
	fi
}

# Puts the hook last in PROMPT_COMMAND, after the themes that rewrite PS1.
__boringterminal_place_hook() {
	if __boringterminal_since 501; then
		# Each element sees the command's own $?. Element 0 is left to PROMPT_COMMAND=...
		local ours="__boringterminal_status=\$?; $__boringterminal_hook" each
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

__boringterminal_mark_prompts() {
	local first=${PS1-} more=${PS2-} zero=${PS0-}
	first=${first//"$__boringterminal_a"/}
	first=${first//"$__boringterminal_b"/}
	if [[ $first == *']133;A'* ]]; then
		PS1=$first # the theme marks its own prompt
	else
		PS1=$__boringterminal_a$first$__boringterminal_b
		PS2=$__boringterminal_more${more//"$__boringterminal_more"/}
	fi
	if __boringterminal_has_ps0; then
		PS0=${zero//"$__boringterminal_ps0"/}$__boringterminal_ps0
	fi
	builtin export -n PS0 PS1 PS2
}

__boringterminal_prompt() {
	local entry
	entry=$(__boringterminal_newest_entry)
	if ((!__boringterminal_ran)) && [[ $entry != "$__boringterminal_entry" && ${entry#*[0-9][ *] } == \(* ]]; then
		__boringterminal_ran=1 # a subshell does not run the DEBUG trap
		__boringterminal_mark_command
	fi
	if [[ -z $__boringterminal_prompted ]]; then
		__boringterminal_prompted=yes
	elif ((__boringterminal_ran)); then
		__boringterminal_send "133;D;$__boringterminal_status"
	else
		__boringterminal_send '133;D' # an empty line, or Ctrl-C
	fi
	[[ $PWD == *[[:cntrl:]]* ]] || __boringterminal_send "7;kitty-shell-cwd://$PWD"
	__boringterminal_entry=$entry
	__boringterminal_mark_prompts
	__boringterminal_place_hook
	__boringterminal_wrap_trap "$1"
	__boringterminal_ran=0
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

if [[ $__boringterminal_start == plain ]]; then
	[[ ! -r ~/.bashrc ]] || builtin source ~/.bashrc
else
	[[ ! -r /etc/profile ]] || builtin source /etc/profile
	if [[ -r ~/.bash_profile ]]; then
		builtin source ~/.bash_profile
	elif [[ -r ~/.bash_login ]]; then
		builtin source ~/.bash_login
	elif [[ -r ~/.profile ]]; then
		builtin source ~/.profile
	fi
fi

__boringterminal_place_hook
