package link

import (
	"errors"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"unicode"
)

func TestPolicyFromTheText(t *testing.T) {
	opens := func(uri string) Decision { return Decision{Verdict: Open, URI: uri} }
	for uri, want := range map[string]Decision{
		"https://example.invalid/p;a?b=$(c)#d": opens("https://example.invalid/p;a?b=$(c)#d"),
		"HTTP://example.invalid/A":             opens("http://example.invalid/A"),
		"ftp://[::1]:21/":                      opens("ftp://[::1]:21/"),
		"mailto:a@example.invalid":             opens("mailto:a@example.invalid"),
		"file:///a%20b/../c d#L3":              opens("file:///c%20d"),
		"file:/a":                              opens("file:///a"),
		"FILE://LocalHost/a":                   opens("file:///a"),
		"file://aa:bb:cc/a":                    opens("file:///a"),
		"ssh://example.invalid":                {Verdict: Ask, URI: "ssh://example.invalid"},
		"javascript:alert(1)":                  {Verdict: Ask, URI: "javascript:alert(1)"},

		"": {}, "example.invalid/a": {}, "/etc/passwd": {}, "-x:y": {}, " https://example.invalid": {},
		"https://": {}, "http:example.invalid": {}, "https://a b/": {}, "https://[::1/": {}, "https://a/%zz": {}, "mailto:": {},
		"https://a/\n": {}, "https://a/\u0085": {}, "https://a/\xff": {}, "https://a/" + strings.Repeat("x", maxURI): {},
		"file://other.invalid/a": {}, "file://localhost": {}, "file:a": {}, "file:///a%0Ab": {}, "file:///a%zz": {},
	} {
		got, _ := classify(uri, "aa:bb:cc.lan")
		if got.Verdict != want.Verdict || got.URI != want.URI || (got.Why == "") != (want.Verdict == Open) {
			t.Errorf("%.60q gives %+v; want %+v", uri, got, want)
		}
	}
}

