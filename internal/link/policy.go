// Package link finds links in plain text, and decides what clicking any link may do.
//
// A link comes from a program's output, and so perhaps from a file or a web page that the
// program printed. A click must never run anything without the user's consent.
package link

import (
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"boringterminal/internal/disk"
)

// maxURI is the longest link that opens, in bytes.
const maxURI = 8192

// A Verdict is what a click does.
type Verdict uint8

// The verdicts.
const (
	Refuse Verdict = iota // show Decision.Why
	Ask                   // show Why and the whole URI, and open only if the user agrees
	Open
)

// A Decision is the policy's answer for one link.
type Decision struct {
	Verdict Verdict
	// URI is the one argument for the system's opener. It is empty when refused.
	URI string
	// Why is a short sentence for a refusal or a question. It holds none of the link's text.
	Why string
}

// Refusals that the link's text alone does not show.
var (
	Unanswered = Decision{Why: "Link not opened: its disk does not answer."}
	Elsewhere  = Decision{Why: "Link not opened: the file is on another machine."}
)

// Decide applies the opening policy to a link's target. For a file it reads the disk.
func Decide(uri string) Decision {
	host, _ := os.Hostname() // without one, only localhost is local
	d, path := classify(uri, host)
	if path != "" {
		found, err := disk.Do(path, func() (Decision, error) {
			verdict, why := inspect(path)
			return Decision{Verdict: verdict, Why: why}, nil
		})
		if err != nil {
			return Unanswered
		}
		d.Verdict, d.Why = found.Verdict, found.Why
	}
	if d.Verdict == Refuse {
		d.URI = ""
	}
	return d
}

// NeedsDisk reports whether Decide may read the disk for a link.
func NeedsDisk(uri string) bool {
	_, ok := cutPrefixFold(uri, "file:")
	return ok
}

func refuse(why string) (Decision, string) { return Decision{Why: "Link not opened: " + why + "."}, "" }

// classify decides from the text alone. For a local file it also returns the path, which
// has the last word.
func classify(uri, host string) (d Decision, path string) {
	if strings.ContainsFunc(uri, unicode.IsControl) {
		return refuse("it has control characters")
	}
	if len(uri) > maxURI {
		return refuse("it is too long")
	}
	if rest, ok := cutPrefixFold(uri, "file://"); ok {
		return classifyFile(rest, host)
	}
	u, err := url.Parse(uri)
	switch {
	case err != nil || !utf8.ValidString(uri):
		return refuse("it is malformed")
	case u.Scheme == "":
		return refuse("it has no scheme, such as https:")
	}
	rest := uri[len(u.Scheme)+1:]
	if rest == "" {
		return refuse("it is malformed")
	}
	d = Decision{Verdict: Open, URI: u.Scheme + ":" + rest}
	switch u.Scheme {
	case "file":
		if !strings.HasPrefix(rest, "/") {
			return refuse("its path is not absolute")
		}
		return classifyFile(rest, host)
	case "http", "https", "ftp":
		if u.Hostname() == "" {
			return refuse("it has no host")
		}
	case "mailto":
	default:
		d.Verdict, d.Why = Ask, "This link opens another application."
	}
	return d, ""
}

// classifyFile takes HOST/PATH. It is split by hand, since a host's name can hold colons.
// The opener gets a URI made afresh from the path, so that it opens the file that was checked.
func classifyFile(rest, thisHost string) (Decision, string) {
	host, path, ok := strings.Cut(rest, "/")
	if !ok {
		return refuse("it has no path")
	}
	if !local(host, thisHost) {
		return Elsewhere, ""
	}
	path, err := url.PathUnescape("/" + path[:strings.IndexAny(path+"#", "#?")])
	if err != nil {
		return refuse("it is malformed")
	}
	if strings.ContainsFunc(path, unicode.IsControl) {
		return refuse("it has control characters")
	}
	path = filepath.Clean(path)
	return Decision{Verdict: Open, URI: fileURI(path)}, path
}

// local reports whether host names this machine, with or without its domain.
func local(host, thisHost string) bool {
	short, _, _ := strings.Cut(thisHost, ".")
	return slices.ContainsFunc([]string{"", "localhost", thisHost, short, short + ".local"}, func(name string) bool {
		return strings.EqualFold(host, name)
	})
}

func fileURI(path string) string { return (&url.URL{Scheme: "file", Path: path}).String() }

func cutPrefixFold(text, prefix string) (string, bool) {
	if len(text) < len(prefix) || !strings.EqualFold(text[:len(prefix)], prefix) {
		return text, false
	}
	return text[len(prefix):], true
}

// runningSuffixes are the kinds of file that a system's opener runs, installs or follows
// elsewhere, whatever their permissions.
var runningSuffixes = []string{
	".app", ".command", ".tool", ".terminal", ".workflow", ".action", ".prefpane", ".saver", ".pkg", ".mpkg",
	".mobileconfig", ".shortcut", ".webloc", ".inetloc", ".fileloc", ".url",
	".desktop", ".appimage", ".flatpakref", ".jar", ".jnlp", ".exe", ".msi", ".bat", ".lnk",
}

// inspect decides for a local file. Both its name and what it links to count.
func inspect(path string) (Verdict, string) {
	const runs = "Opening this file may run it."
	target, err := filepath.EvalSymlinks(path)
	if err != nil {
		target = path // the opener will say that it is missing
	}
	for _, name := range []string{path, target} {
		if slices.Contains(runningSuffixes, strings.ToLower(filepath.Ext(name))) {
			return Ask, runs
		}
	}
	info, err := os.Stat(target)
	switch {
	case err != nil || info.IsDir():
	case !info.Mode().IsRegular():
		return Refuse, "Link not opened: it is not a file or a folder."
	case info.Mode()&0o111 != 0:
		return Ask, runs
	}
	return Open, ""
}
