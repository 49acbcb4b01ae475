// Package internal holds no code, only the test of how its packages may depend on each other.
package internal

import (
	"go/parser"
	"go/token"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// mayImport lists, for each package together with those beneath it, which
// others it may import.
var mayImport = map[string]string{
	"input":   "",
	"osc7501": "",
	"gitinfo": "",
	"link":    "",
	"paths":   "",
	"pty":     "",
	"version": "",
	"font":    "",
	"testbed": "",
	"disk":    "",

	"vt":        "input",
	"view":      "input vt",
	"attention": "osc7501",
	"safetext":  "vt/uni",
	"shell":     "safetext",
	"theme":     "vt/grid",
	"action":    "input",
	"config":    "action theme vt/grid",
	"wire":      "attention input osc7501 paths version view vt/grid",

	"session": "attention config gitinfo input osc7501 paths pty safetext version view vt wire",
	"service": "config paths pty safetext session shell version vt wire",

	"render":  "font vt/grid vt/uni",
	"desktop": "action input",
	"ime":     "desktop input",
	"sidebar": "action input render/scene ui/kit ui/layout wire",
	"ui":      "action attention config input link osc7501 render/scene safetext sidebar theme view vt wire",
	"app":     "action config desktop font ime input paths render ui wire",

	"doctor": "config desktop font paths safetext shell version wire",
	"cli":    "config doctor osc7501 paths safetext service session version vt wire",
}

// onlyFor lists the only packages that may import each of these.
var onlyFor = map[string]string{
	"github.com/go-gl":             "app render",
	"github.com/creack/pty":        "pty cli",
	"github.com/ebitengine/purego": "desktop ime pty render shell vt/graphics/localfiles",
	"net":                          "service wire",
}

// pure packages do no I/O.
var pure = strings.Fields("vt vt/grid vt/parser vt/graphics vt/sgr vt/pack view osc7501 attention input sidebar")

func under(path string, parents string) bool {
	return slices.ContainsFunc(strings.Fields(parents), func(parent string) bool {
		return path == parent || strings.HasPrefix(path, parent+"/")
	})
}

// Files are read whatever their build tags, so the macOS code is covered too.
func TestImports(t *testing.T) {
	err := filepath.WalkDir(".", func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.ImportsOnly)
		if err != nil {
			return err
		}
		for _, spec := range file.Imports {
			if imported := strings.Trim(spec.Path.Value, `"`); !allowed(filepath.Dir(path), imported) {
				t.Errorf("%s may not import %s", path, imported)
			}
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}

func allowed(pkg, imported string) bool {
	top, _, _ := strings.Cut(pkg, "/")
	if ours, ok := strings.CutPrefix(imported, "boringterminal/internal/"); ok {
		return under(ours, top+" "+mayImport[top])
	}
	for library, users := range onlyFor {
		if under(imported, library) && imported != "net/url" && !under(pkg, users) {
			return false
		}
	}
	return !slices.Contains(pure, pkg) || !under(imported, "os syscall golang.org/x/sys/unix")
}
