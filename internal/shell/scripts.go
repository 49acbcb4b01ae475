package shell

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	scripts "boringterminal/assets/shell"
	"boringterminal/internal/disk"
)

// Integrated lists the shells that have an integration.
var Integrated = []string{"bash", "zsh", "fish"}

// Script returns a shell's integration, in the form that any rc file can load.
func Script(shell string) (string, error) {
	script, err := fs.ReadFile(scripts.Files, "integration."+shell)
	if err != nil {
		return "", fmt.Errorf("there is no integration for %q; name bash, zsh or fish", shell)
	}
	return string(script), nil
}

// install brings the copies of the scripts in a folder up to date.
var install = disk.Register("install-scripts", func(dir string) (bool, error) {
	if !filepath.IsAbs(dir) {
		return false, errors.New("there is no folder for its scripts")
	}
	return true, fs.WalkDir(scripts.Files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		if entry.IsDir() {
			return os.MkdirAll(dir, 0o700)
		}
		return installScript(dir, name)
	})
})

// installScript replaces a stale script by renaming, because a shell may be reading it.
func installScript(dir, name string) error {
	want, err := fs.ReadFile(scripts.Files, name)
	if err != nil {
		return err
	}
	path := filepath.Join(dir, name)
	if have, err := os.ReadFile(path); err == nil && bytes.Equal(have, want) {
		return nil
	}
	f, err := os.CreateTemp(dir, name)
	if err != nil {
		return err
	}
	defer os.Remove(f.Name())
	_, err = f.Write(want)
	if err = errors.Join(err, f.Close()); err != nil {
		return err
	}
	return os.Rename(f.Name(), path)
}
