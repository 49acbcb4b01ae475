package desktop

import "strings"

// startedByLaunchd reports whether a macOS process came from the Finder, the
// Dock or open(1) rather than from a shell.
func startedByLaunchd(parent int, executable string) bool {
	return parent == 1 && strings.Contains(executable, ".app/Contents/MacOS/")
}

// launchLang returns a LANG for the user's language and country. Many pairs,
// such as English in Germany, have no locale.
func launchLang(language, country string, exists func(locale string) bool) string {
	if locale := language + "_" + country + ".UTF-8"; exists(locale) {
		return locale
	}
	return "en_US.UTF-8"
}

// namedAppearance reads an NSAppearance's name, high-contrast ones included.
func namedAppearance(name string) Appearance {
	if strings.Contains(name, "Dark") {
		return Dark
	}
	return Light
}
