package config

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"boringterminal/internal/action"
	"boringterminal/internal/disk"
)

const starterSettings = `# Boring Terminal's settings. They apply when you save.
# Remove the # before a line to use it.

# font-family = %s
# font-size = 14
# line-height = 1

## Ligatures are on for a font that you name. Features: ss01, -calt, cv01=2.
# ligatures = auto
# font-features = none

## Give each character of an emoji sequence its own width, as shells count them.
# character-widths = false

## light, dark or system; a name that "boringterminal themes" lists; or the path
## of a theme for Ghostty, kitty or Alacritty. The next two follow the system.
# theme = system
# light-theme = boring-paper
# dark-theme = boring-night

## Colours replace the theme's: color-0 to color-255 are the palette.
# foreground = #d8dade
# background = #17181b
# cursor-color = #d8dade
# selection-color = #2e3e53
# color-4 = #6fa9f2

## Text is lightened or darkened to at least this ratio against its ground: 1 to 21.
# minimum-contrast = auto

## Room beside the text, and above and below it; block, bar or underline.
# padding = 10 8
# cursor-shape = block
# dim-unfocused = true

# copy-on-select = false
# close-on-exit = false

## Lines of history for each session, and whether recent ones are saved to
## disk, so that they come back after a restart.
# scrollback = 10000
# save-scrollback = true

## For new sessions. The usual shell is your own, $SHELL.
# shell = /bin/zsh
# shell-integration = true

## Opens a clicked path:line, and this file. Without it they open in their usual application.
# editor = vi +{line} {file}

## A command that succeeds after this long earns a dot too: 30s, 5m or off.
# long-command = off

## A command that prints and then falls quiet for this long earns a dot: 30s, 5m or off.
# silence = off

## While a program reports that it is working: a grey mark on its row, and no idle sleep.
# show-working = false
# keep-awake = true

## Hold back what you were typing when a program asks a question, so that it is no answer.
# typing-guard = true

## On a Mac, which Option keys act as Alt: left, right, both or none.
# option-as-alt = none

## Answer DECRQCRA, as conformance tests need. It lets programs read the screen.
# screen-checksums = false

## Keys of your own, which send text or open a command beside the session.
# send-shift+enter = \e\r
# open-f6 = lazygit

## Shortcuts: one or more, with spaces between, or none.
`

// usualFont is a family that each system is likely to have, so that the starter's example works.
var usualFont = map[action.System]string{action.Linux: "DejaVu Sans Mono", action.Mac: "Menlo"}

// starterText returns a config file in which every line is a comment.
func starterText() string { return starter(action.Host()) }

func starter(system action.System) string {
	var text strings.Builder
	fmt.Fprintf(&text, starterSettings, usualFont[system])
	keymap := action.NewKeymap(system)
	for _, a := range action.All() {
		fmt.Fprintf(&text, "# key-%s = %s\n", a.ID, cmp.Or(keymap.Display(a.ID), "none"))
	}
	return text.String()
}

// WriteStarter writes the starter file at path, and its folder, unless something is there already.
func WriteStarter(path string) error {
	_, err := disk.Do(path, func() (struct{}, error) { return struct{}{}, writeStarter(path) })
	return err
}

func writeStarter(path string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return fmt.Errorf("cannot make the config folder: %w", err)
	}
	f, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if errors.Is(err, fs.ErrExist) {
		return nil
	}
	if err == nil {
		_, err = f.WriteString(starterText())
		if err = errors.Join(err, f.Close()); err != nil {
			os.Remove(path)
		}
	}
	if err != nil {
		return fmt.Errorf("cannot write the config file: %w", err)
	}
	return nil
}
