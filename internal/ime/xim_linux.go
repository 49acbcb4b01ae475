package ime

// #include <stdlib.h>
import "C"

import (
	"strings"
	"unsafe"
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
// key a second time through XIM; dead keys and Compose still work.
//
// Xlib reads C's environment. Go's is left alone, because the service and the
// sessions that start meanwhile inherit it.
func WithoutXIM(initGLFW func()) {
	if old := xlibModifiers(); old != "" && usesIBus(old) {
		setXlibModifiers("@im=none")
		defer setXlibModifiers(old)
	}
	initGLFW()
}

var modifiersName = C.CString("XMODIFIERS")

func xlibModifiers() string { return C.GoString(C.getenv(modifiersName)) }

func setXlibModifiers(value string) {
	s := C.CString(value)
	defer C.free(unsafe.Pointer(s))
	C.setenv(modifiersName, s, 1)
}
