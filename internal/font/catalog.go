package font

import (
	"cmp"
	"io"
	"io/fs"
	"log"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/go-text/typesetting/fontscan"
	"golang.org/x/sys/unix"
)

// A catalog is the installed fonts, as of its last look. It is safe for concurrent use.
type catalog struct {
	scan    func() []fontscan.Footprint // the first look, which go-text allows once
	folders func() []string             // for later ones

	mu    sync.Mutex
	fonts []systemFont
	// files holds the size of each file that has been read, or -1 for any, so that one caught half written is read again.
	files map[string]int64
}

var quiet = log.New(io.Discard, "", 0)

var system = &catalog{scan: scanSystem, folders: func() []string {
	folders, _ := fontscan.DefaultFontDirectories(quiet)
	return append(folders, assetFolders(macAssets)...)
}}

// scanSystem takes from 50 ms with an index in the user's cache to seconds without. If it fails there are no fonts.
func scanSystem() []fontscan.Footprint {
	folder, err := os.UserCacheDir()
	folder = filepath.Join(folder, "boringterminal")
	if err != nil || os.MkdirAll(folder, 0o700) != nil || unix.Access(folder, unix.W_OK) != nil {
		// The scan fails unless it can write its index somewhere.
		if folder, err = os.MkdirTemp("", "boringterminal-fonts"); err != nil {
			return nil
		}
		defer os.RemoveAll(folder)
	}
	footprints, _ := fontscan.SystemFonts(quiet, folder)
	return append(footprints, scanAssets(macAssets)...)
}

// installed returns the fonts, best first. They must not be changed.
func (c *catalog) installed() []systemFont {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.files == nil {
		c.files = map[string]int64{}
		c.add(c.scan())
	}
	return c.fonts
}

// refresh is installed, after a look for new files unless it is the first.
func (c *catalog) refresh() []systemFont {
	c.mu.Lock()
	if c.files != nil {
		c.add(c.newFonts())
	}
	c.mu.Unlock()
	return c.installed()
}

func (c *catalog) newFonts() (found []fontscan.Footprint) {
	for _, folder := range c.folders() {
		_ = filepath.WalkDir(folder+"/", func(path string, _ fs.DirEntry, _ error) error { // the slash follows a link
			if c.isNew(path) {
				found = append(found, scanFile(path)...)
			}
			return nil
		})
	}
	return found
}

// isNew reports whether path is a font's file that has not been read as it is now. It will not say so twice.
func (c *catalog) isNew(path string) bool {
	size, seen := c.files[path]
	if size < 0 || !slices.Contains([]string{".ttf", ".otf", ".ttc", ".otc"}, strings.ToLower(filepath.Ext(path))) {
		return false
	}
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() || seen && size == info.Size() {
		return false
	}
	c.files[path] = info.Size()
	return true
}

func (c *catalog) add(footprints []fontscan.Footprint) {
	if len(footprints) == 0 {
		return
	}
	for _, f := range footprints {
		if _, seen := c.files[f.Location.File]; !seen {
			c.files[f.Location.File] = -1
		}
	}
	for _, f := range c.fonts {
		footprints = append(footprints, f.Footprint)
	}
	c.fonts = ranked(footprints, cmp.Or(os.Getenv("LC_ALL"), os.Getenv("LC_CTYPE"), os.Getenv("LANG")))
}
