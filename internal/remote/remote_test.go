package remote

import (
	"bufio"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestLoopbackPorts(t *testing.T) {
	for link, want := range map[string][]int{
		"http://localhost:3000/a":   {3000},
		"https://127.0.0.1/":        {443},
		"http://[::1]:8080":         {8080},
		"http://0.0.0.0:8000":       {8000},
		"http://App.LOCALHOST:5173": {5173},
		"https://login.example/?redirect_uri=http%3A%2F%2Flocalhost%3A1455%2Fback": {1455},
		"http://localhost:1/?redirect_uri=http://127.0.0.1:2":                      {1, 2},
		"http://localhost.example:80":                                              nil,
		"http://localhost:22@example.com":                                          nil,
		"http://localhost:99999":                                                   nil,
		"ssh://localhost:22":                                                       nil,
	} {
		if got := LoopbackPorts(link); !slices.Equal(got, want) {
			t.Errorf("%s has %v; want %v", link, got, want)
		}
	}
}

func TestConfiguredNames(t *testing.T) {
	home := t.TempDir()
	for name, text := range map[string]string{
		"config":   "\ufeffHost one \"two\" *.example !not # note\r\n  HostName hidden\nInclude more/* ~/.ssh/config\nMatch host other\n\thost = last one\n",
		"more/any": "HOST=included web?\n",
	} {
		path := filepath.Join(home, ".ssh", name)
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	if got := ConfiguredNames(home); !slices.Equal(got, []string{"one", "two", "included", "last"}) {
		t.Errorf("got %q", got)
	}
}

func TestNamesAreNeitherOptionsNorPaths(t *testing.T) {
	for name, ok := range map[string]bool{
		"box": true, "me@10.0.0.1": true, "-oProxyCommand=x": false, "../box": false, "a/b": false, "a b": false, "": false,
		strings.Repeat("é", 64): true, strings.Repeat("x", 65): false,
	} {
		if err := CheckName(name); (err == nil) != ok {
			t.Errorf("%q gave %v", name, err)
		}
	}
}

func TestAHostsAnswersAreChecked(t *testing.T) {
	for _, path := range []string{"relative", "/a\nrm -rf ~", "/\x1b[201~", "/\xff", "/" + strings.Repeat("a", 5000)} {
		if _, err := hostPath(Reply{Path: path}); err == nil || strings.ContainsAny(err.Error(), "\n\x1b") {
			t.Errorf("%.20q gave %v", path, err)
		}
	}
	long := `{"path":"` + strings.Repeat("a", maxLine) + `"}` + "\n"
	if _, err := Read[Reply](bufio.NewReader(strings.NewReader(long))); err == nil {
		t.Error("an oversized reply was read")
	}
}
