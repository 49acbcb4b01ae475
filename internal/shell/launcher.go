package shell

import (
	"path/filepath"
	"slices"
	"strings"
)

// Variables that describe the terminal, editor, agent or launcher that the client ran in. In a new
// session they would be lies. Programs choose their escape sequences by them, and an agent that
// finds another's refuses to start, or keeps no transcript.
//
// An agent's are listed one by one, because its keys and settings share their prefix.
var (
	launcherNames = strings.Fields(`
		TMUX TMUX_PANE STY WINDOW ZELLIJ INSIDE_EMACS NVIM NVIM_LISTEN_ADDRESS VIM_TERMINAL VIM_SERVERNAME
		VTE_VERSION TERM_SESSION_ID TERM_FEATURES TERMCAP TERMINAL_EMULATOR TERMINAL_NAME ZED_TERM
		LC_TERMINAL LC_TERMINAL_VERSION TILIX_ID MLTERM WINDOWID COLORFGBG TERMINOLOGY GUAKE_TAB_UUID
		XTERM_VERSION XTERM_SHELL XTERM_LOCALE WT_SESSION WT_PROFILE_ID SHELL_SESSION_ID
		COLUMNS LINES SHLVL OLDPWD _
		DESKTOP_STARTUP_ID XDG_ACTIVATION_TOKEN GIO_LAUNCHED_DESKTOP_FILE GIO_LAUNCHED_DESKTOP_FILE_PID
		XPC_SERVICE_NAME XPC_FLAGS __CFBundleIdentifier CHROME_DESKTOP ELECTRON_RUN_AS_NODE
		OSC7577_TOKEN BORINGTERMINAL_JOB BORINGTERMINAL_MARKS

		AI_AGENT AGENT_THREAD_ID AMP_CURRENT_THREAD_ID ANTIGRAVITY_AGENT AUGMENT_AGENT CLINE_ACTIVE CRUSH
		GOOSE_TERMINAL QWEN_CODE CURSOR_AGENT CURSOR_TRACE_ID CURSOR_CONVERSATION_ID CURSOR_SANDBOX
		COPILOT_CLI COPILOT_CLI_BINARY_VERSION COPILOT_AGENT_SESSION_ID
		CLAUDECODE CLAUDE_PID CLAUDE_PROJECT_DIR CLAUDE_PLUGIN_ROOT CLAUDE_AGENT_SDK_VERSION
		CLAUDE_CODE_ENTRYPOINT CLAUDE_CODE_EXECPATH CLAUDE_CODE_SSE_PORT CLAUDE_CODE_CHILD_SESSION
		CLAUDE_CODE_SESSION_ID CLAUDE_CODE_HOST_SESSION_ID CLAUDE_CODE_SESSION_ATTENDED CLAUDE_CODE_SESSION_KIND
		CLAUDE_CODE_MESSAGING_SOCKET CLAUDE_CODE_MESSAGING_TOKEN
		CODEX_CI CODEX_SHELL CODEX_SANDBOX CODEX_SANDBOX_NETWORK_DISABLED CODEX_THREAD_ID CODEX_SESSION_ID
		CODEX_MANAGED_BY_NPM CODEX_MANAGED_BY_BUN CODEX_INTERNAL_ORIGINATOR_OVERRIDE
		GEMINI_CLI GEMINI_CLI_NO_RELAUNCH GEMINI_SESSION_ID GEMINI_PROJECT_DIR
		OPENCODE OPENCODE_PID OPENCODE_RUN_ID OPENCODE_PROCESS_ROLE OPENCODE_CALLER PI_CODING_AGENT PI_SESSION_ID`)

	launcherPrefixes = strings.Fields(`
		KITTY_ ITERM_ ITERM2_ GHOSTTY_ ALACRITTY_ WEZTERM_ KONSOLE_ GNOME_TERMINAL_ TERMINATOR_ WARP_ ZELLIJ_
		PTYXIS_ CMUX_ VSCODE_ INTELLIJ_GIT_ASKPASS_ INTELLIJ_SSH_ASKPASS_ INTELLIJ_REBASE_ GEMINI_CLI_IDE_
		BORINGTERMINAL_RUN_`)

	// settingWords mark the user's own among the names with those prefixes, as in KITTY_CONFIG_DIRECTORY.
	settingWords = []string{"_CONFIG", "_API_KEY", "_AUTO_", "_PORTABLE", "_EXTENSIONS", "_ENABLE_WAYLAND"}
)

// imposedBy lists, under an agent's marker, what that agent sets to keep its commands from asking,
// paging or colouring. These go only with the marker, and only if they have the agent's value.
var imposedBy = map[string]string{
	"CLAUDECODE":     "GIT_EDITOR=true",
	"CODEX_CI":       "NO_COLOR=1 PAGER=cat GIT_PAGER=cat GH_PAGER=cat LC_ALL=C.UTF-8 LC_CTYPE=C.UTF-8",
	"CURSOR_AGENT":   "PAGER=cat GIT_PAGER=cat NO_COLOR=1 FORCE_COLOR=0",
	"GEMINI_CLI":     "PAGER=cat GIT_PAGER=cat GIT_TERMINAL_PROMPT=0 GIT_ASKPASS= SSH_ASKPASS= GH_PROMPT_DISABLED=1 GCM_INTERACTIVE=never",
	"OPENCODE":       "AGENT=1",
	"CRUSH":          "AGENT=crush",
	"GOOSE_TERMINAL": "AGENT=goose",
}

// An editor points these variables at scripts of its own, which fail without its other variables.
// Such a script's path holds one of helperMarks.
var (
	helperNames = []string{"GIT_ASKPASS", "SSH_ASKPASS", "GIT_EDITOR", "GIT_SEQUENCE_EDITOR", "BROWSER"}
	helperMarks = []string{"/extensions/git/dist/", "/vscode.git/", "/bin/helpers/browser.sh", "/intellij-", "/zed-askpass"}
)

// withoutLauncher returns env less what describes, or was set by, the programs that it came from.
func withoutLauncher(env environ) environ {
	var imposed []string
	for marker, settings := range imposedBy {
		if env.get(marker) != "" {
			imposed = append(imposed, strings.Fields(settings)...)
		}
	}
	return slices.DeleteFunc(slices.Clone(env), func(entry string) bool {
		name, _, _ := strings.Cut(entry, "=")
		if name == "SSH_ASKPASS_REQUIRE" { // ssh could then ask neither the helper nor the terminal
			name = "SSH_ASKPASS"
		}
		return describesLauncher(name) || slices.Contains(imposed, entry) || isEditorHelper(env, name)
	})
}

func describesLauncher(name string) bool {
	hasPrefix := slices.ContainsFunc(launcherPrefixes, func(prefix string) bool { return strings.HasPrefix(name, prefix) })
	return slices.Contains(launcherNames, name) || hasPrefix && !containsAny(name, settingWords)
}

func isEditorHelper(env environ, name string) bool {
	if !slices.Contains(helperNames, name) {
		return false
	}
	script := strings.Trim(env.get(name), `"`)
	besideItsProgram := slices.ContainsFunc([]string{"VSCODE_GIT_ASKPASS_MAIN", "VSCODE_GIT_EDITOR_MAIN"}, func(main string) bool {
		return filepath.IsAbs(script) && filepath.Dir(script) == filepath.Dir(env.get(main))
	})
	return besideItsProgram || containsAny(script, helperMarks)
}

func containsAny(text string, parts []string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(text, part) })
}
