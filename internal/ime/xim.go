package ime

import (
	"os"
	"strings"
)

// usesIBus reports whether, with this XMODIFIERS, keys go to IBus over D-Bus.
// Any other input method that it names is left to GLFW's XIM.
func usesIBus(xmodifiers string) bool {
	_, name, _ := strings.Cut(strings.ToLower(xmodifiers), "@im=")
	name, _, _ = strings.Cut(name, "@")
	switch name {
	case "", "ibus", "fcitx", "fcitx5":
		return true
	}
	return false
}

// WithoutXIM runs initGLFW so that GLFW does not give the input method each
// key a second time through XIM; dead keys and Compose still work. It changes
// XMODIFIERS meanwhile: read the environment for sessions before calling it.
func WithoutXIM(initGLFW func()) {
	if old := os.Getenv("XMODIFIERS"); old != "" && usesIBus(old) {
		os.Setenv("XMODIFIERS", "@im=none")
		defer os.Setenv("XMODIFIERS", old)
	}
	initGLFW()
}
