package themefile

import (
	"cmp"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"boringterminal/internal/config/textfile"
	"boringterminal/internal/disk"
)

//go:embed builtin
var builtin embed.FS

// An Entry is a theme that can be named.
type Entry struct {
	Name string
	Path string // empty for one of our own
}

// Read reads the theme.
func (e Entry) Read() (Theme, error) {
	if e.Path == "" {
		data, _ := builtin.ReadFile("builtin/" + e.Name)
		return parse(string(data))
	}
	text, err := textfile.Read(e.Path)
	if errors.Is(err, fs.ErrNotExist) {
		return Theme{}, fmt.Errorf("%s does not exist", e.Path)
	}
	if err != nil {
		return Theme{}, err
	}
	t, err := parse(text)
	if err != nil {
		return Theme{}, fmt.Errorf("%s is no theme: %w", e.Path, err)
	}
	if t.Warning != nil {
		t.Warning = fmt.Errorf("%s, %w", e.Path, t.Warning)
	}
	return t, nil
}

// Folders returns where themes are looked for, in order: beside our config, and then wherever the
// other terminals, their packages and the instructions of their theme collections put them.
func Folders(configDir string, getenv func(string) string) []string {
	home := getenv("HOME")
	config := cmp.Or(getenv("XDG_CONFIG_HOME"), home+"/.config")
	const ghosttyApp = "/Applications/Ghostty.app/Contents/Resources/ghostty/themes"
	folders := []string{
		configDir + "/themes",
		config + "/ghostty/themes", home + "/Library/Application Support/com.mitchellh.ghostty/themes",
		config + "/kitty/themes", config + "/kitty/kitty-themes/themes", config + "/kitty",
		config + "/alacritty/themes", config + "/alacritty/themes/themes", config + "/alacritty",
		home + ghosttyApp, ghosttyApp, "/snap/ghostty/current/share/ghostty/themes",
	}
	if resources := getenv("GHOSTTY_RESOURCES_DIR"); resources != "" {
		folders = append(folders, resources+"/themes")
	}
	shared := filepath.SplitList(cmp.Or(getenv("XDG_DATA_DIRS"), "/usr/local/share:/usr/share"))
	for _, data := range slices.Insert(shared, 0, cmp.Or(getenv("XDG_DATA_HOME"), home+"/.local/share")) {
		folders = append(folders, data+"/ghostty/themes", data+"/kitty/themes", data+"/alacritty/themes")
	}
	return folders
}

// Own returns our own themes, other than plain light and dark.
func Own() []Entry {
	files, _ := builtin.ReadDir("builtin")
	var entries []Entry
	for _, f := range files {
		entries = append(entries, Entry{Name: f.Name()})
	}
	return entries
}

// Installed returns the files in folders that may be themes, in order.
func Installed(folders []string) ([]Entry, error) {
	if len(folders) == 0 {
		return nil, nil
	}
	entries, err := listFolders(folders[0], folders) // at once, so that a dead home costs one wait
	if errors.Is(err, disk.ErrHung) {
		return nil, fmt.Errorf("a folder of themes %w", disk.ErrHung)
	}
	return entries, err
}

// maxEntries is several times all the published collections together.
const maxEntries = 20_000

var listFolders = disk.Register("list-themes", func(folders []string) ([]Entry, error) {
	var entries []Entry
	for _, folder := range folders {
		files, _ := os.ReadDir(folder) // most do not exist
		for _, f := range files {
			if !f.IsDir() && !strings.HasPrefix(f.Name(), ".") && len(entries) < maxEntries {
				entries = append(entries, Entry{bareName(f.Name()), filepath.Join(folder, f.Name())})
			}
		}
	}
	return entries, nil
})

// bareName drops only the extensions of the formats, since Ghostty's names may have dots in them.
func bareName(file string) string {
	if ext := filepath.Ext(file); slices.Contains([]string{".conf", ".toml", ".yml", ".yaml"}, ext) {
		return strings.TrimSuffix(file, ext)
	}
	return file
}

// Fold returns the one spelling of a name: Tokyo Night, TokyoNight and tokyo_night.toml are the same.
func Fold(name string) string { return separators.Replace(strings.ToLower(bareName(name))) }

var separators = strings.NewReplacer(" ", "", "-", "", "_", "")

// Matching returns the entries of that name, those that spell it exactly first.
func Matching(entries []Entry, name string) []Entry {
	var exact, loose []Entry
	folded := Fold(name)
	for _, e := range entries {
		if e.Name == name || filepath.Base(e.Path) == name {
			exact = append(exact, e)
		} else if Fold(e.Name) == folded {
			loose = append(loose, e)
		}
	}
	return append(exact, loose...)
}
