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
	"awake":   "",
	"disk":    "",
	"font":    "",
	"gitinfo": "",
	"input":   "",
	"limits":  "",
	"osc7501": "",
	"osc7577": "",
	"paths":   "",
	"testbed": "",
	"version": "",

	"vt":          "input",
	"view":        "input vt",
	"attention":   "osc7501",
	"safetext":    "vt/uni",
	"theme":       "vt/grid",
	"action":      "input",
	"config":      "action disk theme vt/grid",
	"imagebudget": "vt/graphics",
	"localfiles":  "disk vt/graphics",
	"launchd":     "testbed", // for its stand-in
	"link":        "disk",
	"pty":         "disk limits",
	"shell":       "disk",
	"worktree":    "disk",

	"wire":   "attention input limits osc7501 version view vt/grid",
	"layout": "wire",
	"client": "input launchd layout limits paths version view wire",
	"remote": "client disk osc7501 paths safetext version wire",

	"session": "attention config disk gitinfo imagebudget input localfiles osc7501 osc7577 paths pty safetext version view vt wire",
	"service": "attention awake config disk imagebudget input launchd layout limits osc7501 osc7577 paths pty remote safetext session shell version view vt wire worktree",

	"render":  "font vt/grid vt/uni",
	"desktop": "action disk input paths",
	"ime":     "desktop input",
	"kit":     "action input render/scene safetext theme vt/grid vt/uni wire",
	"sidebar": "action input kit layout render/scene safetext wire",
	"ui":      "action attention client config disk input kit layout link osc7501 remote render/scene safetext sidebar theme view vt wire",
	"app":     "action client config desktop disk font ime input kit limits paths remote render ui wire",
	"attach":  "action attention client input osc7501 pty safetext view vt wire",

	"doctor": "client config desktop disk font launchd paths remote safetext shell version wire",
	"cli":    "action attach client config disk doctor input limits osc7501 osc7577 paths pty remote safetext service session shell version vt wire",
}

// onlyFor lists the only packages that may import each of these.
var onlyFor = map[string]string{
	"github.com/go-gl":             "app render",
	"github.com/creack/pty":        "pty cli remote",
	"github.com/ebitengine/purego": "awake desktop ime localfiles pty shell",
	"net":                          "client launchd remote service testbed",
}

// pure packages do no I/O.
var pure = strings.Fields(`vt vt/grid vt/parser vt/graphics vt/sgr vt/pack view osc7501 osc7577 attention input
	layout wire service/registry kit sidebar attach/paint`)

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
		if under(imported, library) && !under(imported, "net/url net/netip") && !under(pkg, users) {
			return false
		}
	}
	return !slices.Contains(pure, pkg) || !under(imported, "os syscall golang.org/x/sys/unix")
}
