# Boring Terminal's integration for bash 3.2 and later. It sends OSC 133 marks and OSC 7.
#
# It needs no other file, and may be read twice. Even local names have a prefix, because bash
# refuses a local that would hide one of the user's read-only variables.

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

# A read-only PROMPT_COMMAND leaves the work to the prompts, which can set only numbers.
# A theme may replace that PS1, so PS0 marks only a command whose prompt was marked.
__boringterminal_ps1_head='${__boringterminal_none[__boringterminal_status=$?,__boringterminal_did=__boringterminal_ran,'
__boringterminal_ps1_head+='__boringterminal_ran=0,__boringterminal_number=\!]-}'
__boringterminal_ps1_tail='$(__boringterminal_mark_end "$__boringterminal_status" "$__boringterminal_did")'
__boringterminal_ps1_tail+='${__boringterminal_none[__boringterminal_prompted=1]-}'
__boringterminal_ps0_alone='$( ((__boringterminal_ran)) || __boringterminal_mark_command)${__boringterminal_none[__boringterminal_ran=1]-}'

# Lets nested.sh see a command that may start a shell. The last argument puts $_ back.
__boringterminal_nest='case $BASH_COMMAND in *sh | *sh\ -* | *SHELL* | *exec\ *) __boringterminal_expect "$BASH_COMMAND" "$_";; esac'

__boringterminal_since() {
	((BASH_VERSINFO[0] * 100 + BASH_VERSINFO[1] >= $1))
}

__boringterminal_writable() {
	builtin local "$1" 2>/dev/null
}

# Sets a variable unless it is read-only.
__boringterminal_assign() {
	__boringterminal_writable "$1" || return 0
	builtin printf -v "$1" %s "$2"
}

__boringterminal_has_ps0() {
	__boringterminal_since 404 && builtin shopt -q promptvars && __boringterminal_writable PS0
}

# Says whether Boring Terminal started this shell, which is then on its machine and has nested.sh.
__boringterminal_is_local() {
	[[ -n ${__boringterminal_dir-} ]]
}

# bash-preexec insists on being first and last in PROMPT_COMMAND, and offers hooks instead.
__boringterminal_has_preexec() {
	[[ -n ${bash_preexec_imported-}${__bp_imported-} ]]
}

__boringterminal_send() {
	builtin printf '\e]%s\a' "$1" >&2
	__boringterminal_relay "$1"
}

# tmux drops these sequences, so they are written to each Boring Terminal that is attached to it.
__boringterminal_relay() {
	[[ -n ${TMUX_PANE-} ]] || return 0
	local _bt_body=$1 _bt_tty
	[[ $1 != 133* ]] || _bt_body+=';tmux=1'
	: "$(command tmux list-clients -t "$TMUX_PANE" -F '#{?#{m:boringterminal*,#{client_termtype}},#{client_tty},}' 2>/dev/null |
		while builtin read -r _bt_tty; do
			[[ ! -w $_bt_tty ]] || builtin printf '\e]%s\a' "$_bt_body" >|"$_bt_tty"
		done)"
}

