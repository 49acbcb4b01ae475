# Boring Terminal's integration for fish. It sends OSC 133 marks and OSC 7.
#
# fish reads this file from --init-command, after the user's own, and no child shell does.

function __boringterminal_folder --on-event fish_prompt
    string match -qr '[[:cntrl:]]' -- $PWD
    or printf '\e]7;kitty-shell-cwd://%s\a' $PWD
end

# fish 4 sends its own marks, unless its mark-prompt feature (status 1) is off.
status test-feature mark-prompt
if test $status -eq 1; or string match -qr '^[0-3]\.' -- $version
    set -g __boringterminal_state new # then prompt, running or ended

    function __boringterminal_prompt --on-event fish_prompt --on-event fish_cancel --on-event fish_posterror
        if test $__boringterminal_state = prompt
            printf '\e]133;D\a' # an empty line, a syntax error or Ctrl-C
        end
        set -g __boringterminal_state prompt
        printf '\e]133;A\a'
    end

    function __boringterminal_preexec --on-event fish_preexec
        set -g __boringterminal_state running
        set -g __boringterminal_generation "$status_generation"
        set -l line (string split \n -- $argv[1])
        printf '\e]133;C;cmdline_url=%s\a' (string sub -l 200 -- "$line" | string escape --style=url)
    end

    function __boringterminal_postexec --on-event fish_postexec
        set -l code $status
        set -g __boringterminal_state ended
        # set, and a job sent to the background, leave the last command's status in place.
        if test -n "$status_generation" -a "$status_generation" = "$__boringterminal_generation"
            printf '\e]133;D\a'
        else
            printf '\e]133;D;%s\a' $code
        end
    end
end
