# Boring Terminal's integration for fish. It sends OSC 133 marks and OSC 7.
#
# It needs no other file, and may be read twice. __boringterminal_dir is set if Boring Terminal
# started this shell, which is then on its machine.

if status is-interactive; and test "$TERM" != dumb; and not set -q __boringterminal_state
    set -g __boringterminal_state new # then prompt, running or ended

    function __boringterminal_send
        printf '\e]%s\a' $argv[1]
        __boringterminal_relay $argv[1]
    end

    # tmux drops these sequences, so they are written to each Boring Terminal that is attached to it.
    function __boringterminal_relay
        test -n "$TMUX_PANE"; and command -q tmux; or return 0
        set -l ours '#{?#{m:boringterminal*,#{client_termtype}},#{client_tty},}'
        for tty in (command tmux list-clients -t $TMUX_PANE -F $ours 2>/dev/null)
            test -w $tty; and printf '\e]%s\a' $argv[1] >$tty
        end
    end

    # fish 4 sends its own marks, unless its mark-prompt feature (status 1) is off.
    function __boringterminal_mark
        status test-feature mark-prompt
        if test $status -eq 1; or string match -qr '^[0-3]\.' -- $version
            printf '\e]133;%s\a' $argv[1]
        end
        __boringterminal_relay "133;$argv[1];tmux=1"
    end

    function __boringterminal_prompt --on-event fish_prompt --on-event fish_cancel --on-event fish_posterror
        if test $__boringterminal_state = prompt
            __boringterminal_mark D # an empty line, a syntax error or Ctrl-C
        end
        set -g __boringterminal_state prompt
        if not string match -qr '[[:cntrl:]]' -- $PWD
            set -l host $hostname
            set -q __boringterminal_dir; and set host
            __boringterminal_send "7;file://$host"(string escape --style=url -- $PWD)
        end
        __boringterminal_mark A
    end

    function __boringterminal_preexec --on-event fish_preexec
        set -g __boringterminal_state running
        set -g __boringterminal_generation "$status_generation"
        set -l line (string split \n -- $argv[1])
        __boringterminal_mark 'C;cmdline_url='(string sub -l 200 -- "$line" | string escape --style=url)
    end

    function __boringterminal_postexec --on-event fish_postexec
        set -l code $status
        set -g __boringterminal_state ended
        # set, and a job sent to the background, leave the last command's status in place.
        if test -n "$status_generation" -a "$status_generation" = "$__boringterminal_generation"
            __boringterminal_mark D
        else
            __boringterminal_mark "D;$code"
        end
    end
end
