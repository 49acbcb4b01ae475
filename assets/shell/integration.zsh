# Boring Terminal's integration for zsh. It sends OSC 133 marks and OSC 7.
#
# It needs no other file, and may be read twice. __boringterminal_dir is set if Boring Terminal
# started this shell, which is then on its machine and has nested.sh.

# Marks go in the prompt, and not before it, so that a redrawn prompt keeps them.
typeset -g __boringterminal_a=$'%{\e]133;A\a%}' __boringterminal_b=$'%{\e]133;B\a%}'
typeset -g __boringterminal_more=$'%{\e]133;A;k=s\a%}'

__boringterminal_send() {
	builtin print -rn -- $'\e]'"$1"$'\a' >|"$TTY"
	__boringterminal_relay "$1"
}

# tmux drops these sequences, so they are written to each Boring Terminal that is attached to it.
__boringterminal_relay() {
	builtin emulate -L zsh
	[[ -n $TMUX_PANE ]] || return 0
	local body=$1 tty ours='#{?#{m:boringterminal*,#{client_termtype}},#{client_tty},}'
	[[ $1 != 133* ]] || body+=';tmux=1'
	for tty in ${(f)"$(command tmux list-clients -t $TMUX_PANE -F $ours 2>/dev/null)"}; do
		[[ ! -w $tty ]] || builtin print -rn -- $'\e]'$body$'\a' >|$tty
	done
}

__boringterminal_writable() {
	[[ ${(Pt)1} != *readonly* ]]
}

__boringterminal_unmark() {
	! __boringterminal_writable PS1 || PS1=${${PS1//$__boringterminal_a}//$__boringterminal_b}
	! __boringterminal_writable PS2 || PS2=${PS2//$__boringterminal_more}
}

__boringterminal_mark_folder() {
	[[ $PWD != *[[:cntrl:]]* ]] || return 0
	local host=$HOST
	[[ -z $__boringterminal_dir ]] || host=
	__boringterminal_send "7;file://$host${${${${PWD//\%/%25}//\#/%23}//\?/%3F}// /%20}"
}

__boringterminal_precmd() {
	__boringterminal_prompt $? # zsh gives every hook the command's own
}

# Takes the exit status.
__boringterminal_prompt() {
	local percent=off
	[[ -o prompt_percent ]] && percent=on
	builtin emulate -L zsh
	__boringterminal_writable precmd_functions && __boringterminal_writable preexec_functions || return 0

	# A widget that runs the hooks to refresh its prompt has ended no command.
	if ! builtin zle; then
		case $__boringterminal_state in
		running) __boringterminal_send "133;D;$1" ;;
		prompt) __boringterminal_send '133;D' ;; # an empty line, or Ctrl-C
		esac
		__boringterminal_state=prompt
	fi
	__boringterminal_mark_folder
	__boringterminal_relay '133;A'
	[[ -z $__boringterminal_dir ]] || __boringterminal_forget

	__boringterminal_unmark
	if [[ $PS1 == *']133;A'* ]]; then
		: # the theme marks its own prompt
	elif [[ $percent == on ]] && __boringterminal_writable PS1; then
		PS1=$__boringterminal_a$PS1$__boringterminal_b
		! __boringterminal_writable PS2 || PS2=$__boringterminal_more$PS2
	else
		builtin print -rn -- $'\e]133;A\a' >|$TTY
	fi

	# Run last, after the themes that rewrite PS1.
	precmd_functions=(${precmd_functions:#__boringterminal_precmd} __boringterminal_precmd)
	preexec_functions=(${preexec_functions:#__boringterminal_preexec} __boringterminal_preexec)
}

__boringterminal_preexec() {
	builtin emulate -L zsh
	__boringterminal_state=running
	__boringterminal_unmark # PS1 may be exported
	local line=${${1:-$2}[1,200]}
	line=${${${line//\%/%25}//;/%3B}//[[:cntrl:] ]/%20}
	__boringterminal_send "133;C;cmdline_url=$line"
	[[ -z $__boringterminal_dir ]] || __boringterminal_expect_line "$3"
}

# The hooks are set just before the first prompt, because a .zshrc may replace their lists.
if [[ -o interactive && ${TERM-dumb} != dumb && -z ${__boringterminal_state-} ]]; then
	typeset -g __boringterminal_state=new # then prompt or running
	if builtin zmodload zsh/sched 2>/dev/null; then
		builtin sched +0 __boringterminal_precmd
	else
		precmd_functions+=(__boringterminal_precmd)
	fi
fi
