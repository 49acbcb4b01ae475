package cocoa

import (
	"bytes"
	"fmt"
	"runtime"
	"strings"
	"sync"
	"unsafe"

	"github.com/ebitengine/purego"
	"github.com/ebitengine/purego/objc"
)

// An ID is an object; zero is nil. One that a method returns lives until its
// [Pool] ends, unless something else holds it.
type ID = objc.ID

// A SEL is a selector.
type SEL = objc.SEL

// The C functions that package objc does not bind.
var (
	poolPush           func() uintptr
	poolPop            func(pool uintptr)
	replaceMethod      func(class objc.Class, name SEL, imp objc.IMP, types string) objc.IMP
	implementation     func(class objc.Class, name SEL) uintptr
	instanceMethod     func(class objc.Class, name SEL) uintptr
	classMethod        func(class objc.Class, name SEL) uintptr
	typeEncoding       func(method uintptr) string
	enableSecureInput  func() int32
	disableSecureInput func() int32
)

// load runs on first use, so that the service and the command line skip it.
var load = sync.OnceValue(func() error {
	const frameworks = "/System/Library/Frameworks/"
	for library, functions := range map[string]map[string]any{
		frameworks + "AppKit.framework/AppKit": nil,
		frameworks + "Carbon.framework/Carbon": {
			"EnableSecureEventInput":  &enableSecureInput,
			"DisableSecureEventInput": &disableSecureInput,
		},
		"/usr/lib/libobjc.A.dylib": {
			"objc_autoreleasePoolPush":      &poolPush,
			"objc_autoreleasePoolPop":       &poolPop,
			"class_replaceMethod":           &replaceMethod,
			"class_getMethodImplementation": &implementation,
			"class_getInstanceMethod":       &instanceMethod,
			"class_getClassMethod":          &classMethod,
			"method_getTypeEncoding":        &typeEncoding,
		},
	} {
		handle, err := purego.Dlopen(library, purego.RTLD_LAZY|purego.RTLD_GLOBAL)
		if err != nil {
			return fmt.Errorf("load %s: %w", library, err)
		}
		for name, function := range functions {
			address, err := purego.Dlsym(handle, name)
			if err != nil {
				return fmt.Errorf("find %s: %w", name, err)
			}
			purego.RegisterFunc(function, address)
		}
	}
	return nil
})

func mustLoad() {
	if err := load(); err != nil {
		panic(err)
	}
}

// Verify describes each way in which this system differs from the table.
func Verify(withGLFW bool) []string {
	if err := load(); err != nil {
		return []string{err.Error()}
	}
	return verify(table, func(m *Method) (string, bool) {
		class, find := objc.GetClass(m.Class), instanceMethod
		if m.kind == onClass {
			find = classMethod
		}
		if method := find(class, m.Sel()); method != 0 {
			return typeEncoding(method), true
		}
		return "", class != 0
	}, withGLFW)
}

// Pool runs f in an autorelease pool. Every call from Go into Cocoa needs one,
// except from a method that AppKit has called.
func Pool(f func()) {
	mustLoad()
	runtime.LockOSThread() // a pool belongs to its thread
	defer runtime.UnlockOSThread()
	defer poolPop(poolPush())
	f()
}

// Sel returns the method's selector.
func (m *Method) Sel() SEL { return objc.RegisterName(m.Selector) }

// Call sends a class method that returns an object.
func (m *Method) Call(args ...any) ID { return m.Send(ID(objc.GetClass(m.Class)), args...) }

// Send sends a method that returns an object or nothing. Arguments are passed
// as they are typed: int is NSInteger, uint is NSUInteger, ID(0) is nil.
func (m *Method) Send(to ID, args ...any) ID { return to.Send(m.Sel(), args...) }

// Get sends a method that returns a T.
func Get[T any](m *Method, to ID, args ...any) T { return objc.Send[T](to, m.Sel(), args...) }

// SendAsClass runs the implementation that m's own class has, whatever a
// subclass has put in its place.
func (m *Method) SendAsClass(to, argument ID) {
	purego.SyscallN(implementation(objc.GetClass(m.Class), m.Sel()), uintptr(to), uintptr(m.Sel()), uintptr(argument))
}

// Implement adds or replaces the method for good. The function takes an ID and
// a SEL, then the method's arguments.
func (m *Method) Implement(function any) {
	mustLoad()
	replaceMethod(objc.GetClass(m.Class), m.Sel(), objc.NewIMP(function), m.Types)
}

// App returns NSApp. Calling it before GLFW has started would make GLFW skip
// the application's launch.
func App() ID { return SharedApplication.Call() }

// String returns an NSString.
func String(s string) ID { return StringWithUTF8.Call(strings.ToValidUTF8(s, "\uFFFD")) }

// GoString returns the text of an NSString or NSAttributedString, or "" for nil.
func GoString(s ID) string {
	if Get[bool](IsKindOfClass, s, objc.GetClass(AttributedString.Class)) {
		s = AttributedString.Send(s)
	}
	return Get[string](UTF8String, s)
}

// Data returns an NSData that holds a copy of b.
func Data(b []byte) ID { return DataWithBytes.Call(unsafe.Pointer(unsafe.SliceData(b)), uint(len(b))) }

// GoBytes returns a copy of an NSData's bytes, or nothing for nil.
func GoBytes(data ID) []byte {
	return bytes.Clone(unsafe.Slice((*byte)(Get[unsafe.Pointer](DataBytes, data)), Get[uint](DataLength, data)))
}

// SetSecureInput turns secure keyboard entry on or off. Calls must alternate.
func SetSecureInput(on bool) {
	mustLoad()
	if on {
		enableSecureInput()
	} else {
		disableSecureInput()
	}
}
