# What fish reads from --init-command, after the user's own files, when Boring Terminal starts it.

set -l dir (string replace -r '/[^/]*$' '' -- $BORINGTERMINAL_FISH_SCRIPT)
set -l marks "$BORINGTERMINAL_MARKS"
set -l run
while set -q BORINGTERMINAL_RUN_(count $run)
    set -l word BORINGTERMINAL_RUN_(count $run)
    set -a run "$$word"
    set -e $word
end
set -e BORINGTERMINAL_FISH_SCRIPT
set -e BORINGTERMINAL_MARKS

# On a host the program is in a folder of its own, which a profile that sets PATH afresh has dropped.
if test -n "$BORINGTERMINAL_BIN"; and not contains -- $BORINGTERMINAL_BIN $PATH
    set -gxa PATH $BORINGTERMINAL_BIN
end

# The first command runs after the prompt's hooks, where direnv and its like set the environment.
# It cannot run in one, because fish gives no job of an event handler the terminal.
set -q run[1]; and emit fish_prompt

if test "$marks" != off
    set -g __boringterminal_dir $dir
    source $dir/integration.fish

    # A shell that is typed at the prompt is started by nested.sh: see there.
    set -g __boringterminal_launch /bin/sh -c '__boringterminal_dir=$0; . "$0/nested.sh"; __boringterminal_launch exec "$@"' $__boringterminal_dir

    function __boringterminal_expect --on-event fish_preexec
        test -r $__boringterminal_dir/nested.sh; or return 0
        set -l flags '( +(-[il]|-il|-li|--login|--interactive))* *'
        set -l line (string replace -r '"?\$SHELL\b"?' "$SHELL" -- "$argv" | string trim)
        if string match -qr "^exec +([\w./+@-]*/)?(bash|zsh|fish)$flags\$" -- "$line"
            set -l words (string split -n ' ' -- $line)
            # No function can stand in for exec, so the command is run from here.
            command -q $words[2]; and exec $__boringterminal_launch $words[2..-1]
        end
        for name in bash zsh fish
            if string match -qr "(^|[;&|] *)(and +|or +)?(\w+=\S* +)*$name$flags(\$|[;&|])" -- "$line"
                and command -q $name; and not functions -q $name
                set -ga __boringterminal_expected $name
                function $name --inherit-variable name
                    __boringterminal_forget
                    command $__boringterminal_launch $name $argv
                end
            end
        end
    end

    function __boringterminal_forget --on-event fish_postexec
        set -q __boringterminal_expected[1]; and functions -e $__boringterminal_expected
        set -g __boringterminal_expected
    end
end

if set -q run[1]
    # Job control is off until the first prompt. Ctrl-C abandons the rest of this file.
    if status is-interactive-job-control
        status job-control full
        function __boringterminal_restore --on-event fish_prompt
            status job-control interactive
            functions -e __boringterminal_restore
        end
    end
    # fish 4 marks only what is typed.
    test "$marks" = off; or __boringterminal_send '133;C;cmdline_url='(string replace -r '.*/' '' -- $run[1] | string escape --style=url)
    $run
    set -l code $status
    test "$marks" = off; or __boringterminal_send "133;D;$code"
    set -q __boringterminal_state; and set -g __boringterminal_state ended
end
