// Package shell embeds the shell integration: the scripts that make bash, zsh and fish mark
// their prompts and commands (OSC 133) and report their folder (OSC 7).
package shell

import "embed"

// Files holds the scripts, under the names that they must have on disk.
//
//go:embed integration.bash integration.fish .zshenv
var Files embed.FS