// files makes a folder of empty files.
func files(t testing.TB, names ...string) string {
	dir := t.TempDir()
	for _, name := range names {
		path := filepath.Join(dir, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, nil, 0o600)); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func TestFilesThatWouldRunAskFirst(t *testing.T) {
	dir := files(t, "notes.txt", "tool", "x.COMMAND", "x.desktop", "X.app/Info.plist")
	if err := errors.Join(os.Chmod(dir+"/tool", 0o700), os.Symlink("tool", dir+"/a.txt"), os.Symlink("X.app", dir+"/folder"),
		syscall.Mkfifo(dir+"/fifo", 0o600)); err != nil {
		t.Fatal(err)
	}
	for name, want := range map[string]Verdict{
		"notes.txt": Open, "": Open, "missing.txt": Open, "fifo": Refuse,
		"tool": Ask, "t%6Fol": Ask, "tool?x.txt": Ask, "tool#x.txt": Ask, "no/../tool": Ask, "a.txt": Ask,
		"x.COMMAND": Ask, "x.desktop": Ask, "X.app/": Ask, "X.app/.": Ask, "folder": Ask,
	} {
		if got := Decide("file://" + dir + "/" + name); got.Verdict != want || (got.URI == "") != (want == Refuse) {
			t.Errorf("%q gives %+v; want verdict %d", name, got, want)
		}
	}
}

// In these lines «» surround the link, which must be found from each byte inside and none outside.
var lines = []string{
	"«https://example.invalid»",
	"see «https://example.invalid/a?b=c&d#e». Then",
	"(«https://example.invalid/Go_(game)»), and",
	"[docs](«https://example.invalid/é»)",
	`url="«http://[::1]:8080/»"`,
	"'«https://example.invalid/r?to=http://b.invalid»'",
	"│«https://example.invalid/日本»。次",
	"詳細は«https://example.invalid/»",
	"<«mailto:a@example.invalid»>",
	"«main.go:12:5»: undefined",
	"Read(«./main.go:3»)",
	"at «app/[id]/page.tsx:7».",
	"error:«main.go:1»:text",
	"missing.go:12 app:3 app https:// 12:30 example.invalid / . .. ~/",

	"['«https://example.invalid/a»','b']",
	"curl '«https://example.invalid/wiki/Moore's_law»'.x",
	"url:'«https://example.invalid/a»'+id",
	"«https://example.invalid/pull/7»에서 확인",
	"请打开«https://example.invalid/a.html»查看",
	"«https://example.invalid/wiki/東京2020大会»",
	"«https://example.invalid/?q=日本&page=2»を開く",

	"Update(«main.go»)",
	"I changed «main.go». Then",
	"- `«app/[id]/page.tsx»`, and **more**",
	"in «app/[id]» and",
	"«Makefile»: no rule",
	"+++ b/«main.go»",
	"@«main.go» please",
	"«main.go(7,3)»: error TS2322",
	`  File "«main.go", line 12», in main`,
	"«main.go: line 4»: x: not found",
	"died at «main.go line 4».",
	"«main.go#L3-L9»",
	"请看«main.go:7»的实现",
	"«main.go»を見て",
	"请看«文档/说明.md»的内容",
	"«文档/说明.md»에서",
	"see «my docs/plan.md:4» for more",
	"wrote '«my docs/Screenshot 2026-01-02 at 10.11.12 AM.png»' to the disk",
	`vi «my\ docs/plan.md»`,
	"«my docs/a (1).txt»  other column",
	"│ «main.go» │",

	"«main.go-12-»func main",
	"+++ w/«main.go»",
	`?? "«\346\226\207\346\241\243/\350\257\264\346\230\216.md»"`,
	"[ERROR] «main.go:[7,3]» cannot find symbol",
	"in «main.go (lines 3-9)», and",
	"«main.go#L3C2-L4C5»",
	"wrote «run-2026-01-02T10:11:12.log».",
	"«run-2026-01-02T10:11:12.log:3»: x",
	"10:11:«main.go»",
	"“«Bob’s notes – 🚀.md»”, and",
	"見て、「«main.go»」。", "→«Makefile»…",
}

func TestFind(t *testing.T) {
	dir := files(t, "main.go", "Makefile", "app/[id]/page.tsx", "文档/说明.md", "my docs/plan.md", "docs/plan.md",
		"my docs/a (1).txt", "my docs/Screenshot 2026-01-02 at 10.11.12 AM.png", "run-2026-01-02T10:11:12.log", "Bob’s notes – 🚀.md")
	for _, line := range lines {
		before, rest, _ := strings.Cut(line, "«")
		link, after, _ := strings.Cut(rest, "»")
		text := before + link + after
		for offset := range len(text) {
			m, found := Origin{dir, dir}.Find(text, offset, isFile)
			inside := len(before) <= offset && offset < len(before)+len(link)
			if found != inside || found && text[m.Start:m.End] != link {
				t.Errorf("in %q at %d: found %v, %+v", line, offset, found, m)
			}
		}
	}

	for text, line := range map[string]int{
		"main.go:12:5": 12, dir + "/main.go:12": 12, "~/main.go:12-14": 12, "main.go(12, 5)": 12, `main.go", line 12`: 12, "main.go": 1, "main.go:0": 1,
		"main.go-12-": 12, "main.go:[12,5]": 12, "main.go:L12": 12, "main.go (line 12)": 12, "file://" + dir + "/m%61in.go:12:5": 12, "file://" + dir + "/main.go#L12": 12,
	} {
		if m, _ := (Origin{dir, dir}).Find(text, 0, isFile); m.URI != "file://"+dir+"/main.go" || m.Path != dir+"/main.go" || m.Line != line {
			t.Errorf("%q gives %+v", text, m)
		}
	}
	for _, text := range []string{"my docs/", "my docs/Screenshot 2026-01-02 at 10.11.12 AM.png"} {
		if m, found := (Origin{dir, dir}).Find(text, 0, isFile); !found || m.Path != "" {
			t.Errorf("%q, which is not for an editor, gives %+v", text, m)
		}
	}
	for _, uri := range []string{"https://example.invalid" + dir + "/main.go:12", "file://other.invalid" + dir + "/main.go:12", "file://" + dir + "/gone:12"} {
		if m, _ := (Origin{dir, dir}).Find(uri, 0, isFile); m.URI != uri || m.Path != "" {
			t.Errorf("%q, which is no line of a file here, gives %+v", uri, m)
		}
	}
	if m, _ := (Origin{Home: "/far"}).Find("~/main.go", 0, func(string) bool { return true }); m.Path != "/far/main.go" {
		t.Errorf("with another home, found %+v", m)
	}
	if m, found := (Origin{}).Find("link_test.go:1", 0, isFile); found {
		t.Errorf("with no folder, found %+v", m)
	}
}

func FuzzFind(f *testing.F) {
	dir := files(f, "main.go")
	for _, line := range lines {
		f.Add(line, 14)
	}
	f.Add("ab://c\x80", 6)
	f.Fuzz(func(t *testing.T, text string, offset int) {
		questions := 0
		m, found := Origin{dir, dir}.Find(text, offset, func(path string) bool {
			questions++
			return strings.HasPrefix(path, dir) && isFile(path)
		})
		if questions > maxQuestions {
			t.Fatalf("asked about %d paths", questions)
		}
		if !found {
			return
		}
		if m.Start < 0 || m.Start > offset || offset >= m.End || m.End > len(text) || strings.ContainsFunc(text[m.Start:m.End], unicode.IsControl) {
			t.Fatalf("found %+v", m)
		}
	})
}

// FuzzPolicy checks that the opener gets no option, control or unvetted scheme, and for a
// file exactly the path that was inspected.
func FuzzPolicy(f *testing.F) {
	for _, uri := range []string{"https://a/b", "file://localhost/a/../b%20c?d", "FILE:/%2e", "x-app:y", "-a:b", "mailto:a"} {
		f.Add(uri)
	}
	f.Fuzz(func(t *testing.T, uri string) {
		d, path := classify(uri, "host")
		if d.Verdict == Refuse {
			return
		}
		u, err := url.Parse(d.URI)
		switch {
		case err != nil || !asciiLetter(rune(d.URI[0])) || strings.ContainsFunc(d.URI, unicode.IsControl):
			t.Fatalf("passed on %q: %v", d.URI, err)
		case d.Verdict == Open && !slices.Contains([]string{"http", "https", "ftp", "mailto", "file"}, u.Scheme):
			t.Fatalf("opened %q", d.URI)
		case u.Scheme == "file" && (u.Host != "" || u.Path != path || !filepath.IsAbs(path)):
			t.Fatalf("inspected %q and passed on %q", path, d.URI)
		}
	})
}

func isFile(path string) bool {
	is, _ := IsFile(path)
	return is
}
