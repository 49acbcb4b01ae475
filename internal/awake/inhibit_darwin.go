package awake

import (
	"context"
	"fmt"
	"sync"

	"github.com/ebitengine/purego"
)

const (
	encodingUTF8 = 0x08000100                   // kCFStringEncodingUTF8
	levelOn      = 255                          // kIOPMAssertionLevelOn
	noIdleSleep  = "PreventUserIdleSystemSleep" // kIOPMAssertPreventUserIdleSystemSleep
)

// These are plain C. The service must not load AppKit, which would make it an app.
var (
	createString     func(allocator uintptr, text string, encoding uint32) uintptr
	releaseObject    func(object uintptr)
	createAssertion  func(kind uintptr, level uint32, name uintptr, id *uint32) int32
	releaseAssertion func(id uint32) int32
)

var load = sync.OnceValue(func() error {
	const frameworks = "/System/Library/Frameworks/"
	foundation, err := purego.Dlopen(frameworks+"CoreFoundation.framework/CoreFoundation", purego.RTLD_LAZY)
	if err != nil {
		return err
	}
	iokit, err := purego.Dlopen(frameworks+"IOKit.framework/IOKit", purego.RTLD_LAZY)
	if err != nil {
		return err
	}
	purego.RegisterLibFunc(&createString, foundation, "CFStringCreateWithCString")
	purego.RegisterLibFunc(&releaseObject, foundation, "CFRelease")
	purego.RegisterLibFunc(&createAssertion, iokit, "IOPMAssertionCreateWithName")
	purego.RegisterLibFunc(&releaseAssertion, iokit, "IOPMAssertionRelease")
	return nil
})

// inhibit takes a power assertion, as caffeinate -i does.
func inhibit(context.Context) (release func(), err error) {
	if err := load(); err != nil {
		return nil, err
	}
	kind, name := createString(0, noIdleSleep, encodingUTF8), createString(0, who+": "+why, encodingUTF8)
	defer releaseObject(kind)
	defer releaseObject(name)
	var id uint32
	if status := createAssertion(kind, levelOn, name, &id); status != 0 {
		return nil, fmt.Errorf("IOKit error %#x", uint32(status))
	}
	return func() { releaseAssertion(id) }, nil
}
