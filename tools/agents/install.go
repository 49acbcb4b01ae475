package main

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
)

// modules returns the agent's node_modules in a cache.
func (a agent) modules(cache string) string { return filepath.Join(cache, a.name, "node_modules") }

// install fetches the agent into the cache, unless its version is there.
func (a agent) install(cache string) error {
	var installed struct{ Version string }
	manifest, _ := os.ReadFile(filepath.Join(a.modules(cache), a.pkg, "package.json"))
	if json.Unmarshal(manifest, &installed) == nil && installed.Version == a.version {
		return nil
	}
	npm := exec.Command("npm", "install", "--no-audit", "--no-fund", "--prefix", filepath.Join(cache, a.name), a.pkg+"@"+a.version)
	npm.Stdout, npm.Stderr = os.Stderr, os.Stderr
	if err := npm.Run(); err != nil {
		return fmt.Errorf("cannot install %s from npm: %w", a.pkg, err)
	}
	return nil
}
