package remote

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/kballard/go-shellquote"

	"boringterminal/internal/disk"
)

// ConfiguredNames returns the hosts that the ssh config in a home folder names in full, in its
// order. They are only suggestions, so a file that cannot be read gives none.
func ConfiguredNames(home string) []string {
	names, _ := configuredNames(filepath.Join(home, ".ssh"), home)
	return names
}

var configuredNames = disk.Register("ssh-names", func(home string) ([]string, error) {
	config := sshConfig{home: home}
	config.include("config")
	return config.names, nil
})

// An sshConfig gathers the Host lines of a config and of the files that it includes.
type sshConfig struct {
	home         string
	files, names []string
}

func (c *sshConfig) include(pattern string) {
	if rest, ok := strings.CutPrefix(pattern, "~/"); ok {
		pattern = filepath.Join(c.home, rest)
	} else if !filepath.IsAbs(pattern) {
		pattern = filepath.Join(c.home, ".ssh", pattern)
	}
	files, _ := filepath.Glob(pattern) // a bad pattern matches nothing
	for _, file := range files {
		if !slices.Contains(c.files, file) {
			c.files = append(c.files, file)
			text, _ := os.ReadFile(file)
			c.read(strings.TrimPrefix(string(text), "\ufeff"))
		}
	}
}

func (c *sshConfig) read(text string) {
	for line := range strings.Lines(text) {
		line, _, _ = strings.Cut(line, "#")
		words, err := shellquote.Split(strings.Replace(strings.TrimSpace(line), "=", " ", 1))
		if err != nil || len(words) == 0 {
			continue
		}
		for _, word := range words[1:] {
			switch strings.ToLower(words[0]) {
			case "include":
				c.include(word)
			case "host":
				if CheckName(word) == nil && !slices.Contains(c.names, word) { // which leaves out patterns
					c.names = append(c.names, word)
				}
			}
		}
	}
}
