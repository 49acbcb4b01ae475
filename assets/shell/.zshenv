# Boring Terminal's integration for zsh. It sends OSC 133 marks and OSC 7.
#
# zsh reads this file because ZDOTDIR names its folder. ZDOTDIR is put back here, so zsh
# goes on to read the user's own files and no child shell finds this one.

if [[ -n ${BORINGTERMINAL_ZDOTDIR+set} ]]; then
	export ZDOTDIR=$BORINGTERMINAL_ZDOTDIR
	unset BORINGTERMINAL_ZDOTDIR
else
	unset ZDOTDIR
fi

# Marks go in the prompt, and not before it, so that a redrawn prompt keeps them.
typeset -g __boringterminal_a=$'%{\e]133;A\a%}' __boringterminal_b=$'%{\e]133;B\a%}'
typeset -g __boringterminal_more=$'%{\e]133;A;k=s\a%}'
typeset -g __boringterminal_state=new # then prompt or running

__boringterminal_send() {
	builtin print -rn -- $'\e]'"$1"$'\a' >|"$TTY"
}

__boringterminal_unmark() {
	builtin emulate -L zsh
	PS1=${${PS1//$__boringterminal_a}//$__boringterminal_b}
	PS2=${PS2//$__boringterminal_more}
}

__boringterminal_precmd() {
	local code=$? # zsh gives every hook the command's own
	local percent=off
	[[ -o prompt_percent ]] && percent=on
	builtin emulate -L zsh

	# A widget that runs the hooks to refresh its prompt has ended no command.
	if ! builtin zle; then
		case $__boringterminal_state in
		running) __boringterminal_send "133;D;$code" ;;
		prompt) __boringterminal_send '133;D' ;; # an empty line, or Ctrl-C
		esac
		__boringterminal_state=prompt
	fi
	[[ $PWD == *[[:cntrl:]]* ]] || __boringterminal_send "7;kitty-shell-cwd://$PWD"

	__boringterminal_unmark
	if [[ $PS1 == *']133;A'* ]]; then
		: # the theme marks its own prompt
	elif [[ $percent == on ]]; then
		PS1=$__boringterminal_a$PS1$__boringterminal_b
		PS2=$__boringterminal_more$PS2
	else
		__boringterminal_send '133;A'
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
}

# The hooks are set just before the first prompt, because a .zshrc may replace their lists.
if builtin zmodload zsh/sched 2>/dev/null; then
	builtin sched +0 __boringterminal_precmd
else
	precmd_functions+=(__boringterminal_precmd)
fi

if [[ -r ${ZDOTDIR-$HOME}/.zshenv ]]; then
	builtin source "${ZDOTDIR-$HOME}/.zshenv"
fi