# Prints the newest history entry: its number and its text.
__boringterminal_newest_entry() {
	if __boringterminal_writable HISTTIMEFORMAT; then
		HISTTIMEFORMAT= builtin history 1
		return 0
	fi
	local _bt_entry _bt_text _bt_time
	_bt_entry=$(builtin history 1)
	_bt_text=${_bt_entry#*[0-9][ *] }
	_bt_time=$(command date "+${HISTTIMEFORMAT-}") # as long as the entry's own
	builtin printf %s "${_bt_entry%"$_bt_text"}${_bt_text:${#_bt_time}}"
}

# Says whether a history entry was made since the last prompt.
__boringterminal_is_new() {
	if [[ -n ${__boringterminal_number-} ]]; then
		[[ " ${1%%[!\ 0-9]*}" == *" $__boringterminal_number  "* ]]
	else
		[[ $1 != "$__boringterminal_entry" ]]
	fi
}

# Sends C for a command line.
__boringterminal_mark_start() {
	local _bt_line=${1:0:200}
	_bt_line=${_bt_line//\%/%25}
	_bt_line=${_bt_line//;/%3B}
	__boringterminal_send "133;C;cmdline_url=${_bt_line//[[:cntrl:] ]/%20}"
}

# Sends C. The command line comes from the history unless it may have been left out of
# that, and then from the argument.
__boringterminal_mark_command() {
	local _bt_entry
	_bt_entry=$(__boringterminal_newest_entry)
	if __boringterminal_is_new "$_bt_entry" ||
		[[ -o history && -z ${HISTIGNORE-} && ${HISTCONTROL-} != *ignore[sb]* ]]; then
		__boringterminal_mark_start "${_bt_entry#*[0-9][ *] }"
	else
		__boringterminal_mark_start "${1-}"
	fi
}

__boringterminal_mark_folder() {
	[[ $PWD != *[[:cntrl:]]* ]] || return 0
	local _bt_host=${HOSTNAME-} _bt_path=${PWD//\%/%25}
	__boringterminal_is_local && _bt_host=
	_bt_path=${_bt_path//\#/%23}
	_bt_path=${_bt_path//\?/%3F}
	__boringterminal_send "7;file://$_bt_host${_bt_path// /%20}"
}

# Sends what comes before a prompt. It takes the exit status, and 1 if a command was seen to start.
__boringterminal_mark_end() {
	local _bt_entry
	_bt_entry=$(__boringterminal_newest_entry)
	if ((!__boringterminal_prompted)); then
		__boringterminal_prompted=1
	elif (($2)); then
		__boringterminal_send "133;D;$1"
	elif ! __boringterminal_has_ps0 && __boringterminal_is_new "$_bt_entry" && [[ ${_bt_entry#*[0-9][ *] } == \(* ]]; then
		__boringterminal_mark_command # a subshell does not run the DEBUG trap
		__boringterminal_send "133;D;$1"
	else
		__boringterminal_send '133;D' # an empty line, or Ctrl-C
	fi
	__boringterminal_entry=$_bt_entry
	__boringterminal_mark_folder
	__boringterminal_relay '133;A'
	! __boringterminal_is_local || __boringterminal_forget
	builtin export -n "${!__boringterminal_@}" # for set -a
}

__boringterminal_mark_prompts() {
	local _bt_first=${PS1-} _bt_more=${PS2-} _bt_zero=${PS0-} _bt_arm=
	if __boringterminal_has_ps0; then
		PS0=${_bt_zero//"$__boringterminal_ps0"/}$__boringterminal_ps0
	elif builtin shopt -q promptvars && __boringterminal_writable PS1; then
		_bt_arm=$__boringterminal_arm
	fi
	_bt_first=${_bt_first//"$__boringterminal_a"/}
	_bt_first=${_bt_first//"$__boringterminal_b"/}
	_bt_first=${_bt_first//"$__boringterminal_arm"/}
	if [[ $_bt_first != *']133;A'* ]]; then # or else the theme marks its own prompt
		_bt_first=$__boringterminal_a$_bt_first$__boringterminal_b
		__boringterminal_assign PS2 "$__boringterminal_more${_bt_more//"$__boringterminal_more"/}"
		__boringterminal_writable PS1 || builtin printf '\e]133;A;redraw=last\a' >&2
	fi
	__boringterminal_assign PS1 "$_bt_first$_bt_arm"
	builtin export -n PS0 PS1 PS2
	[[ -n $_bt_arm ]] || __boringterminal_ran=0
}

# Marks the prompts once and for all, where there can be no hook.
__boringterminal_mark_from_prompts() {
	__boringterminal_has_ps0 && __boringterminal_writable PS1 && [[ ${PS1-} != *__boringterminal_* ]] || return 0
	PS1=$__boringterminal_ps1_head$__boringterminal_a${PS1-}$__boringterminal_ps1_tail$__boringterminal_b
	PS0=${PS0-}$__boringterminal_ps0_alone
	builtin export -n PS0 PS1
}

# Puts the hook last in PROMPT_COMMAND, after the themes that rewrite PS1.
__boringterminal_place_hook() {
	local _bt_ours=$__boringterminal_head$__boringterminal_tail
	if ! __boringterminal_writable PROMPT_COMMAND; then
		[[ ${PROMPT_COMMAND[*]-} == *__boringterminal_* ]] || __boringterminal_mark_from_prompts
	elif __boringterminal_has_preexec && [[ ${PROMPT_COMMAND[*]-} == *__boringterminal_* ]]; then
		return 0
	elif __boringterminal_since 501; then
		# Each element sees the command's own $?. Element 0 is left to PROMPT_COMMAND=...
		local _bt_each
		local -a _bt_list=()
		for _bt_each in ${PROMPT_COMMAND[@]+"${PROMPT_COMMAND[@]}"}; do
			[[ $_bt_each == "$_bt_ours" ]] || _bt_list+=("$_bt_each")
		done
		PROMPT_COMMAND=("${_bt_list[@]-}" "$_bt_ours")
	elif [[ ${PROMPT_COMMAND-} != "$__boringterminal_head"*"$__boringterminal_tail" ]]; then
		local _bt_theirs=${PROMPT_COMMAND-} _bt_nothing=$'\n:'
		_bt_theirs=${_bt_theirs/"$__boringterminal_head"/}
		_bt_theirs=${_bt_theirs/"$__boringterminal_tail"/$_bt_nothing}
		PROMPT_COMMAND=$__boringterminal_head$_bt_theirs$__boringterminal_tail
	fi
	[[ ${PROMPT_COMMAND[*]-} != *__boringterminal_* ]] || builtin export -n PROMPT_COMMAND
}

# Takes the DEBUG trap as trap -p prints it, and says in __boringterminal_retrap how to
# change it. The user's trap must not take our hook for a command.
__boringterminal_wrap_trap() {
	__boringterminal_retrap=
	[[ $1 != *'*__boringterminal_*'* ]] || return 0 # it is wrapped already
	builtin eval "builtin set -- $1"
	local _bt_body=${3-}
	__boringterminal_has_ps0 || _bt_body+=$'\n'$__boringterminal_debug
	__boringterminal_since 501 || _bt_body+=$'\n'$__boringterminal_guard
	! __boringterminal_is_local || _bt_body+=$'\n'$__boringterminal_nest
	if [[ -n $_bt_body ]]; then
		__boringterminal_trap=$'case $BASH_COMMAND in *__boringterminal_*) ;; *)\n'$_bt_body$'\n;; esac'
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
	__boringterminal_writable PROMPT_COMMAND || return 0
	__boringterminal_place_hook
	__boringterminal_mark_end 0 0
	__boringterminal_mark_prompts
	__boringterminal_ran=1
}

# The two hooks for bash-preexec. Themes can rewrite PS1 after these, so A goes before it.
__boringterminal_precmd() {
	__boringterminal_mark_end "$?" "$__boringterminal_ran"
	builtin printf '\e]133;A;redraw=last\a' >&2
	__boringterminal_ran=0
}

__boringterminal_preexec() {
	__boringterminal_ran=1
	__boringterminal_mark_command "$1"
	! __boringterminal_is_local || __boringterminal_expect "$1"
}

__boringterminal_install() {
	if [[ -z ${__boringterminal_ran-} ]]; then
		__boringterminal_ran=1      # 0 from a prompt until a command starts
		__boringterminal_prompted=0 # 1 after the first prompt
		__boringterminal_entry=     # the newest history entry at the last prompt
	fi
	if ! __boringterminal_has_preexec; then
		__boringterminal_place_hook
	elif [[ ${precmd_functions[*]-}${PROMPT_COMMAND[*]-} != *__boringterminal_* ]] &&
		__boringterminal_writable precmd_functions && __boringterminal_writable preexec_functions; then
		precmd_functions+=(__boringterminal_precmd)
		preexec_functions+=(__boringterminal_preexec)
	fi
}

[[ $- != *i* || ${TERM-dumb} == dumb || -n ${__boringterminal_held-} ]] || __boringterminal_install
