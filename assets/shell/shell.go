// Package shell embeds the shell integration: the scripts that make bash, zsh and fish mark
// their prompts and commands (OSC 133) and report their folder (OSC 7).
//
// Each shell has two. integration.* sends the marks, and can be loaded from any rc file.
// startup.* (for zsh, .zshenv) is what a shell that we start reads: it loads the user's files and
// the first script, and runs a session's first command. nested.sh starts a shell inside another.
package shell

import "embed"

// Files holds the scripts, under the names that they must have on disk.
//
//go:embed integration.* startup.* .zshenv nested.sh
var Files embed.FS
